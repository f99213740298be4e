import { Hooks, Registry } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import score from './contract.ts';

export default defineWorker(score, (ctx) => {
  const total = ctx.saved({ version: 1, initial: 0, keep: 'game' });
  const listeners = new Hooks<[total: number]>('award');
  const multipliers = new Registry<number>();
  ctx.ports.total.set(total.value);

  function award(points: number): void {
    let worth = points;
    for (const factor of multipliers.items) worth *= factor;
    total.set(total.value + worth);
    ctx.ports.total.set(total.value);
    listeners.call(total.value);
  }

  // This runs once for each plugin that uses the service. `user` is that plugin.
  ctx.provide((user) => ({
    award,
    onAward: (listener) => listeners.add(user, listener),
    addMultiplier: (factor) => multipliers.add(user, factor),
  }));
});
