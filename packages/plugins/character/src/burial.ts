/** Getting out of what an edit or a teleport has put a character in. Nothing else takes it through anything. */
import { type Vec3, add, length } from '@gable/core';
import { type Separation, UP, isHard, overlapOf, topOf } from './collision/obstacle.ts';
import type { Surroundings } from './collision/surroundings.ts';
import { isPastEdge } from './edge.ts';
import { type Viewer, lookAround } from './turn.ts';

/** How far a character that is inside something may be moved aside, in radii, before it is raised instead. */
export const FARTHEST_SHOVE = 1.2;
/** A character deep in rock is raised this many times a tick, and so comes up over several ticks. */
const MOST_RAISES = 32;
const MOST_NUDGES = 8;

/** Moves the feet aside if that is near, and otherwise up. `free` is false while there is further to go. */
export function comeUp(viewer: Viewer, start: Vec3): { feet: Vec3; free: boolean } {
  const { radius, stepHeight } = viewer.tuning;
  const reach = radius * FARTHEST_SHOVE;
  let feet = start;
  for (let raises = 0; raises < MOST_RAISES && !isPastEdge(feet); raises++) {
    const around = lookAround(viewer, feet, reach, reach, reach + stepHeight).only(isHard);
    const aside = nudgedOut(around, feet, reach);
    if (aside) return { feet: aside, free: true };
    feet = onTop(around, feet);
  }
  return { feet, free: false };
}

/** A free place within `reach`, found by leaving the deepest overlap again and again. */
function nudgedOut(around: Surroundings, feet: Vec3, reach: number): Vec3 | undefined {
  let at = feet;
  for (let nudges = 0; nudges <= MOST_NUDGES && length(add(at, feet, -1)) <= reach; nudges++) {
    const overlap = deepestOverlap(around, at);
    if (!overlap) return at;
    const { gap, normal } = overlap;
    at = around.isWalkable(normal) ? add(at, UP, -gap / normal[1]) : add(at, normal, -gap);
  }
  return undefined;
}

function deepestOverlap({ obstacles }: Surroundings, feet: Vec3): Separation | undefined {
  let deepest: Separation | undefined;
  for (const obstacle of obstacles) {
    const overlap = overlapOf(obstacle, feet);
    if (overlap && overlap.gap < (deepest?.gap ?? 0)) deepest = overlap;
  }
  return deepest;
}

/** Straight up, on the highest of the things that the character is inside. */
function onTop({ obstacles }: Surroundings, feet: Vec3): Vec3 {
  let top = feet[1];
  for (const obstacle of obstacles) {
    if (overlapOf(obstacle, feet)) top = Math.max(top, topOf(obstacle, feet) ?? top);
  }
  return [feet[0], top, feet[2]];
}
