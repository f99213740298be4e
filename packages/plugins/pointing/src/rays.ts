import { type Hit, type Ray, Trait, type Vec3, add, cellAt, dot, scale } from '@gable/core';
import { type Hidden, type ReadonlyGrid, castGridRay } from '@gable/physics-worker';

/** A ray is followed for at most this many cells before it passes the player, wherever it claims to begin. */
const LONGEST_APPROACH = 256;
/** The gap in cells between a start and a surface. */
const GAP = 0.01;
/** The gap that is left behind what is cut away, because the camera moves on while the answer travels. */
const SLACK = 0.1;

/** The stretch of a ray, in cells from its origin, that ends where it leaves a player's reach. */
export function stretchOf({ origin, direction }: Ray, eyes: Vec3, reach: number): { from: number; to: number } | null {
  const toEyes = add(eyes, origin, -1);
  const nearest = dot(toEyes, direction);
  const squaredMiss = dot(toEyes, toEyes) - nearest ** 2;
  if (squaredMiss > reach ** 2) return null;
  const to = nearest + Math.sqrt(reach ** 2 - squaredMiss);
  return to > 0 ? { from: Math.max(0, nearest - LONGEST_APPROACH), to } : null;
}

function cast(grid: ReadonlyGrid, origin: Vec3, direction: Vec3, reach: number, passes: Hidden): Hit | null {
  const skip: Hidden = (x, y, z) => grid.is(x, y, z, Trait.LIQUID) || passes(x, y, z);
  return castGridRay(grid, origin, direction, { reach, trait: Trait.FILLED, escape: true, skip });
}

/** The first voxel on a ray. A cube in which it begins is passed, as that is the cut-away cell over a cap. */
export function firstVoxel(grid: ReadonlyGrid, origin: Vec3, direction: Vec3, reach: number): Hit | null {
  const start = cellAt(origin);
  const isCube = grid.palette.boxes(grid.get(...start)) === null;
  return cast(
    grid,
    origin,
    direction,
    reach,
    (x, y, z) => isCube && x === start[0] && y === start[1] && z === start[2],
  );
}

/** The cells along a ray after which it meets nothing before the first voxel that shows, or before `to`. */
export function clearFrom(grid: ReadonlyGrid, ray: Ray, { from, to }: { from: number; to: number }, isHidden: Hidden) {
  const { origin, direction } = ray;
  const shown = cast(grid, add(origin, direction, from), direction, to - from, isHidden);
  const end = Math.max(from, (shown ? from + shown.distance : to) - GAP);
  const behind = castGridRay(grid, add(origin, direction, end), scale(direction, -1), {
    reach: end - from,
    trait: Trait.FILLED,
    skip: (x, y, z) => grid.is(x, y, z, Trait.LIQUID),
  });
  return behind ? Math.min(end, end - behind.distance + SLACK) : 0;
}
