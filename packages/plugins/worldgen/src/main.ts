import { type GableMap, arg, defineMain, generatedMap } from '@gable/core';
import type autosave from '@gable/plugin-autosave';
import type editor from '@gable/plugin-editor';
import contract from './contract.ts';

/** The view distance of a new world of mountains, in a build that has `horizon`. */
const FAR_VIEW = 4096;

export default defineMain(contract, (ctx) => {
  function mapOf(seed: number, version: number): GableMap {
    const map = generatedMap(contract, seed, ctx.options, version);
    const seesFar = version > 1 && ctx.find('horizon') !== undefined;
    return seesFar ? { ...map, options: { render: { viewDistance: FAR_VIEW } } } : map;
  }

  ctx.when<typeof editor>('editor', ({ service }) => {
    service.addTemplate({
      label: 'Generated',
      hint: 'Endless hills and caves',
      icon: 'M2 20L9 7l4.5 8L16 11l6 9zM16 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
      seeded: true,
      make: (seed, palette) => ({ ...mapOf(seed, 1), palette }),
    });
    service.addTemplate({
      label: 'Mountains',
      hint: 'Endless peaks and rivers',
      icon: 'M1 20L9 4l5 10l3-5l6 11zM6 10l3 2l3-2',
      seeded: true,
      make: (seed, palette) => ({ ...mapOf(seed, 2), palette }),
    });
  });
  ctx.command('worldgen', {
    help: 'Replaces the world with an endless one, and plays it. Version 1 has hills, and 2 has mountains. Both numbers are 1 by default. A kept world of that seed is continued.',
    args: [
      arg.optional(arg.integer('SEED', { min: 0, max: 2 ** 32 - 1 })),
      arg.optional(arg.integer('VERSION', { min: 1, max: 2 })),
    ],
    run(seed = 1, version = 1) {
      const map = mapOf(seed, version);
      const saves = ctx.find<typeof autosave>('autosave')?.service;
      return saves ? saves.resume(map) : ctx.map.open(map, { play: true });
    },
  });
});
