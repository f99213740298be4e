/** Finds the sideways move that is nearest to a wanted one, among those that keep to some limits. */
import type { Vec3 } from '@gable/core';

/** A move may go `room` at most along the unit direction `x`, `z`. With less than none, it must back away. */
export interface Limit {
  readonly x: number;
  readonly z: number;
  readonly room: number;
}

/** Smaller amounts are rounding. */
const TINY = 1e-9;

/**
 * It gives nothing if the limits contradict each other. They are taken in turn. Where the best move so far breaks one,
 * the new best lies on that limit's edge, within the stretch that the earlier ones leave.
 */
export function nearestWithin(limits: readonly Limit[], wantedX: number, wantedZ: number): Vec3 | undefined {
  let bestX = wantedX;
  let bestZ = wantedZ;
  for (let number = 0; number < limits.length; number++) {
    const { x, z, room } = limits[number]!;
    if (bestX * x + bestZ * z <= room + TINY) continue;

    let least = -Infinity;
    let most = Infinity;
    for (let before = 0; before < number; before++) {
      const earlier = limits[before]!;
      const rate = x * earlier.z - z * earlier.x;
      const left = earlier.room - room * (x * earlier.x + z * earlier.z);
      if (rate > TINY) most = Math.min(most, left / rate);
      else if (rate < -TINY) least = Math.max(least, left / rate);
      else if (left < -TINY) return undefined;
    }
    if (least > most + TINY) return undefined;
    const along = Math.min(Math.max(x * wantedZ - z * wantedX, least), most);
    bestX = x * room - z * along;
    bestZ = z * room + x * along;
  }
  return [bestX, 0, bestZ];
}
