import { Body, type Entity, TICK, TICK_RATE, type Vec3, ZERO, add, clamp, length, rotate, unrotate } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type { Character, Tuning } from './contract.ts';
import { isPastEdge } from './edge.ts';
import { gripAt, reboundAt } from './footing.ts';
import { SLACK, type Surface, Surroundings } from './surroundings.ts';
import { type Walker, ankleOf, walk } from './walk.ts';

export type State = typeof Character.defaults;
type Context = Pick<WorkerContext, 'physics' | 'store' | 'grid'>;

/** Where a move ends, and the surface that the feet are then on. */
interface Ending {
  readonly feet: Vec3;
  readonly floor?: Surface | undefined;
}

/** Cells a second, on each axis. */
export const FASTEST = 400;
/** The highest jump under the strongest gravity starts a little slower than this. */
const FASTEST_TAKE_OFF = 3000;
/** A body that went further than this in a tick was teleported, and takes nobody with it. */
const FARTHEST_RIDE = 4;
/** How far sideways a character that is inside something may be moved, in radii, before it is raised instead. */
const FARTHEST_SHOVE = 1.2;
/** A character deep in rock is raised this many times a tick, and so comes up over several ticks. */
const MOST_RAISES = 32;

export function surroundingsOf(
  ctx: Context,
  entity: Entity,
  tuning: Tuning,
  feet: Vec3,
  travel: Vec3 = ZERO,
): Surroundings {
  const reach = tuning.radius * (1 + FARTHEST_SHOVE) + Math.abs(travel[0]) + Math.abs(travel[2]);
  const below = Math.abs(travel[1]) + tuning.snapDistance + 0.1;
  const above = Math.abs(travel[1]) + tuning.height + tuning.stepHeight + 0.1;
  return new Surroundings(ctx, entity, tuning, {
    min: add(feet, [-reach, -below, -reach]),
    max: add(feet, [reach, above, reach]),
  });
}

/** One tick of one character. It changes `state`, and returns where the feet end up. */
export function advance(
  ctx: Context,
  entity: Entity,
  state: State,
  tuning: Tuning,
  start: Vec3,
  gravity: number,
): { feet: Vec3; jumped: boolean } {
  const { physics } = ctx;
  const carried = tuning.ride ? rideOf(ctx, state, start) : ZERO;
  accelerate(state, tuning, state.grounded ? gripAt(ctx.grid, start, tuning.radius) : tuning.airControl);
  const jumped = jump(state, tuning, gravity);
  const fall = fallOf(state, tuning, gravity);
  const by: Vec3 = [state.vx * TICK + carried[0], 0, state.vz * TICK + carried[2]];
  const travel = add(by, [0, Math.abs(fall) + Math.abs(carried[1]), 0]);

  let feet = start;
  let around = surroundingsOf(ctx, entity, tuning, feet, travel);
  if (carried[1] > 0) feet = [feet[0], around.rise(feet, feet[1] + carried[1]), feet[2]];
  for (let raises = 1; ; raises++) {
    const top = around.buriedTo(feet);
    if (top === undefined) break;
    feet = wayOut(around, feet, top, tuning);
    if (raises === MOST_RAISES || isPastEdge(feet)) return { feet, jumped };
    around = surroundingsOf(ctx, entity, tuning, feet, travel);
  }

  const walker: Walker = { entity, tuning, physics, around };
  const wasGrounded = state.grounded === 1;
  // On the ground it follows a drop, and a floor that is sinking under it.
  const drop = wasGrounded ? Math.max(tuning.snapDistance, -fall) - Math.min(carried[1], 0) : -fall;
  let end = settle(walker, walk(walker, feet, by, wasGrounded), fall, drop);
  if (around.buriedTo(end.feet) !== undefined) end = settle(walker, feet, fall, drop);

  const bumpedHead = fall > 0 && end.feet[1] < feet[1] + fall - SLACK;
  if (bumpedHead) state.vy = 0;
  state.paceX = paceOf(end.feet[0] - feet[0] - carried[0]);
  state.paceZ = paceOf(end.feet[2] - feet[2] - carried[2]);
  land(ctx, state, tuning, end, gravity);
  return { feet: end.feet, jumped };
}

/** Where feet go that are inside something whose top is at `top`: aside if that is nearer, and otherwise up. */
function wayOut(around: Surroundings, feet: Vec3, top: number, { radius }: Tuning): Vec3 {
  const aside = around.pushOut(feet, SLACK);
  const shallow = length(add(aside, feet, -1)) < Math.min(top - feet[1], radius * FARTHEST_SHOVE);
  return shallow && around.buriedTo(aside) === undefined ? aside : [feet[0], top, feet[2]];
}

/** Moves the feet up by `fall` or, if that is not positive, down onto a floor within `drop`. */
function settle({ around, tuning }: Walker, from: Vec3, fall: number, drop: number): Ending {
  const [x, y, z] = from;
  const ankle = y + ankleOf(tuning);
  if (fall > 0) {
    const lowest = around.floor(x, z, ankle, y)?.height ?? y;
    return { feet: [x, Math.max(around.rise(from, y + fall), lowest), z] };
  }
  const floor = around.floor(x, z, ankle, y - drop);
  return { feet: [x, floor?.height ?? y + fall, z], floor };
}

