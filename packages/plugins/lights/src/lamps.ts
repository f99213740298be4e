/** Finds the lamps that can reach a chunk. Each costs a spread of light, so a dense mass of them shines as a few. */
import { type Box, CHUNK, Trait, type Vec3, cellIndex, union } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';

/** The side of the cubes that lamps are sorted into. */
const CUBE = 4;
/** Up to this many lamps of one block in a cube shine one by one. A clump of more is as bright as this many. */
const MOST_SINGLE = 4;

/** A lamp, or a clump of lamps that touch. Light starts from every cell, so a clump in a wall lights both sides. */
export interface Source {
  readonly block: number;
  readonly cells: readonly Vec3[];
  readonly bounds: Box;
  /** How many lamps it is as bright as. */
  readonly count: number;
}

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export function sourcesNear(grid: ReadonlyGrid, coords: Vec3, range: number): Source[] {
  return cubesNear(grid, coords, range).flatMap(({ block, cells }) => {
    const clumps = cells.length > MOST_SINGLE ? clumpsOf(cells) : cells.map((cell) => [cell]);
    return clumps.map((clump) => ({
      block,
      cells: clump,
      bounds: clump.map((cell): Box => ({ min: cell, max: cell })).reduce(union),
      count: Math.min(clump.length, MOST_SINGLE),
    }));
  });
}

/** The lamps of each block in each cube. A cube is taken whole or not at all, so that all chunks see the same clumps. */
function cubesNear(grid: ReadonlyGrid, coords: Vec3, range: number): { block: number; cells: Vec3[] }[] {
  const cubes = new Map<string, { block: number; cells: Vec3[] }>();
  const reach = Math.ceil(range / CUBE) * CUBE;
  const isNear = (part: number, axis: number) =>
    part >= coords[axis]! * CHUNK - reach && part < (coords[axis]! + 1) * CHUNK + reach;
  for (let side = 0; side < 27; side++) {
    const cx = coords[0] + (side % 3) - 1;
    const cy = coords[1] + (Math.floor(side / 3) % 3) - 1;
    const cz = coords[2] + Math.floor(side / 9) - 1;
    const chunk = grid.chunk(cx, cy, cz);
    const mask = chunk.mask(Trait.GLOW);
    for (let column = 0; column < mask.length; column++) {
      const x = cx * CHUNK + (column >> 5);
      const z = cz * CHUNK + (column & 31);
      if (mask[column] === 0 || !isNear(x, 0) || !isNear(z, 2)) continue;
      for (let bits = mask[column]! & ~buried(grid, x, cy * CHUNK, z); bits !== 0; bits &= bits - 1) {
        const y = cy * CHUNK + lowestBit(bits);
        if (!isNear(y, 1)) continue;
        const block = chunk.cells[cellIndex(x, y, z)]!;
        const key = `${block} ${Math.floor(x / CUBE)} ${Math.floor(y / CUBE)} ${Math.floor(z / CUBE)}`;
        const cube = cubes.get(key) ?? { block, cells: [] };
        cube.cells.push([x, y, z]);
        cubes.set(key, cube);
      }
    }
  }
  return [...cubes.values()];
}

/** The cells from `y` up to `y + 31` that have an opaque block on all six sides, a bit each. */
function buried(grid: ReadonlyGrid, x: number, y: number, z: number): number {
  let bits = -1;
  for (const by of [-1, 1]) {
    bits &= grid.column(x + by, y, z, Trait.OPAQUE);
    bits &= grid.column(x, y + by, z, Trait.OPAQUE);
    bits &= grid.column(x, y, z + by, Trait.OPAQUE);
  }
  return bits;
}

const touches = (a: Vec3, b: Vec3) =>
  Math.abs(a[0] - b[0]) <= 1 && Math.abs(a[1] - b[1]) <= 1 && Math.abs(a[2] - b[2]) <= 1;

/** Sorts cells into those that touch, at a face, an edge or a corner. */
function clumpsOf(cells: readonly Vec3[]): Vec3[][] {
  const left = new Set(cells);
  const clumps: Vec3[][] = [];
  for (const first of left) {
    const clump = [first];
    left.delete(first);
    for (const cell of clump) {
      for (const other of left) {
        if (!touches(cell, other)) continue;
        clump.push(other);
        left.delete(other);
      }
    }
    clumps.push(clump);
  }
  return clumps;
}
