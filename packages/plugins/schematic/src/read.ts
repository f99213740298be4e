import { CHUNK, GableError, type GableMap, MapBuilder, type Steps, type Vec3, add, vec } from '@gable/core';
import { litematicRegions } from './litematic.ts';
import { damaged, readNbt } from './nbt.ts';
import type { Region } from './region.ts';
import { spongeRegions } from './sponge.ts';
import { type Choices, Translator } from './translate.ts';

/** Cells between two pauses. */
const STRIDE = 50_000;

export interface ReadOptions extends Choices {
  /** Called once, with the names of the blocks that are not known, if there are any. */
  report(unknown: readonly string[]): void;
}

const volumeOf = ([x, y, z]: Vec3) => x * y * z;

/** Places a region's cells, and yields how many it has done since it last yielded. Its air leaves a cell as it was. */
function* place(region: Region, corner: Vec3, map: MapBuilder, translator: Translator): Generator<number> {
  const { size, states, next } = region;
  const blocks = new Map<number, number>();
  function translate(key: number): number {
    const state = states.get(key);
    if (!state) throw damaged(`a cell has block ${key}, which is not in its palette`);
    const block = translator.blockOf(state);
    blocks.set(key, block);
    return block;
  }

  let done = 0;
  for (let y = 0; y < size[1]; y++) {
    for (let z = 0; z < size[2]; z++) {
      for (let x = 0; x < size[0]; x++) {
        const key = next();
        const block = blocks.get(key) ?? translate(key);
        if (block !== 0) map.set(corner[0] + x, corner[1] + y, corner[2] + z, block);
      }
      done += size[0];
      if (done < STRIDE) continue;
      yield done;
      done = 0;
    }
  }
  yield done;
}

function* build(regions: readonly Region[], options: ReadOptions): Steps<GableMap> {
  const origin = vec((axis) => regions.reduce((least, { low }) => Math.min(least, low[axis]), Infinity));
  const total = regions.reduce((sum, { size }) => sum + volumeOf(size), 0);
  const map = new MapBuilder();
  const translator = new Translator(map.palette, options);
  let done = 0;
  for (const region of regions) {
    for (const cells of place(region, add(region.low, origin, -1), map, translator)) {
      done += cells;
      yield (0.99 * done) / total;
    }
  }
  const built = yield* map.buildInSteps();
  if (built.chunks.size === 0) throw new GableError('It has no blocks.');
  if (translator.unknown.size > 0) options.report([...translator.unknown].sort());
  return built;
}

/** Reads either kind of file, whatever it is called. The lowest corner of the build's box goes to 0, 0, 0. */
export async function readSchematic(bytes: Uint8Array, options: ReadOptions): Promise<Steps<GableMap>> {
  const root = await readNbt(bytes);
  const all = root.has('Regions') ? litematicRegions(root) : spongeRegions(root);
  const regions = all.filter(({ size }) => volumeOf(size) > 0);
  const chunksOf = ({ size }: Region) => volumeOf(vec((axis) => Math.ceil(size[axis] / CHUNK)));
  if (regions.reduce((sum, region) => sum + chunksOf(region), 0) > MapBuilder.MOST_CHUNKS)
    throw new GableError(`Its box covers more than ${MapBuilder.MOST_CHUNKS} chunks, which is the limit.`);
  return build(regions, options);
}
