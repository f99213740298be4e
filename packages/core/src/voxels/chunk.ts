import type { Vec3 } from '../math.ts';

/** Cells along each side of a chunk. */
export const CHUNK = 32;
export const CHUNK_CELLS = CHUNK ** 3;

/** A cell's place within its chunk. Height runs fastest, so that a column of cells is one run, and one 32-bit mask. */
export const cellIndex = (x: number, y: number, z: number): number => ((x & 31) << 10) | ((z & 31) << 5) | (y & 31);

const BIAS = 2 ** 15;

/** One number for a chunk's coordinates. Keys sort by x, then y, then z. */
export const chunkKey = (cx: number, cy: number, cz: number): number =>
  (cx + BIAS) * 2 ** 32 + (cy + BIAS) * 2 ** 16 + (cz + BIAS);

export const chunkCoords = (key: number): Vec3 => [
  Math.floor(key / 2 ** 32) - BIAS,
  (Math.floor(key / 2 ** 16) % 2 ** 16) - BIAS,
  (key % 2 ** 16) - BIAS,
];

/** A whole chunk as pairs of a count and a block, in `cellIndex` order. */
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

export function unpackChunk(packed: PackedChunk): Uint16Array {
  const cells = new Uint16Array(CHUNK_CELLS);
  for (let i = 0, at = 0; i < packed.length; at += packed[i]!, i += 2) {
    if (packed[i + 1] !== 0) cells.fill(packed[i + 1]!, at, at + packed[i]!);
  }
  return cells;
}

/** Visits the filled cells of a packed chunk. */
export function eachPacked(key: number, packed: PackedChunk, visit: CellVisitor): void {
  for (let i = 0, at = 0; i < packed.length; at += packed[i]!, i += 2) {
    if (packed[i + 1] !== 0) eachInRun(key, at, packed[i]!, packed[i + 1]!, visit);
  }
}

export type CellVisitor = (x: number, y: number, z: number, block: number) => void;

export function eachInRun(key: number, start: number, count: number, block: number, visit: CellVisitor): void {
  const [cx, cy, cz] = chunkCoords(key);
  for (let at = start; at < start + count; at++) {
    visit(cx * CHUNK + (at >> 10), cy * CHUNK + (at & 31), cz * CHUNK + ((at >> 5) & 31), block);
  }
}
