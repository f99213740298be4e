import { arg, defineMain, generatedMap } from '@gable/core';
import type autosave from '@gable/plugin-autosave';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.command('worldgen', {
    help: 'Replaces the world with an endless one, and plays it. A kept world of that seed is continued.',
    args: [arg.optional(arg.integer('SEED', { min: 0, max: 2 ** 32 - 1 }))],
    run(seed = 1) {
      const map = generatedMap(contract, seed, ctx.options);
      const saves = ctx.find<typeof autosave>('autosave')?.service;
      return saves ? saves.resume(map) : ctx.map.open(map, { play: true });
    },
  });
});
