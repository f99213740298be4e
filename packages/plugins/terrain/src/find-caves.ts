/** Finds a chunk's caves, and sorts its quads by the cave that they face. */
import { CHUNK, CHUNK_CELLS, Trait, type Vec3, scale } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { CAVE_ROW, ENDS, EXTENT, MOUTH, STARTS, doorAt } from './cave-table.ts';
import { FACES, type Mesh } from './quads.ts';

const COLUMNS = CHUNK * CHUNK;
/** A smaller hollow, or one beyond this many, counts as open air. To cull it would cost more than to draw it. */
const FEWEST_CELLS = 24;
const MOST_CAVES = 16;
/** For each axis, the lowest bit of its coordinate in a cell's index. */
const SHIFTS = [10, 0, 5];

/** A bit for each cell of air under a roof that no cave has taken yet. */
const unclaimed = new Int32Array(COLUMNS);
/** The row of each cell's cave, or 0. */
const owners = new Uint8Array(CHUNK_CELLS);
const queue = new Uint16Array(CHUNK_CELLS);
/** Regions are counted from the chunk's corner here. */
const table = new Int32Array((MOST_CAVES + 1) * CAVE_ROW);

const has = (mask: Int32Array, cell: number) => ((mask[cell >> 5]! >>> (cell & 31)) & 1) === 1;
const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);

/** Returns the mesh with its `caves`, or as it is if there are none. */
export function withCaves(grid: ReadonlyGrid, coords: Vec3, mesh: Mesh): Mesh {
  const [cx, cy, cz] = coords;
  const opaque = grid.chunk(cx, cy, cz).mask(Trait.OPAQUE);
  if (!markRoofed(grid, coords, opaque)) return mesh;
  owners.fill(0);
  clearRow(0);
  let rows = 1;
  for (let column = 0; column < COLUMNS; column++) {
    while (unclaimed[column] !== 0 && rows <= MOST_CAVES) {
      const cells = flood((column << 5) | lowestBit(unclaimed[column]!));
      if (cells < FEWEST_CELLS) continue;
      describe(rows, cells, opaque);
      rows++;
    }
  }
  if (rows === 1) return mesh;
  for (let face = 0; face < 6; face++) findDoors(grid, coords, opaque, face);
  const quads = sortedByCave(mesh, rows);
  return { quads, ends: mesh.ends, caves: tableAt(scale(coords, CHUNK), rows) };
}

/** Fills `unclaimed`, and returns whether it has any cell. What counts as a roof changes only how much is culled. */
function markRoofed(grid: ReadonlyGrid, [cx, cy, cz]: Vec3, opaque: Int32Array): boolean {
  const roofs = grid.chunk(cx, cy, cz).mask(Trait.ROOF);
  const over = grid.chunk(cx, cy + 1, cz);
  const opaqueOver = over.mask(Trait.OPAQUE);
  const roofsOver = over.mask(Trait.ROOF);
  let any = 0;
  for (let column = 0; column < COLUMNS; column++) {
    const roof = opaque[column]! & roofs[column]!;
    let under = roof === 0 ? 0 : -1 >>> Math.clz32(roof);
    if (opaqueOver[column]! & roofsOver[column]!) under = -1;
    unclaimed[column] = under & ~opaque[column]!;
    any |= unclaimed[column]!;
  }
  return any !== 0;
}

/** The cell in front of a face, or -1 if that lies in the next chunk. */
function ahead(cell: number, face: number): number {
  const shift = SHIFTS[face >> 1]!;
  const along = (cell >> shift) & 31;
  if (face & 1) return along === 31 ? -1 : cell + (1 << shift);
  return along === 0 ? -1 : cell - (1 << shift);
}

/** Claims all that is joined to a cell. It leaves those cells in `queue`, and returns their number. */
function flood(first: number): number {
  let count = 0;
  function claim(cell: number): void {
    unclaimed[cell >> 5]! &= ~(1 << (cell & 31));
    queue[count] = cell;
    count++;
  }
  claim(first);
  for (let at = 0; at < count; at++) {
    for (let face = 0; face < 6; face++) {
      const next = ahead(queue[at]!, face);
      if (next >= 0 && has(unclaimed, next)) claim(next);
    }
  }
  return count;
}

