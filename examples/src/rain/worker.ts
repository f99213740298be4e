import { defineWorker } from '@gable/physics-worker';
import rain from './contract.ts';

export default defineWorker(rain, (ctx) => {
  ctx.ports.drop.on(({ count }) => {
    for (let i = 0; i < count; i++) {
      const position = [ctx.random() * 4, ctx.options.height + i, ctx.random() * 4] as const;
      ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'ball', radius: 0.4 }, position, colour: '#4aa3ff' });
    }
    ctx.ports.dropped.emit(count);
  });
});
