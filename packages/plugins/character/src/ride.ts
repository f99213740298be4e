/** Standing on a body that moves. */
import { Body, type Entity, TICK, type Vec3, ZERO, add, length, rotate, scale, unrotate } from '@gable/core';
import { type Obstacle, flatLength } from './collision/obstacle.ts';
import { Character } from './contract.ts';
import { FARTHEST_RIDE } from './movers.ts';
import { setDrift } from './speeds.ts';
import { type Turn, lookAround } from './turn.ts';

/** Cells a second. Up to this speed, a dynamic body carries a character as surely as any other does. */
const SURE_FOOTED = 8;
/** Cells a second, each second. A dynamic body that speeds up faster than this slips from under the feet. */
const TRACTION = 60;

/** Takes the feet along with the body that they stand on, as far as there is room. It notes the speed for a jump. */
export function ride(turn: Turn, feet: Vec3): Vec3 {
  const { ctx, state, tuning, movers } = turn;
  const lastSpeed = flatLength([state.driftX, 0, state.driftZ]);
  if (state.grounded) setDrift(state, ZERO);
  const travel = tuning.ride ? groundTravel(turn, feet) : undefined;
  if (!travel) return feet;
  const isLoose = ctx.store(Body).get(state.ground)!.spec.kind === 'dynamic';
  const by = isLoose ? withinTraction(travel, lastSpeed) : travel;

  // What moves too is already where this tick takes it, or is about to be carried there. It would seem to be in the way.
  const passages = movers.near(feet, tuning);
  function standsStill({ entity, kind }: Obstacle): boolean {
    if (entity === null) return true;
    if (kind === 'character') return entity !== state.ground && ctx.store(Character).get(entity)!.ground === 0;
    if (kind === 'dynamic') return entity !== state.ground && length(ctx.physics.velocityOf(entity)) === 0;
    return entity !== state.ground && !passages?.has(entity);
  }
  const rise = Math.max(by[1], 0);
  const drop = Math.max(-by[1], 0);
  const around = lookAround(turn, feet, flatLength(by), drop, rise).only(standsStill);
  const raised = around.raise(feet, rise);
  const across = around.slide(raised, [by[0], 0, by[2]]).to;
  const end = around.raise(across, -drop);
  if (!movers.wasTeleported(state.ground)) setDrift(state, scale(add(end, feet, -1), 1 / TICK));
  return end;
}

/** How far the spot that it stands on has gone since the last tick, if it has moved. */
function groundTravel({ ctx, state }: Turn, feet: Vec3): Vec3 | undefined {
  if (!ctx.store(Body).has(state.ground)) return undefined;
  const spot = rotate([state.groundX, state.groundY, state.groundZ], ctx.physics.rotationOf(state.ground));
  const moved = add(add(ctx.physics.positionOf(state.ground), spot), feet, -1);
  const distance = length(moved);
  return distance >= 1e-8 && distance <= FARTHEST_RIDE ? moved : undefined;
}

/** A ball that is kicked from under a character can spin at any speed, and would otherwise fling it across the room. */
function withinTraction(travel: Vec3, lastSpeed: number): Vec3 {
  const most = Math.max(SURE_FOOTED, lastSpeed + TRACTION * TICK) * TICK;
  const wanted = flatLength(travel);
  if (wanted <= most) return travel;
  return [(travel[0] * most) / wanted, travel[1], (travel[2] * most) / wanted];
}

/** Remembers where it stands on a body that can move, for `ride` in the next tick. */
export function noteGround({ ctx: { physics }, state }: Turn, feet: Vec3, floor: Obstacle | undefined): void {
  const body: Entity | null = floor && floor.kind !== 'fixed' ? floor.entity : null;
  const spot = body === null ? ZERO : unrotate(add(feet, physics.positionOf(body), -1), physics.rotationOf(body));
  state.ground = body ?? 0;
  state.groundX = spot[0];
  state.groundY = spot[1];
  state.groundZ = spot[2];
}
