/**
 * How a character moves among others. Their bodies stay as solid as walls, and this only changes the move that it
 * tries. It keeps a little way from all who have the right of way over it, and backs off when they come nearer. They
 * therefore always have room to go on, and a crowd cannot wedge itself in a door.
 */
import { type Vec3, ZERO, add, sameVec, scale } from '@gable/core';
import { flatLength, isHard } from '../collision/obstacle.ts';
import type { Surroundings } from '../collision/surroundings.ts';
import { type Turn, lookAround } from '../turn.ts';
import { type Limit, nearestWithin } from './limits.ts';
import { NOWHERE, type Neighbour, type Way, neighboursOf, wayOf, yieldsTo } from './neighbours.ts';
import { standsGround, turnedAside } from './passing.ts';
import { compareTickets, leaveQueue, queueUp } from './tickets.ts';

/** In radii, how near it lets one with the right of way come before it backs off. */
export const PERSONAL_SPACE = 0.125;
/** In radii, how near it goes to such a one by itself. Between the two it stays put, which lets a crowd come to rest. */
const QUEUE_GAP = 0.2;
/** The share of the rest of a gap that it closes in a tick. */
const CLOSING = 0.5;
/** A move that the crowd has cut to this share of itself, and to this many cells, is not made at all. */
const CREEP_SHARE = 0.02;
const CREEP = 0.002;
/** It turns back where the cosine between its steering and the reverse of its velocity is above this. */
const TURNING_BACK = 0.1;
const WAVERING_TICKS = 30;
/** A move may ask for this much more than a wall allows, so that it still meets the wall and can climb a ladder on it. */
const TOUCH = 1e-4;
/** Cells below its step height. The crowd does not send it over a deeper drop than that. */
const SAFE_DROP = 0.5;

/** The move that it tries in place of `by`. It is no longer than that, or than its personal space. */
export function amongOthers(turn: Turn, around: Surroundings, feet: Vec3, by: Vec3): Vec3 {
  const { self, state, tuning } = turn;
  noteWavering(turn);
  const way = wayOf(state.steerX, state.steerZ);
  const stride = flatLength(by);
  const queueGap = tuning.radius * QUEUE_GAP;
  const neighbours = mindsOthers(turn, way) ? neighboursOf(turn, feet, queueGap + stride / CLOSING) : [];
  if (neighbours.length === 0) {
    leaveQueue(turn);
    return by;
  }

  const limits = wallsOf(around, feet, stride + tuning.radius * PERSONAL_SPACE);
  queueUp(turn, way, neighbours, limits.length > 0, queueGap);
  for (const neighbour of neighbours) {
    const byTicket = compareTickets(turn, neighbour);
    const givesWay =
      yieldsTo(self, way, neighbour, byTicket) && (byTicket > 0 || !standsGround(turn, feet, way, neighbour));
    const room = givesWay ? roomBehind(turn, neighbour) : roomUpTo(turn, neighbour);
    limits.push({ x: neighbour.x, z: neighbour.z, room });
  }

  // Where tickets are needed there is no room to step aside, and trying would only keep it from pressing on.
  const wanted = turn.standing.ticket === 0 ? turnedAside(turn, feet, by, way, neighbours) : by;
  const best = nearestWithin(limits, wanted[0], wanted[2]) ?? retreat(limits);
  if (sameVec(best, by)) return by;
  const size = flatLength(best);
  if (size < Math.min(stride * CREEP_SHARE, CREEP)) return ZERO;
  // Between a wall and someone who is passing, it would otherwise be swept along.
  const backsOff = best[0] * by[0] + best[2] * by[2] < 0;
  const longest = Math.max(backsOff ? 0 : stride, tuning.radius * PERSONAL_SPACE);
  const move = size > longest ? scale(best, longest / size) : best;
  return leadsOffEdge(turn, around, feet, move, by) ? ZERO : move;
}

function mindsOthers({ self, state, standing }: Turn, way: Way): boolean {
  if (self.yields === 'never' || state.reeling > 0 || standing.wavering > 0) return false;
  return way !== NOWHERE || self.yields === 'always';
}

/**
 * One that is steered at a point runs past it and turns back, again and again. If it kept its right of way, or gave
 * way to the next, it would stir the whole crowd that presses on that point.
 */
function noteWavering({ self, state, standing }: Turn): void {
  const { vx, vz, steerX, steerZ } = state;
  const against = -(vx * steerX + vz * steerZ);
  const turnsBack = against > 0 && against ** 2 > TURNING_BACK ** 2 * (vx * vx + vz * vz) * (steerX ** 2 + steerZ ** 2);
  standing.wavering = turnsBack && !self.isPlayer ? WAVERING_TICKS : Math.max(standing.wavering - 1, 0);
}

/** How far it may go towards one who has the right of way. */
function roomBehind({ tuning: { radius } }: Turn, { gap }: Neighbour): number {
  if (gap < radius * PERSONAL_SPACE) return Math.max(gap, 0) - radius * PERSONAL_SPACE;
  return Math.max(gap - radius * QUEUE_GAP, 0) * CLOSING;
}

/** How far it may go towards any other. Two who are deep inside each other can part in any direction. */
function roomUpTo({ tuning: { radius } }: Turn, { gap }: Neighbour): number {
  return gap < -radius / 2 ? Infinity : Math.max(gap, 0);
}

/** The limits that are set by what is within `sight`, and too high to step onto. */
function wallsOf({ obstacles, tuning }: Surroundings, feet: Vec3, sight: number): Limit[] {
  const walls: Limit[] = [];
  for (const obstacle of obstacles) {
    if (!isHard(obstacle) || obstacle.max[1] <= feet[1] + tuning.stepHeight + TOUCH) continue;
    const { gap, normal } = obstacle.separation(feet);
    if (normal[1] === 0 && gap < sight) walls.push({ x: -normal[0], z: -normal[2], room: Math.max(gap, 0) + TOUCH });
  }
  return walls;
}

/** Where it cannot make all the room that is asked of it, it makes what it can. */
function retreat(limits: readonly Limit[]): Vec3 {
  let awayX = 0;
  let awayZ = 0;
  for (const { x, z, room } of limits) {
    awayX += x * Math.min(room, 0);
    awayZ += z * Math.min(room, 0);
  }
  const lenient = limits.map(({ x, z, room }) => ({ x, z, room: Math.max(room, 0) }));
  return nearestWithin(lenient, awayX, awayZ) ?? ZERO;
}

/** Whether the crowd's move would take it over a drop that its own would not. */
function leadsOffEdge(turn: Turn, around: Surroundings, feet: Vec3, move: Vec3, own: Vec3): boolean {
  const { state, tuning } = turn;
  if (!state.grounded || around.floor(add(feet, move), tuning.snapDistance)) return false;
  const drop = Math.max(tuning.stepHeight, tuning.snapDistance) + SAFE_DROP;
  const below = lookAround(turn, feet, Math.max(flatLength(move), flatLength(own)), drop);
  return !below.floor(add(feet, move), drop) && below.floor(add(feet, own), drop) !== undefined;
}
