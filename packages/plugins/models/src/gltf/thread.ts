/** The entry of the Web Worker that reads glTF files for a page. */
import { expose, transfer } from 'comlink';
import type { Asset } from '../asset.ts';
import { type Loaded, measured } from '../loaded.ts';
import type { ReadLinked } from './file.ts';
import { readGltf } from './read.ts';

/** What can be handed to the page without a copy. */
function transferablesOf({ parts, clips }: Asset): Transferable[] {
  const arrays = parts.flatMap(({ corners, indexes, morph, copies }) => [corners, indexes, morph?.deltas, copies]);
  const keys = [...clips.values()].map(({ numbers }) => numbers);
  const buffers = [...arrays, ...keys].map((array) => array?.buffer);
  const images = parts.flatMap(({ look }) => [look.texture?.image, look.emissiveTexture?.image]);
  return [...new Set([...buffers, ...images])].filter((one) => one !== undefined);
}

async function parse(bytes: Uint8Array, read: ReadLinked, without: readonly string[]): Promise<Loaded> {
  const loaded = measured(await readGltf(bytes, read, without));
  return transfer(loaded, transferablesOf(loaded.asset));
}

export type Parse = typeof parse;

expose(parse);
