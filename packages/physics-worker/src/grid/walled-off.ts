import { Trait, type Vec3, add, cellAt, finish, length, normalize } from '@gable/core';
import { floodFill } from './flood.ts';
import type { ReadonlyGrid } from './grid.ts';
import { castGridRay } from './ray.ts';

/** So much open space is no closed room, and the search ends there. */
const MOST_CELLS = 4096;

/**
 * Whether solid voxels keep someone at `from` from the cell that holds the point `to`. They do not if there is a
 * straight line to it, or a way round through open cells within `reach` cells of `from`. A server uses it to refuse an
 * aim through a wall, since a camera behind the player may rightly see round a corner.
 *
 * @example
 * ```ts
 * // In a worker half:
 * const isFair = !isWalledOff(ctx.grid, ctx.physics.positionOf(entity), [4.5, 1.5, 2.5], 6);
 * ```
 */
export function isWalledOff(grid: ReadonlyGrid, from: Vec3, to: Vec3, reach: number): boolean {
  const goal = cellAt(to);
  const start = cellAt(from);
  const is = (cell: Vec3, x: number, y: number, z: number) => x === cell[0] && y === cell[1] && z === cell[2];
  if (is(goal, ...start)) return false;
  const line = add(to, from, -1);
  const skip = (x: number, y: number, z: number) => is(goal, x, y, z);
  if (!castGridRay(grid, from, normalize(line), { reach: length(line), trait: Trait.SOLID, skip })) return false;

  let isFound = false;
  function enters(x: number, y: number, z: number): boolean {
    if (is(goal, x, y, z)) isFound = true;
    if (isFound || Math.hypot(x - start[0], y - start[1], z - start[2]) > reach + 1) return false;
    return is(start, x, y, z) || !grid.is(x, y, z, Trait.SOLID);
  }
  const { truncated } = finish(floodFill({ start, enters, limit: MOST_CELLS }));
  return !isFound && !truncated;
}
