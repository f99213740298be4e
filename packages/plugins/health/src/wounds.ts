import type { Entity, PlayerId } from '@gable/core';
import { Health } from './contract.ts';
import type { HealthContext, Ledger } from './ledger.ts';

/** Anyone can come as a new player, so only so many of the absent are remembered. */
const MOST_ABSENT = 1000;

/**
 * On a server, keeps the points of a player who leaves hurt, so that leaving is no way to heal. Returns what gives them
 * back to that player's new entity.
 */
export function keepWounds(ctx: HealthContext, ledger: Ledger): (entity: Entity) => void {
  const health = ctx.store(Health);
  const wounds = ctx.saved<readonly (readonly [PlayerId, number])[]>({ version: 1, initial: [], keep: 'game' });
  const othersThan = (id: PlayerId) => wounds.value.filter(([player]) => player !== id);

  ctx.players.onLeave(({ id, entity }) => {
    const row = health.get(entity ?? 0);
    if (!row || row.points >= row.max) return;
    wounds.set([...othersThan(id), [id, row.points] as const].slice(-MOST_ABSENT));
  });

  return (entity) => {
    const id = ctx.players.ownerOf(entity);
    const points = wounds.value.find(([player]) => player === id)?.[1];
    if (points === undefined) return;
    wounds.set(othersThan(id));
    health.set(entity, { points });
    ledger.followRules(entity);
  };
}
