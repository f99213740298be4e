import type { Entity } from '@gable/core';
import type { HealthContext, Ledger } from './ledger.ts';

/** A port refuses more than 10,000 waiting events. The rest of that room is kept for what happens to players. */
const MOST_A_REPLY = 4000;

/**
 * Returns a function that passes an event on to `emit`, unless very many have gone that way since the last reply. So
 * damage to a crowd in a long run of ticks never fails, and the simulation does not depend on how ticks are batched.
 */
export function withinLimit<Event extends { readonly entity: Entity }>(
  ctx: HealthContext,
  ledger: Ledger,
  emit: (event: Event) => void,
): (event: Event) => void {
  let sent = 0;
  ctx.system('publish', () => {
    sent = 0;
  });
  return (event) => {
    const limit = ledger.isPlayer(event.entity) ? MOST_A_REPLY * 2 : MOST_A_REPLY;
    if (sent >= limit) return;
    sent++;
    emit(event);
  };
}
