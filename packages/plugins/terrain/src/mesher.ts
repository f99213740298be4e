/** Bit-mask greedy meshing with ambient occlusion. A column of 32 cells is one integer, so faces are found 32 at a time. */
import { Trait } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { busy, looks, mergeFaces, quadCount, rows, takeQuads } from './merge.ts';
import { meshOthers } from './others.ts';
import type { Mesh } from './quads.ts';

/** The chunk's columns with a border of its neighbours', at `(x + 1) * PADDED + z + 1`. */
const PADDED = 34;
/** A bit for each opaque cell; the same for the cell above it, and for the one below. */
const level = new Int32Array(PADDED * PADDED);
const above = new Int32Array(PADDED * PADDED);
const below = new Int32Array(PADDED * PADDED);

/**
 * From the eight cells round the one in front of a face to its corners' shades, placed for the second word. The bits go
 * by `u`, then `v`, leaving out the middle. Two sides shut a corner whatever lies between them.
 */
const SHADES = Int32Array.from({ length: 256 }, (_, around) => {
  const corner = (side: number, other: number, between: number) => {
    const [a, b, c] = [side, other, between].map((bit) => (around >> bit) & 1) as [number, number, number];
    return a & b ? 3 : a + b + c;
  };
  return (corner(1, 3, 0) | (corner(6, 3, 5) << 2) | (corner(1, 4, 2) << 4) | (corner(6, 4, 7) << 6)) << 16;
});

/** A pure function of the chunk and its neighbours. Returns `null` where there is nothing to draw. */
export function meshChunk(grid: ReadonlyGrid, cx: number, cy: number, cz: number): Mesh | null {
  const chunk = grid.chunk(cx, cy, cz);
  if (chunk.filled === 0) return null;
  gather(grid, cx, cy, cz);
  const ends: number[] = [];
  for (let face = 0; face < 6; face++) {
    const slices = face >> 1 === 1 ? findLevel(chunk.cells, face & 1 ? above : below) : findUpright(chunk.cells, face);
    mergeFaces(face, slices);
    ends.push(quadCount());
  }
  meshOthers(grid, chunk, ends);
  return quadCount() > 0 ? { quads: takeQuads(), ends } : null;
}

function gather(grid: ReadonlyGrid, cx: number, cy: number, cz: number): void {
  for (let dx = -1; dx <= 1; dx++) {
    for (let dz = -1; dz <= 1; dz++) {
      const here = grid.chunk(cx + dx, cy, cz + dz).mask(Trait.OPAQUE);
      const over = grid.chunk(cx + dx, cy + 1, cz + dz).mask(Trait.OPAQUE);
      const under = grid.chunk(cx + dx, cy - 1, cz + dz).mask(Trait.OPAQUE);
      const lastX = dx > 0 ? 0 : 31;
      const lastZ = dz > 0 ? 0 : 31;
      for (let x = dx < 0 ? 31 : 0; x <= lastX; x++) {
        const row = (x + 1 + dx * 32) * PADDED + 1 + dz * 32;
        for (let z = dz < 0 ? 31 : 0; z <= lastZ; z++) {
          const column = (x << 5) | z;
          const bits = here[column]!;
          level[row + z] = bits;
          above[row + z] = (bits >>> 1) | (over[column]! << 31);
          below[row + z] = (bits << 1) | (under[column]! >>> 31);
        }
      }
    }
  }
}

/** A bit for each of a row's 32 columns that has a cell which `front`, at `offset` from it, leaves open. */
function facing(front: Int32Array, first: number, offset: number): number {
  let columns = 0;
  for (let z = 0; z < 32; z++) {
    const faces = level[first + z]! & ~front[first + z + offset]!;
    columns |= ((faces | (0 - faces)) >>> 31) << z;
  }
  return columns;
}

/** Finds the faces across X or Z. Their rows are the columns themselves. */
function findUpright(cells: Uint16Array, face: number): number {
  const acrossX = face < 2;
  const front = (face & 1 ? 1 : -1) * (acrossX ? PADDED : 1);
  const side = acrossX ? 1 : PADDED;
  let slices = 0;
  for (let x = 0; x < 32; x++) {
    const first = (x + 1) * PADDED + 1;
    for (let left = facing(level, first, front); left !== 0; left &= left - 1) {
      const z = 31 - Math.clz32(left & ~(left - 1));
      const ahead = first + z + front;
      let faces = level[first + z]! & ~level[ahead]!;
      const row = acrossX ? (x << 5) | z : (z << 5) | x;
      const column = (x << 10) | (z << 5);
      rows[row] = faces;
      busy[row >> 5]! |= 1 << (row & 31);
      slices |= 1 << (row >> 5);
      const n0 = below[ahead - side]!,
        n1 = level[ahead - side]!,
        n2 = above[ahead - side]!;
      const n3 = below[ahead]!,
        n4 = above[ahead]!;
      const n5 = below[ahead + side]!,
        n6 = level[ahead + side]!,
        n7 = above[ahead + side]!;
      do {
        const y = 31 - Math.clz32(faces);
        faces ^= 1 << y;
        looks[(row << 5) | y] = cells[column | y]! | shadeOf(y, n0, n1, n2, n3, n4, n5, n6, n7);
      } while (faces !== 0);
    }
  }
  return slices;
}

/** Finds the faces across Y. Each lands in the slice of its height. */
function findLevel(cells: Uint16Array, front: Int32Array): number {
  let slices = 0;
  for (let x = 0; x < 32; x++) {
    const first = (x + 1) * PADDED + 1;
    for (let left = facing(front, first, 0); left !== 0; left &= left - 1) {
      const z = 31 - Math.clz32(left & ~(left - 1));
      const at = first + z;
      let faces = level[at]! & ~front[at]!;
      slices |= faces;
      const column = (x << 10) | (z << 5);
      const n0 = front[at - PADDED - 1]!,
        n1 = front[at - PADDED]!,
        n2 = front[at - PADDED + 1]!;
      const n3 = front[at - 1]!,
        n4 = front[at + 1]!;
      const n5 = front[at + PADDED - 1]!,
        n6 = front[at + PADDED]!,
        n7 = front[at + PADDED + 1]!;
      do {
        const y = 31 - Math.clz32(faces);
        faces ^= 1 << y;
        const row = (y << 5) | x;
        rows[row]! |= 1 << z;
        busy[y]! |= 1 << x;
        looks[(row << 5) | z] = cells[column | y]! | shadeOf(y, n0, n1, n2, n3, n4, n5, n6, n7);
      } while (faces !== 0);
    }
  }
  return slices;
}

function shadeOf(
  y: number,
  n0: number,
  n1: number,
  n2: number,
  n3: number,
  n4: number,
  n5: number,
  n6: number,
  n7: number,
): number {
  return SHADES[
    ((n0 >>> y) & 1) |
      (((n1 >>> y) & 1) << 1) |
      (((n2 >>> y) & 1) << 2) |
      (((n3 >>> y) & 1) << 3) |
      (((n4 >>> y) & 1) << 4) |
      (((n5 >>> y) & 1) << 5) |
      (((n6 >>> y) & 1) << 6) |
      (((n7 >>> y) & 1) << 7)
  ]!;
}
