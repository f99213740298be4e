import { defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import inventory from '@gable/plugin-inventory';
import mining from '@gable/plugin-mining';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const items = ctx.use(inventory).service;
  items.define({ name: 'apple', description: 'Eat it to leap.', stack: 16, icon: inventory.asset('apple.png') });

  ctx.use(mining).service.drops(({ block }, stacks) => {
    const hasFruit = block.name === 'leaves' && ctx.random() < 0.25;
    return hasFruit ? [{ item: 'apple', count: 1 }] : stacks;
  });

  items.onUse('apple', ({ by }) => {
    items.consume(by);
    ctx.use(character).service.launch(by, [0, 18, 0]);
  });
});
