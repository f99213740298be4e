import type { Healths } from './contract.ts';
import { type HealthContext, Ledger } from './ledger.ts';
import { stunDead } from './places.ts';

const nothing = () => {};
const unheard = () => nothing;

/** In a player's copy of a server's world, health can be read and nothing changes it. Only the server decides a blow. */
export function followServer(ctx: HealthContext): void {
  const ledger = new Ledger(ctx);
  ctx.provide((): Healths => ({
    stateOf: (entity) => ledger.stateOf(entity),
    isAlive: ledger.isAlive,
    damage: () => 0,
    heal: () => 0,
    attach: nothing,
    detach: nothing,
    retune: nothing,
    kill: nothing,
    protect: nothing,
    respawn: nothing,
    beforeDamage: unheard,
    onDamaged: unheard,
    onHealed: unheard,
    onDied: unheard,
    onRespawned: unheard,
  }));

  // A dead player who went on walking here would be pulled back by each snapshot.
  ctx.system('simulate', () => {
    const { entity } = ctx.players.me;
    if (entity !== undefined && ledger.stateOf(entity)?.dead) stunDead(ctx, entity);
  });
}
