import { TICK, add } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const { options } = ctx;
  // The body is saved with the map by itself. This remembers which one it is, and how far round its trip.
  const state = ctx.saved({ version: 1, initial: { body: 0, phase: 0 } });

  ctx.system('simulate', () => {
    let { body, phase } = state.value;
    if (!ctx.entities.exists(body))
      body = ctx.physics.spawn({
        kind: 'kinematic',
        shape: { type: 'box', size: [3, 0.5, 3] },
        position: options.from,
      });
    phase = (phase + TICK / options.seconds) % 2;
    ctx.physics.moveTo(body, add(options.from, add(options.to, options.from, -1), 1 - Math.abs(phase - 1)));
    state.set({ body, phase });
  });
});
