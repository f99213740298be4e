import { defineWorker } from '@gable/physics-worker';
import { checkPlay } from './check.ts';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  ctx.provide(() => ({
    play: (source, options) => ctx.ports.play.emit({ source, options: { ...checkPlay(source, options), loop: false } }),
  }));
});
