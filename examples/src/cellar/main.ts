import { defineMain } from '@gable/core';
import levels from '@gable/plugin-levels';
import contract, { Key } from './contract.ts';
import { cellar, yard } from './maps.ts';

export default defineMain(contract, (ctx) => {
  const { service } = ctx.use(levels);
  service.define('yard', yard);
  service.define('cellar', cellar);
  ctx.command('cellar', { help: 'Begins a game in the yard.', run: () => service.start('yard', 'The cellar key') });

  service.onArrive(({ level }) => {
    const hasKey = ctx.store(Key).has(ctx.focus() ?? 0);
    ctx.notify(`Trip ${ctx.ports.trips.value}: you are in the ${level}, ${hasKey ? 'with' : 'without'} the key.`);
  });
});
