import type { Files } from '@gable/core';
import { diskFiles } from '../node/files.ts';

export type ListedFiles = Files & Required<Pick<Files, 'list'>>;

/** Gives each play the disk as the first one found it, even if a script saves over a file that it loads. */
export function sameFiles(): () => ListedFiles {
  const originals = new Map<string, Uint8Array>();
  return () => {
    const written = new Set<string>();
    return {
      async read(name) {
        if (written.has(name)) return diskFiles.read(name);
        if (!originals.has(name)) originals.set(name, await diskFiles.read(name));
        return new Uint8Array(originals.get(name)!);
      },
      write(name, contents) {
        written.add(name);
        return diskFiles.write(name, contents);
      },
      list: () => diskFiles.list!(),
    };
  };
}
