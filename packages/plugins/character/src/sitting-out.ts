import { type Entity, Focus } from '@gable/core';
import type { CharacterContext } from './tunings.ts';

/**
 * Whether a character sits this tick out. A player's copy of a server's world moves that player's character alone, and
 * the server holds one still while its player's input is late.
 */
export function sitsOut({ side, players, store }: CharacterContext, entity: Entity): boolean {
  if (side === 'alone') return false;
  if (!store(Focus).has(entity)) return side === 'replica';
  const owner = players.ownerOf(entity);
  return side === 'replica' ? owner !== players.me.id : players.get(owner)?.waiting === true;
}
