import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  let sentAt: number | undefined;
  ctx.system('publish', () => {
    const wanted = ctx.options.show ? ctx.tick : undefined;
    if (wanted === sentAt) return;
    sentAt = wanted;
    const edges = ctx.options.show ? ctx.physics.wireframe() : new Float32Array(0);
    ctx.ports.edges.set(edges, [edges.buffer]);
  });
});
