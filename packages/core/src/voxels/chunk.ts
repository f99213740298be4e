import type { Vec3 } from '../math.ts';

/** The number of cells along each side of a chunk. A chunk is the cube in which voxels are stored, meshed and saved. */
export const CHUNK = 32;
/** The number of cells in a chunk, which is 32,768. */
export const CHUNK_CELLS = CHUNK ** 3;

/**
 * Gives a cell's index in its chunk's array, from its world coordinates. Y runs fastest, then Z and then X, so a column
 * of 32 cells is contiguous.
 */
export const cellIndex = (x: number, y: number, z: number): number => ((x & 31) << 10) | ((z & 31) << 5) | (y & 31);

const BIAS = 2 ** 15;

/**
 * Packs a chunk's coordinates into one number. The cell at `x` is in the chunk at `x >> 5`. Keys sort by X, then Y,
 * then Z.
 */
export const chunkKey = (cx: number, cy: number, cz: number): number =>
  (cx + BIAS) * 2 ** 32 + (cy + BIAS) * 2 ** 16 + (cz + BIAS);

/** Undoes {@link chunkKey}. Multiply the result by 32 for the chunk's lowest cell. */
export const chunkCoords = (key: number): Vec3 => [
  Math.floor(key / 2 ** 32) - BIAS,
  (Math.floor(key / 2 ** 16) % 2 ** 16) - BIAS,
  (key % 2 ** 16) - BIAS,
];

/** A whole chunk, run-length encoded: pairs of a count and a palette index, in {@link cellIndex} order. */
export type PackedChunk = Uint16Array;

let scratch: Uint16Array | undefined;

export function packChunk(cells: Uint16Array): PackedChunk {
  scratch ??= new Uint16Array(CHUNK_CELLS * 2);
  const pairs = scratch;
  let size = 0;
  let start = 0;
  while (start < CHUNK_CELLS) {
    const block = cells[start]!;
    let end = start + 1;
    while (end < CHUNK_CELLS && cells[end] === block) end++;
    pairs[size++] = end - start;
    pairs[size++] = block;
    start = end;
  }
  return pairs.slice(0, size);
}

/** Expands a packed chunk into a new array with a palette index for each cell, in {@link cellIndex} order. */
export function unpackChunk(packed: PackedChunk): Uint16Array {
  const cells = new Uint16Array(CHUNK_CELLS);
  for (let i = 0, at = 0; i < packed.length; at += packed[i]!, i += 2) {
    if (packed[i + 1] !== 0) cells.fill(packed[i + 1]!, at, at + packed[i]!);
  }
  return cells;
}

/** Calls `visit` for each filled cell of a packed chunk. `key` is the chunk's {@link chunkKey}. */
export function eachPacked(key: number, packed: PackedChunk, visit: CellVisitor): void {
  for (let i = 0, at = 0; i < packed.length; at += packed[i]!, i += 2) {
    if (packed[i + 1] !== 0) eachInRun(key, at, packed[i]!, packed[i + 1]!, visit);
  }
}

/** A function that is given a cell's world coordinates, and the palette index of its block. */
export type CellVisitor = (x: number, y: number, z: number, block: number) => void;

export function eachInRun(key: number, start: number, count: number, block: number, visit: CellVisitor): void {
  const [cx, cy, cz] = chunkCoords(key);
  for (let at = start; at < start + count; at++) {
    visit(cx * CHUNK + (at >> 10), cy * CHUNK + (at & 31), cz * CHUNK + ((at >> 5) & 31), block);
  }
}
