/** Getting round someone who is squarely in the way. From any other angle, a round body slides off by itself. */
import { type Vec3, ZERO } from '@gable/core';
import { flatLength, isHard, overlapOf } from '../collision/obstacle.ts';
import { type Turn, lookAround } from '../turn.ts';
import { type Neighbour, OPPOSITE, type Way, isWalking } from './neighbours.ts';

/** The sine of the widest angle at which a walker is aimed squarely at someone. */
const SQUARELY = 0.03;
/** The share of its move by which a walker is turned aside as it comes squarely up to someone. */
const NUDGE = 0.25;
/** The share of its move by which it steps aside for one who comes the other way. */
const SIDESTEP = 0.7;
/** A walker is still under way while it makes this share of its speed. It must be more than the nudge. */
const UNDER_WAY = 0.4;
/** The cosine of the widest angle at which someone is in the way. */
const IN_THE_WAY = 0.5;

/** How far to the right of the neighbour's middle a way leads, as the sine of an angle. */
const offsetOf = (wayX: number, wayZ: number, { x, z }: Neighbour) => x * wayZ - z * wayX;

/** 1 is the right, which wins a tie, and -1 the left. */
const sideOf = (offset: number) => (offset < -1e-9 ? -1 : 1);

/** A move with `right` cells added, across the line to the neighbour. */
const aside = (by: Vec3, { x, z }: Neighbour, right: number): Vec3 => [by[0] - z * right, 0, by[2] + x * right];

/** Whether each is steered straight at the other, as in a fight. */
function isDuel(way: Way, neighbour: Neighbour): boolean {
  const { x, z, wayX, wayZ } = neighbour;
  const areAimed =
    Math.abs(offsetOf(way.x, way.z, neighbour)) < SQUARELY && Math.abs(offsetOf(wayX, wayZ, neighbour)) < SQUARELY;
  return areAimed && way.x * x + way.z * z > 0 && wayX * x + wayZ * z < 0;
}

/** Neither of two in a fight backs off, so long as one could walk round the other. */
export function standsGround(turn: Turn, feet: Vec3, way: Way, neighbour: Neighbour): boolean {
  if (!isDuel(way, neighbour)) return false;
  return !isWalled(turn, feet, way, neighbour, 1) || !isWalled(turn, feet, way, neighbour, -1);
}

/** Whether each is steered past the other. Two who make for one place between them are not, and nor are two in a fight. */
function arePassing(way: Way, neighbour: Neighbour): boolean {
  const ours = offsetOf(way.x, way.z, neighbour);
  const theirs = -offsetOf(neighbour.wayX, neighbour.wayZ, neighbour);
  return ours * theirs > 0 && !isDuel(way, neighbour);
}

/**
 * The move that a walker tries in place of `by`. It is turned aside only while it is under way. So one that hunts the
 * other, and aims at it again, comes to rest there. One that only wants to get past is now off centre, and slides by.
 */
export function turnedAside(turn: Turn, feet: Vec3, by: Vec3, way: Way, neighbours: readonly Neighbour[]): Vec3 {
  const stride = flatLength(by);
  const blocker = blockerOf(way, neighbours);
  if (!blocker) return by;
  if (isWalking(blocker) && !blocker.other.isPlayer && arePassing(way, blocker)) {
    // Both measure from the same line, so that they choose opposite sides.
    const side = sideOf(offsetOf(way.x - blocker.wayX, way.z - blocker.wayZ, blocker));
    return aside(by, blocker, side * stride * SIDESTEP);
  }

  const offset = offsetOf(way.x, way.z, blocker);
  const isSquare = Math.abs(offset) < SQUARELY;
  if (isSquare && !isUnderWay(turn)) return by;

  const leaning = sideOf(offset);
  const mustCross =
    !isWalking(blocker) && isWalled(turn, feet, way, blocker, leaning) && !isWalled(turn, feet, way, blocker, -leaning);
  const side = mustCross ? -leaning : leaning;
  if (isSquare) return aside(by, blocker, side * stride * NUDGE);
  return mustCross ? aside(ZERO, blocker, side * stride) : by;
}

/** The nearest one ahead who stands still, or comes the other way. */
function blockerOf(way: Way, neighbours: readonly Neighbour[]): Neighbour | undefined {
  let nearest: Neighbour | undefined;
  for (const neighbour of neighbours) {
    const { x, z, gap, wayX, wayZ } = neighbour;
    if (way.x * x + way.z * z < IN_THE_WAY || gap >= (nearest?.gap ?? Infinity)) continue;
    if (!isWalking(neighbour) || way.x * wayX + way.z * wayZ < OPPOSITE) nearest = neighbour;
  }
  return nearest;
}

/** Whether it really moved in the last tick, or is setting off. */
function isUnderWay({ scene, self, state }: Turn): boolean {
  const speed = flatLength([state.vx, 0, state.vz]);
  const before = flatLength([scene.characters.vx[self.index]!, 0, scene.characters.vz[self.index]!]);
  return speed > before * 1.01 || flatLength([state.paceX, 0, state.paceZ]) > speed * UNDER_WAY;
}

/** Whether a wall leaves no room on one side of the blocker. 1 is the walker's right, and -1 its left. */
function isWalled(turn: Turn, feet: Vec3, way: Way, { other }: Neighbour, side: number): boolean {
  const { radius, stepHeight } = turn.tuning;
  const apart = (radius + other.half[0]) * side;
  const beside: Vec3 = [other.x - way.z * apart, feet[1], other.z + way.x * apart];
  return lookAround(turn, beside).obstacles.some(
    (obstacle) => isHard(obstacle) && obstacle.max[1] > feet[1] + stepHeight && overlapOf(obstacle, beside),
  );
}
