/** What the friction and the bounce of the block underfoot do to a character. */
import { BLOCK_FRICTION, type Block, Trait, type Vec3, clamp } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { SLACK } from './collision/obstacle.ts';

/** Even on a block without friction a character has this share of its acceleration, or it could never leave. */
const LEAST_GRIP = 0.05;
/** Cells a second. A slower rebound is a landing, so that bouncing comes to an end. */
const SLOWEST_REBOUND = 2;

/** The share of its acceleration that a character has on the ground here. */
export function gripAt(grid: ReadonlyGrid, feet: Vec3, radius: number): number {
  const friction = blockUnder(grid, feet, radius)?.friction ?? BLOCK_FRICTION;
  return clamp(friction / BLOCK_FRICTION, LEAST_GRIP, 1);
}

/** The upward speed that a character has after coming down here at `speed`. */
export function reboundAt(grid: ReadonlyGrid, feet: Vec3, radius: number, speed: number): number {
  const rebound = speed * (blockUnder(grid, feet, radius)?.bounce ?? 0);
  return rebound >= SLOWEST_REBOUND ? rebound : 0;
}

/** The solid block under the middle of the feet or, on a ledge, the nearest one under the footprint. */
function blockUnder(grid: ReadonlyGrid, feet: Vec3, radius: number): Block | undefined {
  const x = feet[0];
  const y = Math.floor(feet[1] - SLACK);
  const z = feet[2];
  const blockAt = (cellX: number, cellZ: number) => grid.palette.blocks[grid.get(cellX, y, cellZ)];
  if (grid.is(Math.floor(x), y, Math.floor(z), Trait.SOLID)) return blockAt(Math.floor(x), Math.floor(z));

  let nearest: Block | undefined;
  let least = radius * radius;
  for (let cellX = Math.floor(x - radius); cellX < x + radius; cellX++) {
    for (let cellZ = Math.floor(z - radius); cellZ < z + radius; cellZ++) {
      const dx = x - clamp(x, cellX, cellX + 1);
      const dz = z - clamp(z, cellZ, cellZ + 1);
      const gap = dx * dx + dz * dz;
      if (gap >= least || !grid.is(cellX, y, cellZ, Trait.SOLID)) continue;
      least = gap;
      nearest = blockAt(cellX, cellZ);
    }
  }
  return nearest;
}
