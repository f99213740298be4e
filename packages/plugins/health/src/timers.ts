import { type Entity, TICK_RATE } from '@gable/core';
import type character from '@gable/plugin-character';
import type { Fates } from './fates.ts';
import type { HealthContext, Ledger, Timer } from './ledger.ts';
import { charactersOf } from './places.ts';
import { Timers } from './state.ts';

const NAMES = Object.keys(Timers.defaults) as Timer[];
/** Crushing hurts twice a second. */
const CRUSH_TICKS = TICK_RATE / 2;

/** Gives the function that counts every timer down by a tick, and does what is then due. */
export function timerRunner(ctx: HealthContext, ledger: Ledger, fates: Fates): () => void {
  const timers = ctx.store(Timers);

  function regenerate(entity: Entity): void {
    ledger.planRegen(entity, 1);
    fates.heal(entity, ledger.rule(entity, 'regen'), { kind: 'regen' });
  }

  function crush(entity: Entity): void {
    const by = charactersOf(ctx, entity)?.stateOf(entity).crushedBy;
    if (!by) return;
    ledger.setTimer(entity, 'crush', CRUSH_TICKS);
    const amount = (ledger.rule(entity, 'crushDamage') * CRUSH_TICKS) / TICK_RATE;
    fates.damage(entity, amount, { by, kind: 'crush', steady: true });
  }

  function end(entity: Entity): void {
    if (ledger.isAlive(entity)) return;
    const death = ledger.deathOf(entity);
    if (death === 'destroy') ctx.entities.destroy(entity);
    if (death === 'respawn') fates.respawn(entity);
  }

  const whenDue: Partial<Record<Timer, (entity: Entity) => void>> = { regen: regenerate, crush, dead: end };

  ctx.when<typeof character>('character', ({ service }) =>
    service.onCrushed(({ entity }) => {
      if (ledger.isAlive(entity) && ledger.timer(entity, 'crush') === 0) ledger.setTimer(entity, 'crush', 1);
    }),
  );

  return () => {
    for (const entity of timers.all()) {
      for (const name of NAMES) {
        const left = ledger.timer(entity, name);
        if (left <= 0) continue;
        ledger.setTimer(entity, name, Math.max(0, left - 1));
        if (left <= 1 && ledger.has(entity)) whenDue[name]?.(entity);
      }
      if (NAMES.every((name) => ledger.timer(entity, name) <= 0)) timers.remove(entity);
    }
  };
}