/** A tick's travel as a speed. It is rounded, so that a steady walk does not count as a change in every tick. */
function paceOf(travel: number): number {
  const pace = Math.round((travel / TICK) * 1e4) / 1e4;
  // A save would turn -0 into 0.
  return pace === 0 ? 0 : pace;
}

/** How far the body that it stands on has carried it since the last tick. */
function rideOf(ctx: Context, state: State, feet: Vec3): Vec3 {
  if (!ctx.store(Body).has(state.ground)) return ZERO;
  const spot = rotate([state.groundX, state.groundY, state.groundZ], ctx.physics.rotationOf(state.ground));
  const moved = add(add(ctx.physics.positionOf(state.ground), spot), feet, -1);
  const distance = length(moved);
  return distance >= 1e-9 && distance <= FARTHEST_RIDE ? moved : ZERO;
}

/** `control` is the share of its acceleration that it has where it is. */
function accelerate(state: State, { speed, acceleration }: Tuning, control: number): void {
  // The state may come from a map, which can hold any numbers.
  const wantedX = clamp(state.steerX, -1, 1) * speed;
  const wantedZ = clamp(state.steerZ, -1, 1) * speed;
  const dx = wantedX - state.vx;
  const dz = wantedZ - state.vz;
  const gap = Math.sqrt(dx * dx + dz * dz);
  const most = acceleration * control * TICK;
  // A steep slope under strong gravity adds speed without end.
  state.vx = clamp(gap <= most ? wantedX : state.vx + (dx * most) / gap, -FASTEST, FASTEST);
  state.vz = clamp(gap <= most ? wantedZ : state.vz + (dz * most) / gap, -FASTEST, FASTEST);
}

/** Returns whether a jump starts in this tick. */
function jump(state: State, tuning: Tuning, gravity: number): boolean {
  const fromGround = state.grounded === 1 || state.coyote > 0;
  const jumps = state.buffered > 0 && (fromGround || state.airJumpsUsed < tuning.airJumps);
  if (!jumps) {
    state.buffered = Math.max(0, state.buffered - 1);
    state.coyote = Math.max(0, state.coyote - 1);
    return false;
  }
  if (!fromGround) state.airJumpsUsed++;
  state.buffered = 0;
  state.coyote = 0;
  state.vy = Math.sqrt(2 * Math.max(gravity, 0) * tuning.jumpHeight);
  state.rising = 1;
  state.grounded = 0;
  return true;
}

/** Lets gravity act, and returns this tick's travel upwards. A jump whose button is up meets more of it. */
function fallOf(state: State, { jumpHeight, tapJumpHeight, fallSpeed }: Tuning, gravity: number): number {
  if (state.vy <= 0) state.rising = 0;
  const released = state.rising && !state.jumpHeld;
  const cut = released ? clamp(jumpHeight / Math.max(tapJumpHeight, 0.01), 1, 20) : 1;
  const before = clamp(state.vy, -FASTEST, FASTEST_TAKE_OFF);
  state.vy = clamp(before - gravity * cut * TICK, -fallSpeed, FASTEST);
  return ((before + state.vy) / 2) * TICK;
}

function land(ctx: Context, state: State, tuning: Tuning, { feet, floor }: Ending, gravity: number): void {
  const stands = floor !== undefined && floor.normal[1] >= Math.cos((tuning.maxSlope * Math.PI) / 180) - 1e-3;
  const arrives = stands && state.grounded === 0;
  state.grounded = stands ? 1 : 0;
  noteGround(ctx, state, feet, stands ? floor.entity : null);
  if (stands) {
    state.vy = arrives && floor.entity === null ? reboundAt(ctx.grid, feet, tuning.radius, -state.vy) : 0;
    state.airJumpsUsed = 0;
    state.coyote = Math.round(tuning.coyoteTime * TICK_RATE) + 1;
  } else if (floor) {
    // Too steep: it is sent downhill faster than it can steer against.
    const [nx, , nz] = floor.normal;
    const downhill = Math.max(0, tuning.speed / 2 - state.vx * nx - state.vz * nz) + gravity * TICK;
    state.vx += nx * downhill;
    state.vz += nz * downhill;
  }
}

/** Remembers where it stands on a body that can move, for `rideOf` in the next tick. */
function noteGround({ physics, store }: Context, state: State, feet: Vec3, body: Entity | null): void {
  const moves = body !== null && store(Body).get(body)!.spec.kind !== 'fixed';
  const spot = moves ? unrotate(add(feet, physics.positionOf(body), -1), physics.rotationOf(body)) : ZERO;
  state.ground = moves ? body : 0;
  state.groundX = spot[0];
  state.groundY = spot[1];
  state.groundZ = spot[2];
}
