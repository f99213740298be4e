import { arg, defineMain, generatedMap } from '@gable/core';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.command('worldgen', {
    help: 'Replaces the world with an endless one, and plays it.',
    args: [arg.optional(arg.integer('SEED', { min: 0, max: 2 ** 32 - 1 }))],
    run: (seed = 1) => ctx.map.open(generatedMap(contract, seed, ctx.options), { play: true }),
  });
});
