import { type Box, Trait, add } from '@gable/core';
import type { ReadonlyGrid } from './grid.ts';

/**
 * Gives the solid voxels in a box of cells as regions of space, in world coordinates. Neighbouring cubes are merged
 * into larger boxes, and a block of another shape gives its own boxes.
 */
export function solidBoxes(grid: ReadonlyGrid, { min, max }: Box): Box[] {
  const boxes: Box[] = [];
  for (let y = min[1]; y <= max[1]; y += 32) {
    for (let x = min[0]; x <= max[0]; x += TILE) {
      for (let z = min[2]; z <= max[2]; z += TILE) {
        const wide = Math.min(TILE, max[0] - x + 1);
        const deep = Math.min(TILE, max[2] - z + 1);
        if (readTile(grid, x, y, z, wide, Math.min(32, max[1] - y + 1), deep, boxes))
          mergeTile(x, y, z, wide, deep, boxes);
      }
    }
  }
  return boxes;
}

const TILE = 32;
const columns = new Int32Array(TILE * TILE);

/** Fills `columns` with the cubes, and adds the other shapes to `boxes`. Returns whether there are any cubes. */
function readTile(
  grid: ReadonlyGrid,
  x0: number,
  y0: number,
  z0: number,
  wide: number,
  tall: number,
  deep: number,
  boxes: Box[],
) {
  const within = -1 >>> (32 - tall);
  let any = 0;
  for (let x = 0; x < wide; x++) {
    for (let z = 0; z < deep; z++) {
      const solid = grid.column(x0 + x, y0, z0 + z, Trait.SOLID) & within;
      const cubes = solid === 0 ? 0 : grid.column(x0 + x, y0, z0 + z, Trait.SOLID_CUBE) & within;
      columns[x * TILE + z] = cubes;
      any |= cubes;
      for (let shaped = solid & ~cubes; shaped !== 0; shaped &= shaped - 1) {
        const cell = [x0 + x, y0 + 31 - Math.clz32(shaped & -shaped), z0 + z] as const;
        for (const part of grid.palette.boxes(grid.get(...cell))!)
          boxes.push({ min: add(cell, part.min), max: add(cell, part.max) });
      }
    }
  }
  return any !== 0;
}

function mergeTile(x0: number, y0: number, z0: number, wide: number, deep: number, boxes: Box[]): void {
  for (let x = 0; x < wide; x++) {
    for (let z = 0; z < deep; z++) {
      while (columns[x * TILE + z] !== 0) {
        const bits = columns[x * TILE + z]!;
        // Adding the lowest bit carries through the lowest run of cells, and so clears it.
        const run = bits & ~(bits + (bits & -bits));
        let zEnd = z + 1;
        while (zEnd < deep && (columns[x * TILE + zEnd]! & run) === run) zEnd++;
        let xEnd = x + 1;
        while (xEnd < wide && rowHolds(xEnd, z, zEnd, run)) xEnd++;
        for (let i = x; i < xEnd; i++) for (let k = z; k < zEnd; k++) columns[i * TILE + k]! &= ~run;
        boxes.push({
          min: [x0 + x, y0 + 31 - Math.clz32(run & -run), z0 + z],
          max: [x0 + xEnd, y0 + 32 - Math.clz32(run), z0 + zEnd],
        });
      }
    }
  }
}

function rowHolds(x: number, from: number, end: number, run: number): boolean {
  for (let z = from; z < end; z++) if ((columns[x * TILE + z]! & run) !== run) return false;
  return true;
}
