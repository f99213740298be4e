/**
 * What a character, which is an upright cylinder, can run into. All of it is met by arithmetic in 64 bits. Rapier's
 * casts are inexact for a cylinder, make it hop at seams, and do not see a body that has moved until the next step.
 */
import { type Box, type Entity, type Vec3, ZERO, add, dot } from '@gable/core';

/** Depths below this are rounding, not overlap. */
export const SLACK = 1e-4;
/** A move may end this deep in something, so that one along a surface is not stopped by rounding. */
export const GRAZE = 1e-6;
/** A sweep has arrived when the gap is this small. */
const ARRIVED = 1e-7;
const MOST_ADVANCES = 24;

export const UP: Vec3 = [0, 1, 0];
export const DOWN: Vec3 = [0, -1, 0];

export interface Size {
  readonly height: number;
  readonly radius: number;
}

/** Voxels are `fixed`. */
export type Kind = 'fixed' | 'kinematic' | 'dynamic' | 'character';

/** A plane between an obstacle and the character. The normal points at the character, and a negative gap is a depth. */
export interface Separation {
  readonly gap: number;
  readonly normal: Vec3;
}

/** Who an obstacle is, with its bounds. */
export interface Identity extends Box {
  /** `null` for voxels. */
  readonly entity: Entity | null;
  readonly kind: Kind;
}

/** One convex thing, as a character of one size meets it. */
export interface Obstacle extends Identity {
  readonly size: Size;
  /** The plane with the widest gap, for feet that are there. */
  separation(feet: Vec3): Separation;
  /** The gap at the plane with this normal. */
  gapAlong(feet: Vec3, normal: Vec3): number;
}

export interface Hit {
  /** How much of the move comes before the hit, from 0 to 1. */
  readonly share: number;
  readonly normal: Vec3;
  readonly obstacle: Obstacle;
}

/** Whether it never gives way. Dynamic bodies and other characters do, so they neither push a character nor bury one. */
export const isHard = ({ kind }: Obstacle): boolean => kind === 'fixed' || kind === 'kinematic';

/** The length of a vector as seen from above. */
export const flatLength = (vector: Vec3): number => Math.sqrt(vector[0] * vector[0] + vector[2] * vector[2]);

/** Whether a move keeps out of an obstacle's bounds. */
function missesBounds({ min, max, size }: Obstacle, from: Vec3, by: Vec3): boolean {
  const reach = size.radius - GRAZE;
  return (
    from[1] + Math.min(by[1], 0) >= max[1] - GRAZE ||
    from[1] + Math.max(by[1], 0) + size.height <= min[1] + GRAZE ||
    from[0] + Math.min(by[0], 0) - reach >= max[0] ||
    from[0] + Math.max(by[0], 0) + reach <= min[0] ||
    from[2] + Math.min(by[2], 0) - reach >= max[2] ||
    from[2] + Math.max(by[2], 0) + reach <= min[2]
  );
}

/**
 * Where a straight move first meets an obstacle. It advances to one separating plane after another, so it cannot pass
 * through, however long the move is. From inside, a move is stopped only if it leads deeper.
 */
export function sweep(obstacle: Obstacle, from: Vec3, by: Vec3): Hit | undefined {
  if (missesBounds(obstacle, from, by)) return undefined;
  let share = 0;
  for (let advances = 0; ; advances++) {
    const { gap, normal } = obstacle.separation(add(from, by, share));
    const closing = -dot(by, normal);
    if (closing < 1e-12 || gap - closing * (1 - share) >= -GRAZE) return undefined;
    if (gap <= ARRIVED || advances === MOST_ADVANCES) return { share, normal, obstacle };
    share += gap / closing;
  }
}

/** How a character with its feet there is inside an obstacle, if it is by more than `depth`. */
export function overlapOf(obstacle: Obstacle, feet: Vec3, depth = SLACK): Separation | undefined {
  if (missesBounds(obstacle, feet, ZERO)) return undefined;
  const separation = obstacle.separation(feet);
  return separation.gap < -depth ? separation : undefined;
}

/** The height at which feet that came down from far above this spot would rest on an obstacle. */
export function topOf(obstacle: Obstacle, [x, , z]: Vec3): number | undefined {
  const top = obstacle.max[1];
  const drop = top - obstacle.min[1] + obstacle.size.height;
  const hit = sweep(obstacle, [x, top, z], [0, -drop, 0]);
  return hit && top - drop * hit.share;
}
