/** The way out of one body that presses on a character. It never leads through anything else. */
import { type Vec3, add } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { type Obstacle, SLACK, flatLength, topOf } from './collision/obstacle.ts';
import type { Surroundings } from './collision/surroundings.ts';
import { ankleOf, walk } from './walk.ts';

/** A body that has come into a character, or through it. */
export interface Press {
  readonly obstacle: Obstacle;
  /** The way that it pushes. */
  readonly normal: Vec3;
  /** The gap along the normal that is wanted. It is 0, or negative for a character that is only eased out. */
  readonly goal: number;
  /** The furthest that it may move the character. */
  readonly reach: number;
  /** How far above the feet its top may be, for the character to get onto it where there is no other way. */
  readonly highest: number;
}

/** A surface that faces further down than this pushes down before it pushes aside. */
const CEILING = -0.7;
const MOST_TRIES = 5;
/** A push along a wall is asked for with a longer move than it makes, but never more than this many times `reach`. */
const LONGEST_TRY = 4;

/** Where the feet go, or nothing if there is no room. `around` must not hold the body itself. */
export function giveWay(grid: ReadonlyGrid, around: Surroundings, press: Press, feet: Vec3): Vec3 | undefined {
  if (depthOf(press, feet) <= 0) return feet;
  const underfoot = onTop(around, press, feet, Math.min(ankleOf(around.tuning), press.highest));
  if (underfoot) return underfoot;

  const uprightFirst = around.isWalkable(press.normal) || press.normal[1] < CEILING;
  let at = uprightFirst ? upOrDown(around, press, feet) : feet;
  at = aside(grid, around, press, at);
  if (!uprightFirst) at = upOrDown(around, press, at);
  const escaped = depthOf(press, at) < SLACK / 2 && flatLength(add(at, feet, -1)) <= press.reach;
  return escaped ? at : onTop(around, press, feet, press.highest);
}

const depthOf = ({ obstacle, normal, goal }: Press, feet: Vec3) => goal - obstacle.gapAlong(feet, normal);

function upOrDown(around: Surroundings, press: Press, feet: Vec3): Vec3 {
  const depth = depthOf(press, feet);
  const [, upward] = press.normal;
  return depth > 0 && depth <= Math.abs(upward) * press.reach ? around.raise(feet, depth / upward) : feet;
}

/** Along a wall, only a part of each move counts. So the next try is longer by as much as the last fell short. */
function aside(grid: ReadonlyGrid, around: Surroundings, press: Press, feet: Vec3): Vec3 {
  const [nx, , nz] = press.normal;
  const flat = flatLength(press.normal);
  let at = feet;
  let depth = depthOf(press, at);
  let gainPerCell = flat;
  for (let tries = 0; tries < MOST_TRIES && depth > SLACK / 100; tries++) {
    if (depth > gainPerCell * press.reach * LONGEST_TRY) break;
    const distance = depth / gainPerCell;
    const by: Vec3 = [(nx / flat) * distance, 0, (nz / flat) * distance];
    const stepLeft = around.tuning.stepHeight - (at[1] - feet[1]);
    at = walk({ grid, around, feet: at, by }, stepLeft).to;
    const left = depthOf(press, at);
    gainPerCell = Math.max((depth - left) / distance, 0);
    depth = left;
  }
  return at;
}

function onTop(around: Surroundings, { obstacle }: Press, feet: Vec3, highest: number): Vec3 | undefined {
  const rise = (topOf(obstacle, feet) ?? -Infinity) - feet[1];
  if (rise <= 0 || rise > highest + SLACK) return undefined;
  return around.firstHit(feet, [0, rise, 0]) ? undefined : add(feet, [0, rise, 0]);
}
