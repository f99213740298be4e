import type { Box } from '@gable/core';

/** Overlaps thinner than this are rounding: flush is not overlapping. */
export const FLUSH = 1e-5;

const crosses = (a: Box, b: Box, axis: 0 | 1 | 2) =>
  a.min[axis] < b.max[axis] - FLUSH && b.min[axis] < a.max[axis] - FLUSH;
export const cutsInto = (a: Box, b: Box): boolean => crosses(a, b, 0) && crosses(a, b, 1) && crosses(a, b, 2);

/** Seen from above: the largest part of `whole` that holds all of `core` and none of any obstacle. */
export function largestFree(whole: Box, core: Box, given: readonly Box[]): Box | undefined {
  const obstacles = given.filter((obstacle) => cutsInto(obstacle, whole));
  if (obstacles.some((obstacle) => crosses(obstacle, core, 0) && crosses(obstacle, core, 2))) return undefined;
  // The best rectangle cannot grow, so each of its sides lies on an obstacle or on the edge of the whole.
  const lefts = new Set([whole.min[0], ...obstacles.map(({ max }) => max[0]).filter((x) => x <= core.min[0] + FLUSH)]);
  const rights = new Set([whole.max[0], ...obstacles.map(({ min }) => min[0]).filter((x) => x >= core.max[0] - FLUSH)]);
  let best: Box | undefined;
  let bestArea = 0;
  for (const left of lefts) {
    for (const right of rights) {
      let near = whole.min[2];
      let far = whole.max[2];
      for (const { min, max } of obstacles) {
        if (max[0] <= left + FLUSH || min[0] >= right - FLUSH) continue;
        if (max[2] <= core.min[2] + FLUSH) near = Math.max(near, max[2]);
        else if (min[2] >= core.max[2] - FLUSH) far = Math.min(far, min[2]);
        // It lies level with the core, so no rectangle between these two sides is free.
        else far = -Infinity;
      }
      const area = (right - left) * (far - near);
      if (area <= bestArea) continue;
      bestArea = area;
      best = { min: [left, whole.min[1], near], max: [right, whole.max[1], far] };
    }
  }
  return best;
}
