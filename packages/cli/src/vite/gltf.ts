import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { packageOf } from '../config/plugin-files.ts';

const LIBRARY = '@gltf-transform/core';
/** Marks the `models` plugin's own copy of the library. Any other code that imports it gets all of it. */
const READER = '?gable-reader';

/** `models` only reads glTF, but the library's one class for files names the writer too, which is a quarter of it. */
export const gltfReader = (): Plugin => ({
  name: 'gable:gltf',
  enforce: 'pre',
  apply: 'build',
  async resolveId(id, importer) {
    if (id !== LIBRARY || !importer || packageOf(importer).name !== '@gable/plugin-models') return null;
    const found = await this.resolve(id, importer, { skipSelf: true });
    return found && found.id + READER;
  },
  load: (id) =>
    id.endsWith(READER)
      ? {
          code: readFileSync(id.slice(0, -READER.length), 'utf8').replace('GLTFWriter.write(', 'Promise.reject('),
          moduleSideEffects: false,
        }
      : null,
});
