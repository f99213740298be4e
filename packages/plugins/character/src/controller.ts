import { Body, type Entity, TICK, TICK_RATE, type Vec3, ZERO, add, clamp, length, rotate } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type { Character, Tuning } from './contract.ts';
import { SLACK, type Surface, Surroundings } from './surroundings.ts';
import { type Walker, ankleOf, walk } from './walk.ts';

export type State = typeof Character.defaults;
type Context = Pick<WorkerContext, 'physics' | 'store'>;

/** A body that went further than this in a tick was teleported, and takes nobody with it. */
const FARTHEST_RIDE = 4;
/** How far sideways a character that is inside something may be moved, in radii, before it is raised instead. */
const FARTHEST_SHOVE = 1.2;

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
  accelerate(state, tuning);
  const jumped = jump(state, tuning, gravity);
  const fall = fallOf(state, tuning, gravity);
  const by: Vec3 = [state.vx * TICK + carried[0], 0, state.vz * TICK + carried[2]];
  const travel = add(by, [0, Math.abs(fall) + Math.abs(carried[1]), 0]);

  let feet = start;
  let around = surroundingsOf(ctx, entity, tuning, feet, travel);
  if (carried[1] > 0) feet = [feet[0], around.rise(feet, feet[1] + carried[1]), feet[2]];
  for (let top = around.buriedTo(feet), tries = 0; top !== undefined; top = around.buriedTo(feet)) {
    const aside = around.pushOut(feet, SLACK);
    const shallow = length(add(aside, feet, -1)) < Math.min(top - feet[1], tuning.radius * FARTHEST_SHOVE);
    feet = shallow && around.buriedTo(aside) === undefined ? aside : [feet[0], top, feet[2]];
    around = surroundingsOf(ctx, entity, tuning, feet, travel);
    // Deep in rock it comes up over several ticks.
    if (++tries === 32) return { feet, jumped };
  }

  const walker: Walker = { entity, tuning, physics, around };
  const wasGrounded = state.grounded === 1;
  const settle = (from: Vec3): { feet: Vec3; floor?: Surface | undefined } => {
    const [x, y, z] = from;
    const reach = fall > 0 ? 0 : wasGrounded ? Math.max(tuning.snapDistance, -fall) - Math.min(carried[1], 0) : -fall;
    const floor = around.floor(x, z, y + ankleOf(tuning), y - reach);
    if (fall > 0) return { feet: [x, Math.max(around.rise(from, y + fall), floor?.height ?? y), z] };
    return { feet: [x, floor?.height ?? y + fall, z], floor };
  };
  const walked = walk(walker, feet, by, wasGrounded);
  let end = settle(walked);
  if (around.buriedTo(end.feet) !== undefined) end = settle(feet);
  if (fall > 0 && end.feet[1] < feet[1] + fall - SLACK) state.vy = 0;
  const paceOn = (axis: 0 | 2) => Math.round(((end.feet[axis] - feet[axis] - carried[axis]) / TICK) * 1e4) / 1e4 + 0;
  [state.paceX, state.paceZ] = [paceOn(0), paceOn(2)];
  land(ctx, state, tuning, end.feet, end.floor, gravity);
  return { feet: end.feet, jumped };
}

function rideOf(ctx: Context, state: State, feet: Vec3): Vec3 {
  if (!ctx.store(Body).has(state.ground)) return ZERO;
  const spot = rotate([state.groundX, state.groundY, state.groundZ], ctx.physics.rotationOf(state.ground));
  const moved = add(add(ctx.physics.positionOf(state.ground), spot), feet, -1);
  return length(moved) > FARTHEST_RIDE || length(moved) < 1e-9 ? ZERO : moved;
}

function accelerate(state: State, { speed, acceleration, airControl }: Tuning): void {
  const [dx, dz] = [state.steerX * speed - state.vx, state.steerZ * speed - state.vz];
  const gap = Math.sqrt(dx * dx + dz * dz);
  const most = acceleration * (state.grounded ? 1 : airControl) * TICK;
  state.vx = gap <= most ? state.steerX * speed : state.vx + (dx * most) / gap;
  state.vz = gap <= most ? state.steerZ * speed : state.vz + (dz * most) / gap;
}

function jump(state: State, tuning: Tuning, gravity: number): boolean {
  const fromGround = state.grounded === 1 || state.coyote > 0;
  const jumps = state.buffered > 0 && (fromGround || state.airJumpsUsed < tuning.airJumps);
  state.buffered = jumps ? 0 : Math.max(0, state.buffered - 1);
  state.coyote = jumps ? 0 : Math.max(0, state.coyote - 1);
  if (!jumps) return false;
  if (!fromGround) state.airJumpsUsed++;
  state.vy = Math.sqrt(2 * Math.max(gravity, 0) * tuning.jumpHeight);
  state.rising = 1;
  state.grounded = 0;
  return true;
}

/** Lets gravity act, and returns this tick's travel upwards. A jump whose button is up meets more of it. */
function fallOf(state: State, { jumpHeight, tapJumpHeight, fallSpeed }: Tuning, gravity: number): number {
  if (state.vy <= 0) state.rising = 0;
  const cut = state.rising && !state.jumpHeld ? clamp(jumpHeight / Math.max(tapJumpHeight, 0.01), 1, 20) : 1;
  const before = state.vy;
  state.vy = clamp(before - gravity * cut * TICK, -fallSpeed, 400);
  return ((before + state.vy) / 2) * TICK;
}

function land(
  ctx: Context,
  state: State,
  tuning: Tuning,
  feet: Vec3,
  floor: Surface | undefined,
  gravity: number,
): void {
  const stands = floor !== undefined && floor.normal[1] >= Math.cos((tuning.maxSlope * Math.PI) / 180) - 1e-3;
  const ground =
    stands && floor.entity !== null && ctx.store(Body).get(floor.entity)!.spec.kind !== 'fixed' ? floor.entity : 0;
  state.grounded = +stands;
  state.ground = ground;
  [state.groundX, state.groundY, state.groundZ] = ZERO;
  if (ground) {
    const [x, y, z, w] = ctx.physics.rotationOf(ground);
    [state.groundX, state.groundY, state.groundZ] = rotate(add(feet, ctx.physics.positionOf(ground), -1), [
      -x,
      -y,
      -z,
      w,
    ]);
  }
  if (stands) {
    state.vy = state.airJumpsUsed = 0;
    state.coyote = Math.round(tuning.coyoteTime * TICK_RATE) + 1;
  } else if (floor) {
    // Too steep: it is sent downhill faster than it can steer against.
    const downhill =
      Math.max(0, tuning.speed / 2 - state.vx * floor.normal[0] - state.vz * floor.normal[2]) + gravity * TICK;
    state.vx += floor.normal[0] * downhill;
    state.vz += floor.normal[2] * downhill;
  }
}
