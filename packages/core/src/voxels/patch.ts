import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { MOST_CHUNKS } from '../limits.ts';
import { type Box, type Vec3, vec } from '../math.ts';
import { CHUNK, type CellVisitor, cellIndex, chunkKey, eachInRun } from './chunk.ts';

/**
 * Blocks for any set of cells, in a compact form. Make one with {@link PatchBuilder}, and read one with
 * {@link eachInPatch}.
 *
 * For each chunk key it holds triples of a first cell index, a count and a palette index. Later triples win.
 */
export type Patch = ReadonlyMap<number, Uint16Array>;

/** Further out than this, a chunk's key would be that of another chunk. An edit refuses what lies past the world's edge. */
const REACH_OF_KEYS = 2 ** 20;

/**
 * Collects cells into a {@link Patch}, so that many can be changed in one edit. It takes blocks as palette indexes,
 * which `ctx.voxels.resolve` gives. Where a cell is given twice, the later block wins.
 *
 * @example
 * ```ts
 * // In a worker half:
 * const brick = ctx.voxels.resolve('brick');
 * const steps = new PatchBuilder();
 * for (let x = 0; x < 8; x++) steps.set(x, x, 0, brick);
 * ctx.voxels.edit({ patch: steps.build() });
 * ```
 */
export class PatchBuilder {
  readonly #runs = new Map<number, number[]>();
  #key = -1;
  #current: number[] = [];

  /** Gives one cell a block. */
  set(x: number, y: number, z: number, block: number): this {
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) >= REACH_OF_KEYS) check.cell('A cell of a patch', [x, y, z]);
    return this.run(chunkKey(x >> 5, y >> 5, z >> 5), cellIndex(x, y, z), 1, block);
  }

  /** Gives every cell of a box a block. Both corners are included. */
  fill({ min, max }: Box, block: number): this {
    if (Math.max(...min.map(Math.abs), ...max.map(Math.abs)) >= REACH_OF_KEYS) check.box('box', { min, max });
    if (chunksIn({ min, max }) > MOST_CHUNKS)
      throw new GableError(`The box reaches into more than ${MOST_CHUNKS} chunks, which is the limit.`);
    eachChunkIn({ min, max }, (key, low, high) => {
      for (let x = low[0]; x <= high[0]; x++) {
        for (let z = low[2]; z <= high[2]; z++) this.run(key, cellIndex(x, low[1], z), high[1] - low[1] + 1, block);
      }
    });
    return this;
  }

  /**
   * Gives a block to `count` cells of the chunk with this key, from the {@link cellIndex} `start` on. It checks
   * nothing.
   */
  run(key: number, start: number, count: number, block: number): this {
    if (key !== this.#key) {
      this.#key = key;
      this.#current = this.#runs.get(key) ?? [];
      this.#runs.set(key, this.#current);
    }
    const runs = this.#current;
    const last = runs.length - 3;
    if (last >= 0 && runs[last + 2] === block && runs[last]! + runs[last + 1]! === start) runs[last + 1]! += count;
    else runs.push(start, count, block);
    return this;
  }

  /** Gives a patch of all the cells so far. The builder can still be used afterwards. */
  build(): Patch {
    return new Map([...this.#runs].map(([key, runs]) => [key, Uint16Array.from(runs)]));
  }
}

/** The number of chunks that a box of cells reaches. */
export function chunksIn({ min, max }: Box): number {
  const [wide, tall, deep] = vec((axis) => Math.max(0, (max[axis] >> 5) - (min[axis] >> 5) + 1));
  return wide * tall * deep;
}

/**
 * Calls `visit` for each chunk that a box of cells reaches. It is given the chunk's key, and the lowest and the highest
 * cell of the box within that chunk, in world coordinates.
 */
export function eachChunkIn({ min, max }: Box, visit: (key: number, low: Vec3, high: Vec3) => void): void {
  for (let cx = min[0] >> 5; cx <= max[0] >> 5; cx++) {
    for (let cy = min[1] >> 5; cy <= max[1] >> 5; cy++) {
      for (let cz = min[2] >> 5; cz <= max[2] >> 5; cz++) {
        const corner = [cx * CHUNK, cy * CHUNK, cz * CHUNK] as const;
        const low = vec((axis) => Math.max(min[axis], corner[axis]));
        const high = vec((axis) => Math.min(max[axis], corner[axis] + CHUNK - 1));
        visit(chunkKey(cx, cy, cz), low, high);
      }
    }
  }
}

/** Calls `visit` for each cell of a patch. A cell that the patch gives twice is visited twice, in order. */
export function eachInPatch(patch: Patch, visit: CellVisitor): void {
  for (const [key, runs] of patch) {
    for (let i = 0; i < runs.length; i += 3) eachInRun(key, runs[i]!, runs[i + 1]!, runs[i + 2]!, visit);
  }
}

/** The block that a patch gives a cell, if it gives one. */
export function blockInPatch(patch: Patch, x: number, y: number, z: number): number | undefined {
  const runs = patch.get(chunkKey(x >> 5, y >> 5, z >> 5)) ?? [];
  const index = cellIndex(x, y, z);
  for (let i = runs.length - 3; i >= 0; i -= 3) {
    if (index >= runs[i]! && index < runs[i]! + runs[i + 1]!) return runs[i + 2];
  }
  return undefined;
}

/** Estimates the bytes of memory that a patch takes, such as for limiting a history of undo steps. */
export function patchBytes(patch: Patch): number {
  const overheadOfEntry = 128;
  let bytes = 0;
  for (const runs of patch.values()) bytes += runs.byteLength + overheadOfEntry;
  return bytes;
}
