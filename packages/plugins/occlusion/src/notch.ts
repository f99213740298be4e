/** The notch that opens the line from the camera to the player. It removes whole cells, so that it can have caps. */
import { type Vec3, type View, add, dot, viewAxes } from '@gable/core';
import type { Cut } from '@gable/plugin-terrain';

/** A notch runs at most this many cells towards the camera. */
const LONGEST = 56;
/** It ends this far above the eye, and so spares whatever floats in the sky. */
const OVER_THE_EYE = 16;
/** Its floor rises in steps of this many cells, which leave a wall with fewer teeth than steps of one. */
const STAIR = 2;

/** `radius` is half its width, and `lowest` the height below which nothing is cut. */
export function notchFor(middle: Vec3, toEye: Vec3, radius: number, lowest: number): Cut {
  const level = Math.max(1e-3, Math.hypot(toEye[0], toEye[2]));
  const slope = toEye[1] / level;
  const wayX = toEye[0] / level;
  const wayZ = toEye[2] / level;
  const end = Math.min(LONGEST, level + radius);
  // Seen from the side, only what is in front of the player goes. Seen from above, all that is round it does.
  const start = 0.5 - radius * Math.sin(Math.atan(slope)) ** 4;
  const below = radius * Math.hypot(1, slope);
  const floor = Math.round(lowest);

  const margin = Math.ceil(radius * Math.SQRT2) + 1;
  const x0 = Math.floor(middle[0] + Math.min(0, wayX * end)) - margin;
  const z0 = Math.floor(middle[2] + Math.min(0, wayZ * end)) - margin;
  const width = Math.ceil(Math.abs(wayX * end)) + margin * 2 + 1;
  const depth = Math.ceil(Math.abs(wayZ * end)) + margin * 2 + 1;
  const heights = Float32Array.from({ length: width * depth }, (_, index) => {
    const dx = x0 + (index % width) + 0.5 - middle[0];
    const dz = z0 + Math.floor(index / width) + 0.5 - middle[2];
    const along = dx * wayX + dz * wayZ;
    const across = Math.abs(dx * wayZ - dz * wayX);
    if (along < start || along > end || across > radius) return Infinity;
    const rise = middle[1] + along * slope - below - floor;
    return floor + Math.max(0, Math.floor(rise / STAIR) * STAIR);
  });
  const top = Math.ceil(middle[1] + Math.max(0, toEye[1])) + OVER_THE_EYE;
  return { x0, z0, width, depth, heights, top, roofsOnly: true };
}

/** Whether two cuts hide the same columns at the same heights. */
export function cutsTheSame(a: Cut, b: Cut): boolean {
  const sameArea = a.x0 === b.x0 && a.z0 === b.z0 && a.width === b.width && a.depth === b.depth;
  return sameArea && a.heights.every((height, index) => height === b.heights[index]);
}

/** The share of the picture that caps would take if nothing covered them. */
export function shareOfView(faces: Int32Array, view: View): number {
  const { forward, right, up } = viewAxes(view);
  const parallel = view.orthographicHeight > 0;
  let share = 0;
  for (let at = 0; at < faces.length; at += 4) {
    const face = (faces[at + 3]! >> 16) & 7;
    const offset = add([faces[at]! + 0.5, faces[at + 1]! + 0.5, faces[at + 2]! + 0.5], view.position, -1);
    const away = Math.max(0.5, dot(offset, forward));
    const height = parallel ? view.orthographicHeight : 2 * away * Math.tan(view.fov / 2);
    const width = height * view.aspect;
    if (Math.abs(dot(offset, up)) > height / 2 + 1 || Math.abs(dot(offset, right)) > width / 2 + 1) continue;
    const ray = parallel ? forward[face >> 1]! : offset[face >> 1]! / away;
    share += Math.max(0, face & 1 ? -ray : ray) / (height * width);
  }
  return share;
}
