import { Transform } from '@gable/core';
import character from '@gable/plugin-character';
import health from '@gable/plugin-health';
import inventory, { Bag, Container, Drop } from '@gable/plugin-inventory';
import levels from '@gable/plugin-levels';
import mining from '@gable/plugin-mining';
import occlusion from '@gable/plugin-occlusion';
import pointing from '@gable/plugin-pointing';
import rules from '../fixtures/plugins/item-rules/contract.js';
import { EXAMPLES } from './examples.js';
import { play } from './headless.js';
import { GROUND, standAt } from './scenes.js';

const items = [
  { name: 'pickaxe', stack: 1 },
  { name: 'egg', stack: 16 },
];
const EXTRAS = [health, levels, occlusion, EXAMPLES.apples];
/** One list for all the tests, because each other list is bundled anew. */
const PLUGINS = [character, pointing, inventory.with({ items }), mining, rules, ...EXTRAS];

/** A game in which the player stands at 0.5, 1, 0.5 on stone. `options` are the inventory's, and `also` is an extra's id. */
export async function playWithItems({ options = {}, also } = {}) {
  const game = await play({ plugins: PLUGINS });
  const { context } = game;
  for (const { id } of EXTRAS) context.plugins.switch(id, id === also);
  context.plugins.setOptions('inventory', options);
  await game.run(GROUND, standAt(0.5, 0.5));
  return {
    ...game,
    ports: game.use(inventory).ports,
    /** Runs a function in the worker as `({ ctx, items, mines, pointers, me }, given)`. */
    async rule(work, given) {
      const answer = await game.use(rules).ports.run.request({ source: String(work), given });
      await context.clock.settle();
      return answer;
    },
    bag: (entity = context.focus()) => context.store(Bag).get(entity).slots,
    chests: () => context.store(Container).all(),
    slotsOf: (entity) => context.store(Container).get(entity).slots,
    drops: () =>
      context
        .store(Drop)
        .all()
        .map((id) => {
          const { x, y, z } = context.store(Transform).get(id);
          return { id, at: [x, y, z], ...context.store(Drop).get(id).stack };
        }),
    blockAt: async (...cell) => {
      const index = await context.voxels.get(cell);
      return context.voxels.palette[index].name;
    },
    heard(plugin, port) {
      const events = [];
      game.use(plugin).ports[port].on((event) => events.push(event));
      return events;
    },
  };
}

/** Points straight down at the top of a column. */
export const aimDown = (x, z, from = 4) => `aim ${x + 0.5} ${from} ${z + 0.5} 0 -1 0`;
