/** How steering, jumping, gravity, liquids and ladders change a character's velocity. */
import { TICK, type Vec3, ZERO, clamp } from '@gable/core';
import { gripAt } from './footing.ts';
import { FLOATING_DEPTH, type Medium, SWIMMING_DEPTH } from './medium.ts';
import type { State, Turn } from './turn.ts';

/** Cells a second, on each axis. */
export const FASTEST = 400;
/** The highest jump under the strongest gravity starts a little slower than this. */
const FASTEST_TAKE_OFF = 3000;
/** The share of the way from its upward speed to the wanted one that a swimmer goes in a tick. */
const SWIM_GRIP = 0.15;
/** Near the surface a swimmer rises at this many cells a second for each cell that is left, and so comes to rest. */
const SURFACING = 8;
/** The shares of its speed and of `climbSpeed` at which a character goes sideways on a ladder, and slides down one. */
const LADDER_PACE = 0.5;

/** Sets the speed that it has from a platform. It is rounded, so that a steady ride is no change in every tick. */
export function setDrift(state: State, drift: Vec3): void {
  state.driftX = rounded(drift[0]);
  state.driftY = rounded(drift[1]);
  state.driftZ = rounded(drift[2]);
}

/** Adding 0 turns -0 into 0, as a save would. */
export const rounded = (speed: number): number => Math.round(clamp(speed, -FASTEST, FASTEST) * 1e4) / 1e4 + 0;

/** Makes the speed that it has from a platform a part of its own, which it then loses as it would any other. */
export function absorbDrift(state: State): void {
  state.vx += state.driftX;
  state.vz += state.driftZ;
  setDrift(state, ZERO);
}

/** Takes its sideways velocity towards the one that it is steered at. */
export function accelerate({ ctx, state, tuning }: Turn, feet: Vec3, { depth, ladder }: Medium): void {
  if (state.reeling > 0) {
    reel(state);
    return;
  }
  const wetness = Math.min(depth / (tuning.height * SWIMMING_DEPTH), 1);
  const hangs = ladder && !state.grounded && !state.rising;
  const topSpeed = state.sprintHeld ? tuning.speed * tuning.sprintPace : tuning.speed;
  const speed = topSpeed * (1 - wetness * (1 - tuning.swimPace)) * (hangs ? LADDER_PACE : 1);
  const control = state.grounded ? gripAt(ctx.grid, feet, tuning.radius) : tuning.airControl;
  // The state may come from a map, which can hold any numbers.
  const wantedX = clamp(state.steerX, -1, 1) * speed;
  const wantedZ = clamp(state.steerZ, -1, 1) * speed;
  const dx = wantedX - state.vx;
  const dz = wantedZ - state.vz;
  const gap = Math.sqrt(dx * dx + dz * dz);
  // Someone who cannot steer in the air can still swim and climb.
  const most = tuning.acceleration * (state.swimming || hangs ? Math.max(control, 0.5) : control) * TICK;
  // A steep slope under strong gravity adds speed without end.
  state.vx = clamp(gap <= most ? wantedX : state.vx + (dx * most) / gap, -FASTEST, FASTEST);
  state.vz = clamp(gap <= most ? wantedZ : state.vz + (dz * most) / gap, -FASTEST, FASTEST);
}

/** Lets a knock fade evenly. Each tick has the speed of its middle, so that the distance is exact. */
function reel(state: State): void {
  const left = Math.max(state.reeling - 1, 0);
  const share = Math.max(left - 0.5, 0) / Math.max(state.reeling - 0.5, 0.5);
  state.vx = clamp(state.vx * share, -FASTEST, FASTEST) + 0;
  state.vz = clamp(state.vz * share, -FASTEST, FASTEST) + 0;
  state.reeling = left;
}

/** Returns whether a jump starts in this tick. */
export function jump({ state, tuning, gravity }: Turn): boolean {
  const fromGround = state.grounded === 1 || state.coyote > 0;
  // In a liquid the button swims, and a press is not kept for a jump out of it.
  if (state.swimming) state.buffered = 0;
  const jumps = state.buffered > 0 && (fromGround || state.airJumpsUsed < tuning.airJumps);
  if (!jumps) {
    state.buffered = Math.max(0, state.buffered - 1);
    state.coyote = Math.max(0, state.coyote - 1);
    return false;
  }
  if (!fromGround) {
    state.airJumpsUsed++;
    // A jump in the air keeps only what is left of a lift's speed.
    state.driftY = Math.max(0, Math.min(state.driftY, state.vy));
  }
  state.buffered = 0;
  state.coyote = 0;
  state.vy = Math.sqrt(2 * Math.max(gravity, 0) * tuning.jumpHeight) + state.driftY;
  state.rising = 1;
  state.grounded = 0;
  return true;
}

/** Sets its upward speed, and returns this tick's travel upwards. */
export function riseOf(turn: Turn, medium: Medium): number {
  const { state, tuning } = turn;
  const rise = state.swimming ? swim(turn, medium) : fall(turn);
  const least = leastUpwardSpeed(turn, medium);
  if (state.vy >= least) return rise;
  state.vy = least;
  state.rising = 0;
  state.airJumpsUsed = Math.min(state.airJumpsUsed, Math.max(tuning.airJumps - 1, 0));
  absorbDrift(state);
  return least * TICK;
}

/** A ladder or a bank holds a character up, or takes it up. */
function leastUpwardSpeed({ state, tuning }: Turn, { ladder }: Medium): number {
  if (state.hauling) return tuning.riseSpeed;
  if (!ladder) return -Infinity;
  return state.climbing || state.jumpHeld ? tuning.climbSpeed : -tuning.climbSpeed * LADDER_PACE;
}

/** Lets gravity act. A jump whose button is up meets more of it. */
function fall({ state, tuning: { jumpHeight, tapJumpHeight, fallSpeed }, gravity }: Turn): number {
  if (state.vy <= state.driftY) state.rising = 0;
  const released = state.rising && !state.jumpHeld;
  const cut = released ? clamp(jumpHeight / Math.max(tapJumpHeight, 0.01), 1, 20) : 1;
  const before = clamp(state.vy, -FASTEST, FASTEST_TAKE_OFF);
  state.vy = clamp(before - gravity * cut * TICK, -fallSpeed, FASTEST);
  return ((before + state.vy) / 2) * TICK;
}

/** It sinks slowly or, with the button held, rises until its head is out. */
function swim({ state, tuning }: Turn, { depth }: Medium): number {
  const surfacing = (depth - tuning.height * FLOATING_DEPTH) * SURFACING;
  const wanted = state.jumpHeld ? Math.min(tuning.riseSpeed, surfacing) : -tuning.sinkSpeed;
  state.vy = rounded(state.vy + (wanted - state.vy) * SWIM_GRIP);
  state.rising = 0;
  state.airJumpsUsed = 0;
  absorbDrift(state);
  return state.vy * TICK;
}
