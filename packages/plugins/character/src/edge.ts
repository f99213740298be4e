import { type Vec3, WORLD_LIMIT, clamp } from '@gable/core';

/**
 * How far from the origin a character's feet may be, on each axis. The rest of the world is kept free, so that the
 * tallest character, all that it looks at in a tick and all that it builds stay inside the world.
 */
export const FARTHEST_FEET = WORLD_LIMIT - 256;

export function isPastEdge(feet: Vec3): boolean {
  return Math.max(Math.abs(feet[0]), Math.abs(feet[1]), Math.abs(feet[2])) > FARTHEST_FEET;
}

/** The nearest place to this one where a character may be. */
export function insideEdge([x, y, z]: Vec3): Vec3 {
  // A place past the edge comes back a whole cell further, so that rounding cannot take it past again.
  const inside = (at: number) => (Math.abs(at) > FARTHEST_FEET ? clamp(at, 1 - FARTHEST_FEET, FARTHEST_FEET - 1) : at);
  return [inside(x), inside(y), inside(z)];
}
