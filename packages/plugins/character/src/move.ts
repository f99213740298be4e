import { type Entity, type Vec3, physics, sameVec } from '@gable/core';
import type { Cast } from './cast.ts';
import { Character, type Crush, type Tuning, feetOf } from './contract.ts';
import { advance, standBy } from './controller.ts';
import type { Controls } from './controls.ts';
import { canStandUp, crouched } from './crouch.ts';
import { Standing, type StandingState, isSameStanding } from './crowd/standing.ts';
import { insideEdge, isPastEdge } from './edge.ts';
import { faceSteering } from './facing.ts';
import { Movers } from './movers.ts';
import type { Occupant } from './scene/occupant.ts';
import { sitsOut } from './sitting-out.ts';
import { StateRows } from './state-rows.ts';
import type { CharacterContext } from './tunings.ts';

/** The fields that are all 0 in a character at rest. */
const STILL = ['steerX', 'steerZ', 'vx', 'vy', 'vz', 'driftX', 'driftY', 'driftZ', 'crusher'] as const;
/** A character that is too small to get any lower still counts as crouching. */
const TALLEST_CROUCH = 0.99;

/**
 * Moves every character once a tick, and brings back those that leave the world.
 * `spawnOf` says where one comes back. Without an answer, it returns to where it was last put.
 * `crushed` is called for each character that has begun to be crushed, after all have moved.
 */
export function moveCharacters(
  ctx: CharacterContext,
  cast: Cast,
  controls: Controls,
  spawnOf: (entity: Entity) => Vec3 | undefined,
  crushed: (crush: Crush) => void,
): void {
  const characters = ctx.store(Character);
  const standings = ctx.store(Standing);
  const world = ctx.use(physics).options;
  const movers = new Movers(ctx);
  const { scene } = cast;
  const rows = new StateRows(characters);
  const crushes: Crush[] = [];

  function respawn(entity: Entity): void {
    const { homeX, homeY, homeZ } = characters.get(entity)!;
    controls.teleport(entity, insideEdge(spawnOf(entity) ?? [homeX, homeY, homeZ]));
    ctx.ports.moved.emit({ entity, how: 'respawned' });
  }

  function hasFallen(height: number, { respawn: comesBack, fallLimit }: Tuning): boolean {
    if (!comesBack || height >= -fallLimit) return false;
    return height < Math.min(ctx.grid.lowest, ctx.physics.lowestFixed()) - fallLimit;
  }

  /** Makes it crouch or stand, and gives it the body for that. Returns the tuning that it moves by. */
  function takePosture(self: Occupant, feet: Vec3): Tuning {
    const { entity, index } = self;
    const standing = cast.tunings.at(index);
    const wasLow = characters.stature[index]! < 1;
    const isLow =
      characters.crouchHeld[index] === 1 ||
      (wasLow && !canStandUp({ ctx, scene, entity, self, tuning: standing }, feet));
    const tuning = isLow ? crouched(standing) : standing;
    if (!cast.hasBodyFor(self, tuning)) cast.refit(entity, feet, tuning);
    const stature = isLow ? Math.min(tuning.height / standing.height, TALLEST_CROUCH) : 1;
    if (stature !== characters.stature[index]) characters.set(entity, { stature });
    return tuning;
  }

  /** Returns whether it has changed. */
  function remember(self: Occupant, standing: StandingState): boolean {
    if (isSameStanding(standing, self.standing)) return false;
    self.standing = standing;
    if (isSameStanding(standing, Standing.defaults)) standings.remove(self.entity);
    else standings.add(self.entity, standing);
    return true;
  }

  /** Returns whether anything has changed. */
  function move(self: Occupant, tuning: Tuning, from: Vec3, act = advance): boolean {
    const { entity, index } = self;
    const state = rows.read(index);
    const { grounded, crusher } = state;
    const gravity = -world.gravity[1] * tuning.gravityScale;
    if (!self.isPlayer && !state.facingHeld) faceSteering(state);
    const standing = { ...self.standing };
    const { feet, jumped } = act({ ctx, scene, entity, self, state, standing, tuning, movers, gravity }, from);
    const stateChanged = rows.write(index);
    const standingChanged = remember(self, standing);
    if (jumped) ctx.ports.moved.emit({ entity, how: 'jumped' });
    else if (state.grounded > grounded) ctx.ports.moved.emit({ entity, how: 'landed' });
    if (state.crusher !== 0 && crusher === 0) crushes.push({ entity, by: state.crusher });

    const centre: Vec3 = [feet[0], feet[1] + tuning.height / 2, feet[2]];
    if (hasFallen(feet[1], tuning) || isPastEdge(feet)) respawn(entity);
    else if (!sameVec(feetOf(centre, tuning.height), from)) ctx.physics.moveTo(entity, centre);
    else return stateChanged || standingChanged;
    return true;
  }

  /** After a turn that changed nothing: whether the next will not either, unless the scene hears of a change nearby. */
  function isAtRest({ state }: StateRows, tuning: Tuning, feet: Vec3): boolean {
    const isStill = STILL.every((field) => state[field] === 0);
    // What counts as a fall depends on the whole world, except for one who stands on something fixed.
    const isSafe = feet[1] >= -tuning.fallLimit || (state.grounded === 1 && state.ground === 0);
    return isStill && isSafe && movers.near(feet, tuning) === undefined;
  }

  function takeTurn(member: Occupant): void {
    const { entity, index } = member;
    const from = member.isUpright ? feetOf([member.x, member.y, member.z], member.half[1] * 2) : cast.feetOf(entity);
    // A map, or another plugin's call to `physics.teleport`, can put the body anywhere.
    if (isPastEdge(from)) {
      respawn(entity);
      scene.reread(index);
      return;
    }
    const tuning = takePosture(member, from);
    const wasRefitted = !cast.hasBodyFor(member, tuning);
    if (wasRefitted) scene.reread(index);
    const self = wasRefitted ? scene.occupantOf(entity)! : member;
    if (move(self, tuning, from)) scene.reread(index);
    else if (!wasRefitted && isAtRest(rows, tuning, from)) scene.putToSleep(self);
  }

  /** The world goes on while a server waits for a player. Without this, a lift would leave their character behind. */
  function waitTurn(member: Occupant): void {
    const { entity, index } = member;
    const tuning = cast.postureOf(entity);
    const from = cast.feetOf(entity);
    const mayBeMoved = characters.ground[index] !== 0 || movers.near(from, tuning) !== undefined;
    if (mayBeMoved && cast.hasBodyFor(member, tuning) && move(member, tuning, from, standBy)) scene.reread(index);
  }

  ctx.system('move', () => {
    movers.update();
    scene.sync();
    const members = scene.oldestFirst;
    if (members.length > 0) ctx.counter('awake', members.length - scene.sleepers);
    if (members.length === scene.sleepers) return;
    rows.findColumns();
    for (const member of members) {
      if (member.asleep) continue;
      if (!sitsOut(ctx, member.entity)) takeTurn(member);
      else if (ctx.side === 'authority') waitTurn(member);
    }
    scene.skipOwnMoves();
    for (const crush of crushes.splice(0)) crushed(crush);
  });
}
