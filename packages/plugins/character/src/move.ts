import { type Entity, type Vec3, physics, sameVec } from '@gable/core';
import type { Cast } from './cast.ts';
import { Character, type Crush, type Tuning, feetOf } from './contract.ts';
import { advance } from './controller.ts';
import type { Controls } from './controls.ts';
import { canStandUp, crouched } from './crouch.ts';
import { insideEdge, isPastEdge } from './edge.ts';
import { Movers } from './movers.ts';
import type { CharacterContext } from './tunings.ts';
import type { State } from './turn.ts';

const FIELDS = Object.keys(Character.defaults) as (keyof State)[];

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
  const world = ctx.use(physics).options;
  const movers = new Movers(ctx);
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
  function takePosture(entity: Entity, feet: Vec3): Tuning {
    const standing = cast.tunings.of(entity);
    const index = ctx.entities.indexOf(entity);
    const wasLow = characters.stature[index]! < 1;
    const isLow =
      characters.crouchHeld[index] === 1 || (wasLow && !canStandUp({ ctx, entity, tuning: standing }, feet));
    const tuning = isLow ? crouched(standing) : standing;
    if (!cast.hasBodyFor(entity, tuning)) cast.refit(entity, feet, tuning);
    const stature = isLow ? standing.crouchScale : 1;
    if (stature !== characters.stature[index]) characters.set(entity, { stature });
    return tuning;
  }

  function move(entity: Entity): void {
    const from = cast.feetOf(entity);
    // A map, or another plugin's call to `physics.teleport`, can put the body anywhere.
    if (isPastEdge(from)) {
      respawn(entity);
      return;
    }
    const tuning = takePosture(entity, from);

    const before = characters.get(entity)!;
    const state = { ...before };
    const gravity = -world.gravity[1] * tuning.gravityScale;
    const { feet, jumped } = advance({ ctx, entity, state, tuning, movers, gravity }, from);
    if (FIELDS.some((field) => state[field] !== before[field])) characters.set(entity, state);
    if (jumped) ctx.ports.moved.emit({ entity, how: 'jumped' });
    else if (state.grounded > before.grounded) ctx.ports.moved.emit({ entity, how: 'landed' });
    if (state.crusher !== 0 && before.crusher === 0) crushes.push({ entity, by: state.crusher });

    const centre = cast.centreAt(entity, feet);
    if (hasFallen(feet[1], tuning) || isPastEdge(feet)) respawn(entity);
    else if (!sameVec(feetOf(centre, tuning.height), from)) ctx.physics.moveTo(entity, centre);
  }

  ctx.system('move', () => {
    movers.update();
    for (const entity of cast.oldestFirst()) move(entity);
    for (const crush of crushes.splice(0)) crushed(crush);
  });
}
