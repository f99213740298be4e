import { GableError } from '../errors.ts';
import { type Files, SAVE_ADDRESS } from '../map/formats.ts';
import { browserFiles } from './browser-files.ts';

/** The files of the dev server's page, which can also save maps in the project. `base` is the server's base path. */
export function projectFiles(base: string): Files {
  async function saveInProject(path: string, contents: string | Uint8Array): Promise<void> {
    const failure = (cause: string) => new GableError(`Cannot save "${path}" in the project. ${cause}`);
    const address = `${base}${SAVE_ADDRESS}?name=${encodeURIComponent(path)}`;
    const response = await fetch(address, { method: 'PUT', body: new Blob([contents as BlobPart]) }).catch(() => {
      throw failure('The dev server does not answer.');
    });
    if (!response.ok) throw failure(await response.text());
  }
  return { ...browserFiles, saveInProject };
}