function clearRow(row: number): void {
  for (let region = row * CAVE_ROW; region < row * CAVE_ROW + STARTS; region += 6) {
    table.fill(CHUNK, region, region + 3);
    table.fill(0, region + 3, region + 6);
  }
}

/** Grows a region of the table until it holds a cell. */
function include(region: number, cell: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const along = (cell >> SHIFTS[axis]!) & 31;
    table[region + axis] = Math.min(table[region + axis]!, along);
    table[region + axis + 3] = Math.max(table[region + axis + 3]!, along + 1);
  }
}

/** Gives a row to the cells in `queue`. */
function describe(row: number, cells: number, opaque: Int32Array): void {
  clearRow(row);
  for (let at = 0; at < cells; at++) owners[queue[at]!] = row;
  for (let at = 0; at < cells; at++) {
    const cell = queue[at]!;
    include(row * CAVE_ROW + EXTENT, cell);
    for (let face = 0; face < 6; face++) {
      const next = ahead(cell, face);
      if (next >= 0 && owners[next] !== row && !has(opaque, next)) include(row * CAVE_ROW + MOUTH, cell);
    }
  }
}

/** The doors are a cell thick until `tableAt` flattens them. */
function findDoors(grid: ReadonlyGrid, coords: Vec3, opaque: Int32Array, face: number): void {
  const { axis, sign, u, v } = FACES[face]!;
  const beside: [number, number, number] = [...coords];
  beside[axis]! += sign;
  const opaqueBeside = grid.chunk(...beside).mask(Trait.OPAQUE);
  const lastLayer = 31 << SHIFTS[axis]!;
  for (let place = 0; place < COLUMNS; place++) {
    const cell = (sign > 0 ? lastLayer : 0) | ((place >> 5) << SHIFTS[u]!) | ((place & 31) << SHIFTS[v]!);
    if (has(opaque, cell) || has(opaqueBeside, cell ^ lastLayer)) continue;
    include(owners[cell]! * CAVE_ROW + doorAt(face), cell);
  }
}

/** The row of the cave that all of a quad faces, or 0. */
function ownerOf(place: number, face: number): number {
  const { u, v } = FACES[face]!;
  const first = ahead(((place & 31) << 10) | ((place >> 5) & 31) | (((place >> 10) & 31) << 5), face);
  const owner = first < 0 ? 0 : owners[first]!;
  if (owner === 0) return 0;
  for (let alongU = (place >> 19) & 31; alongU >= 0; alongU--) {
    for (let alongV = (place >> 24) & 31; alongV >= 0; alongV--) {
      if (owners[first + (alongU << SHIFTS[u]!) + (alongV << SHIFTS[v]!)] !== owner) return 0;
    }
  }
  return owner;
}

/** Sorts each range of cubes' faces, and notes in the table where each row's quads lie. */
function sortedByCave({ quads, ends }: Mesh, rows: number): Uint32Array {
  const sorted = quads.slice();
  const quadOwners = new Uint8Array(ends[5]!);
  for (let face = 0; face < 6; face++) {
    const start = ends[face - 1] ?? 0;
    const end = ends[face]!;
    for (let quad = start; quad < end; quad++) quadOwners[quad] = ownerOf(quads[quad * 2]!, face);
    let next = start;
    for (let row = 0; row < rows; row++) {
      table[row * CAVE_ROW + STARTS + face] = next;
      for (let quad = start; quad < end; quad++) {
        if (quadOwners[quad] !== row) continue;
        sorted[next * 2] = quads[quad * 2]!;
        sorted[next * 2 + 1] = quads[quad * 2 + 1]!;
        next++;
      }
      table[row * CAVE_ROW + ENDS + face] = next;
    }
  }
  return sorted;
}

/** A copy of the table in world space, with each door flat on its face of the chunk. */
function tableAt(corner: Vec3, rows: number): Int32Array {
  const caves = table.slice(0, rows * CAVE_ROW);
  for (let first = 0; first < caves.length; first += CAVE_ROW) {
    for (const [face, { axis, sign }] of FACES.entries()) {
      const door = first + doorAt(face);
      caves[door + axis] = sign > 0 ? CHUNK : 0;
      caves[door + axis + 3] = caves[door + axis]!;
    }
    for (let at = 0; at < STARTS; at++) caves[first + at]! += corner[at % 3]!;
  }
  return caves;
}
