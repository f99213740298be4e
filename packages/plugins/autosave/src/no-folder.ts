/** Takes the place of `folder-storage.ts` in a build for the browser, which has no disk. */
export const folderStorage = (): undefined => undefined;
