import { type Entity, type PlayerId, Transform, type Vec3 } from '@gable/core';
import type { Context } from './context.ts';
import { Avatar } from './contract.ts';

/** Feet are rounded to this many parts of a cell, so that those on a cell are never a hair inside it. */
const FINEST = 2 ** 30;

/** By player, the oldest entity that they play. */
export function avatarsByPlayer(ctx: Context): Map<PlayerId, Entity> {
  const avatars = ctx.store(Avatar);
  const byPlayer = new Map<PlayerId, Entity>();
  for (const entity of avatars.all()) {
    const player = avatars.player[ctx.entities.indexOf(entity)]!;
    byPlayer.set(player, Math.min(entity, byPlayer.get(player) ?? Infinity));
  }
  return byPlayer;
}

export function feetOf(ctx: Context, entity: Entity): Vec3 | null {
  const centre = ctx.store(Transform).get(entity);
  if (!centre) return null;
  const { height } = ctx.store(Avatar).get(entity)!;
  return [centre.x, Math.round((centre.y - height / 2) * FINEST) / FINEST, centre.z];
}
