/** The upward or downward part of a character's move, and what meeting a floor or a ceiling does to it. */
import { TICK, TICK_RATE, type Vec3, add, length } from '@gable/core';
import { SLACK, flatLength } from './collision/obstacle.ts';
import type { Floor, Surroundings } from './collision/surroundings.ts';
import { reboundAt } from './footing.ts';
import { noteGround } from './ride.ts';
import { absorbDrift, setDrift } from './speeds.ts';
import type { Turn } from './turn.ts';

/** Where a move ends, and the surface that the feet are then on. */
export interface Ending {
  readonly feet: Vec3;
  readonly floor?: Floor | undefined;
}

/** Moves the feet up by `rise` or, if that is not positive, down. On the ground they follow a drop. */
export function settle({ state, tuning }: Turn, around: Surroundings, from: Vec3, rise: number): Ending {
  if (rise > 0) {
    const feet = ascend(around, from, rise);
    const bumpedHead = feet[1] < from[1] + rise - SLACK;
    if (bumpedHead) state.vy = Math.min(state.vy, 0);
    return { feet };
  }
  const floor = around.floor(from, state.grounded ? Math.max(tuning.snapDistance, -rise) : -rise);
  return { feet: [from[0], floor?.height ?? from[1] + rise, from[2]], floor };
}

/** A wall that leans over by less than 45 degrees turns a jump aside, and anything flatter stops it. */
function ascend(around: Surroundings, from: Vec3, rise: number): Vec3 {
  const hit = around.firstHit(from, [0, rise, 0]);
  if (!hit) return add(from, [0, rise, 0]);
  const [nx, ny, nz] = hit.normal;
  const flat = flatLength(hit.normal);
  if (flat <= -ny) return add(from, [0, rise, 0], hit.share);
  const aside = (rise * (1 - hit.share) * -ny) / (flat * flat);
  return around.raise(around.slide(from, [nx * aside, 0, nz * aside]).to, rise);
}

/** Notes what the character stands on, after its own move from `start`. */
export function land(turn: Turn, start: Vec3, { feet, floor }: Ending): void {
  const { state } = turn;
  const stood = state.grounded === 1;
  state.grounded = floor?.walkable ? 1 : 0;
  noteGround(turn, feet, floor?.walkable ? floor.obstacle : undefined);
  if (floor?.walkable) stand(turn, feet, floor, stood);
  else if (floor) slip(turn, floor, length(add(feet, start, -1)) < SLACK);
  // It has walked off a lift. A swimmer or a climber who leaves the ground has no such speed.
  else if (stood) state.vy += state.driftY;
}

function stand(turn: Turn, feet: Vec3, { obstacle }: Floor, stood: boolean): void {
  const { ctx, state, tuning } = turn;
  const landsOnVoxels = !stood && obstacle.entity === null;
  state.vy = landsOnVoxels ? reboundAt(ctx.grid, feet, tuning.radius, -state.vy) : 0;
  restoreJumps(turn);
  if (stood) return;
  // A body that moves gives it a new speed in the next tick. It keeps its old one until then, so as not to slip.
  if (obstacle.kind === 'fixed') absorbDrift(state);
  else setDrift(state, [state.driftX, 0, state.driftZ]);
}

/** On a slope that is too steep, it is sent downhill faster than it can steer against. */
function slip(turn: Turn, { normal: [nx, , nz] }: Floor, isWedged: boolean): void {
  const { state, tuning, gravity } = turn;
  absorbDrift(state);
  const downhill = Math.max(0, tuning.speed / 2 - state.vx * nx - state.vz * nz) + gravity * TICK;
  state.vx += nx * downhill;
  state.vz += nz * downhill;
  // Between such a slope and a wall it never lands, and could not get out without a jump.
  if (isWedged) restoreJumps(turn);
}

function restoreJumps({ state, tuning }: Turn): void {
  state.airJumpsUsed = 0;
  state.coyote = Math.round(tuning.coyoteTime * TICK_RATE) + 1;
}
