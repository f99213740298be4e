import { arg, defineMain, generatedMap } from '@gable/core';
import type autosave from '@gable/plugin-autosave';
import type editor from '@gable/plugin-editor';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.when<typeof editor>('editor', ({ service }) =>
    service.addTemplate({
      label: 'Generated',
      hint: 'Endless hills and caves',
      icon: 'M2 20L9 7l4.5 8L16 11l6 9zM16 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
      seeded: true,
      make: (seed, palette) => ({ ...generatedMap(contract, seed, ctx.options), palette }),
    }),
  );
  ctx.command('worldgen', {
    help: 'Replaces the world with an endless one, and plays it. A kept world of that seed, by default 1, is continued.',
    args: [arg.optional(arg.integer('SEED', { min: 0, max: 2 ** 32 - 1 }))],
    run(seed = 1) {
      const map = generatedMap(contract, seed, ctx.options);
      const saves = ctx.find<typeof autosave>('autosave')?.service;
      return saves ? saves.resume(map) : ctx.map.open(map, { play: true });
    },
  });
});
