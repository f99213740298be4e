/** The slow path of meshing, a cell at a time, for all that is not an opaque cube: shapes, glass, water, cut-out leaves. */
import { type Box, CHUNK, Trait } from '@gable/core';
import type { ReadonlyChunk, ReadonlyGrid } from '@gable/physics-worker';
import { addQuad, busy, looks, mergeFaces, quadCount, rows } from './merge.ts';
import { FACES, SHAPED } from './quads.ts';

/** Adds the last two ranges. */
export function meshOthers(grid: ReadonlyGrid, chunk: ReadonlyChunk, ends: number[]): void {
  const { cells } = chunk;
  const { blocks } = grid.palette;
  const filled = chunk.mask(Trait.FILLED);
  const opaque = chunk.mask(Trait.OPAQUE);
  const solid: number[] = [];
  const blended: number[] = [];
  for (let column = 0; filled !== opaque && column < filled.length; column++) {
    for (let bits = filled[column]! & ~opaque[column]!; bits !== 0; bits &= bits - 1) {
      const index = (column << 5) | (31 - Math.clz32(bits & -bits));
      if (blocks[cells[index]!]!.opacity < 1) blended.push(index);
      else solid.push(index);
    }
  }
  for (const indexes of [solid, blended]) {
    for (let face = 0; indexes.length > 0 && face < 6; face++) meshFace(grid, chunk, indexes, face);
    ends.push(quadCount());
  }
}

function meshFace(
  grid: ReadonlyGrid,
  { coords, cells }: ReadonlyChunk,
  indexes: readonly number[],
  face: number,
): void {
  const { axis, sign, u, v } = FACES[face]!;
  const { palette } = grid;
  const [x0, y0, z0] = coords.map((part, other) => part * CHUNK + (other === axis ? sign : 0)) as [
    number,
    number,
    number,
  ];
  const cell = [0, 0, 0] as [number, number, number];
  const edge = sign > 0 ? CHUNK - 1 : 0;
  const stride = sign * [1024, 1, 32][axis]!;
  let slices = 0;
  for (const index of indexes) {
    cell[0] = index >> 10;
    cell[1] = index & 31;
    cell[2] = (index >> 5) & 31;
    const block = cells[index]!;
    const neighbour = cell[axis] === edge ? grid.get(x0 + cell[0], y0 + cell[1], z0 + cell[2]) : cells[index + stride]!;
    const covered = (palette.traits[neighbour]! & Trait.OPAQUE) !== 0;
    const boxes = palette.boxes(block);
    if (boxes) addShapeFaces(boxes, cell[0] | (cell[1] << 5) | (cell[2] << 10), face, block, covered);
    else if (!covered && neighbour !== block) {
      const row = (cell[axis]! << 5) | cell[u]!;
      rows[row]! |= 1 << cell[v]!;
      looks[(row << 5) | cell[v]!] = block;
      busy[cell[axis]!]! |= 1 << cell[u]!;
      slices |= 1 << cell[axis]!;
    }
  }
  mergeFaces(face, slices);
}

function addShapeFaces(boxes: readonly Box[], place: number, face: number, block: number, covered: boolean): void {
  const { axis, sign, u, v } = FACES[face]!;
  for (const { min, max } of boxes) {
    const depth = (sign > 0 ? max : min)[axis]!;
    const beyond = depth + sign / 32;
    const buries = (other: Box) =>
      other.min[axis]! < beyond &&
      beyond < other.max[axis]! &&
      [u, v].every((along) => other.min[along]! <= min[along]! && other.max[along]! >= max[along]!);
    if (beyond < 0 || beyond > 1 ? covered : boxes.some(buries)) continue;
    const length = (along: number) => (max[along]! - min[along]!) * 16 - 1;
    const start = (min[u]! * 16) | ((min[v]! * 16) << 4) | ((depth * 16 - (face & 1)) << 8);
    addQuad(place | (face << 15) | SHAPED | (length(u) << 19) | (length(v) << 24), block | (start << 16));
  }
}
