import { type Box, CHUNK, type Vec3, vec } from '@gable/core';
import type { ReadonlyGrid } from '../grid/grid.ts';

/** Whether a box of cells is no larger than one tile. Work on so few cells is always short. */
export function isOneTile({ min, max }: Box): boolean {
  return max[0] - min[0] < CHUNK && max[1] - min[1] < CHUNK && max[2] - min[2] < CHUNK;
}

/**
 * Cuts a box of cells into tiles of a chunk's size, counted from its lowest corner, and leaves out those that lie wholly
 * in chunks of air. A large query then costs what it meets, not what it spans.
 *
 * `beat` is called for each tile, because in an endless world even finding air can mean making a chunk.
 */
export function* filledTiles(grid: ReadonlyGrid, { min, max }: Box, beat: () => void): Iterable<Box> {
  const { bounds } = grid;
  if (!bounds) return;
  const first = vec((axis) => min[axis] + Math.max(0, Math.floor((bounds.min[axis] - min[axis]) / CHUNK)) * CHUNK);
  const last = vec((axis) => Math.min(max[axis], bounds.max[axis]));
  for (let y = first[1]; y <= last[1]; y += CHUNK) {
    for (let x = first[0]; x <= last[0]; x += CHUNK) {
      for (let z = first[2]; z <= last[2]; z += CHUNK) {
        const corner: Vec3 = [x, y, z];
        const tile = { min: corner, max: vec((axis) => Math.min(corner[axis] + CHUNK - 1, max[axis])) };
        beat();
        if (mayHoldCells(grid, tile)) yield tile;
      }
    }
  }
}

function mayHoldCells(grid: ReadonlyGrid, { min, max }: Box): boolean {
  for (let cx = min[0] >> 5; cx <= max[0] >> 5; cx++) {
    for (let cy = min[1] >> 5; cy <= max[1] >> 5; cy++) {
      for (let cz = min[2] >> 5; cz <= max[2] >> 5; cz++) if (grid.chunk(cx, cy, cz).filled > 0) return true;
    }
  }
  return false;
}
