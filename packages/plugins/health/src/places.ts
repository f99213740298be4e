/** Where entities are and how they are moved, whether they are characters, bodies, cells or only a Transform. */
import { Body, Cell, type Entity, Transform, type Vec3, ZERO, add, clamp, scale, vec } from '@gable/core';
import type character from '@gable/plugin-character';
import type { Characters } from '@gable/plugin-character';
import type { HealthContext } from './ledger.ts';

/** The share of a knock's speed that goes upwards as well, which frees a body from the ground's friction. */
const KNOCK_LIFT = 0.5;
/** A dead character is stunned afresh in each tick, so it is free again as soon as anything ends its death. */
const STUN_SECONDS = 0.03;
/** The most cells a second that the physics takes. */
export const FASTEST = 400;

/** The `character` plugin's service, if that is on and the entity is one of its characters. */
export function charactersOf(ctx: HealthContext, entity: Entity): Characters | undefined {
  const characters = ctx.find<typeof character>('character')?.service;
  return characters?.has(entity) ? characters : undefined;
}

export function stunDead(ctx: HealthContext, entity: Entity): void {
  charactersOf(ctx, entity)?.stun(entity, STUN_SECONDS);
}

export const isDynamic = (ctx: HealthContext, entity: Entity): boolean =>
  ctx.store(Body).get(entity)?.spec.kind === 'dynamic';

export function centreOf(ctx: HealthContext, entity: Entity): Vec3 | null {
  const transform = ctx.store(Transform).get(entity);
  if (transform) return [transform.x, transform.y, transform.z];
  const cell = ctx.store(Cell).get(entity);
  return cell ? [cell.x + 0.5, cell.y + 0.5, cell.z + 0.5] : null;
}

/** The place that `put` takes: a character's feet, and the centre of anything else. */
export const placeOf = (ctx: HealthContext, entity: Entity): Vec3 | null =>
  charactersOf(ctx, entity)?.stateOf(entity).feet ?? centreOf(ctx, entity);

export function put(ctx: HealthContext, entity: Entity, place: Vec3): void {
  const characters = charactersOf(ctx, entity);
  const transform = ctx.store(Transform).get(entity);
  const [x, y, z] = place;
  if (characters) characters.teleport(entity, place);
  else if (ctx.store(Body).has(entity)) ctx.physics.teleport(entity, place);
  else if (transform) ctx.store(Transform).set(entity, { x, y, z, jumps: transform.jumps + 1 });
  if (!isDynamic(ctx, entity)) return;
  ctx.physics.setVelocity(entity, ZERO);
  ctx.physics.setSpin(entity, ZERO);
}

export function knockAway(ctx: HealthContext, entity: Entity, from: Vec3 | null, speed: number): void {
  const centre = centreOf(ctx, entity);
  if (!centre) return;
  const [dx, , dz] = add(centre, from ?? centre, -1);
  const distance = Math.sqrt(dx * dx + dz * dz);
  const away: Vec3 = distance > 1e-6 ? [dx / distance, KNOCK_LIFT, dz / distance] : [0, KNOCK_LIFT, 0];
  const velocity = scale(away, speed);
  const characters = charactersOf(ctx, entity);
  if (characters) {
    characters.knock(entity, velocity);
  } else if (isDynamic(ctx, entity)) {
    const sum = add(ctx.physics.velocityOf(entity), velocity);
    const limited = vec((axis) => clamp(sum[axis], -FASTEST, FASTEST));
    ctx.physics.setVelocity(entity, limited);
  }
}
