import { TICK_RATE } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import contract, { Wanderer } from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const characters = ctx.use(character).service;
  const wanderers = ctx.store(Wanderer);
  ctx.ports.add.answer(({ name, feet }) => {
    const entity = ctx.entities.create();
    wanderers.add(entity, { name });
    characters.attach(entity, feet, { speed: 2 });
    return entity;
  });
  ctx.system('simulate', (tick) => {
    if (tick % TICK_RATE === 0)
      for (const entity of wanderers.all()) characters.steer(entity, ctx.random() * 2 - 1, ctx.random() * 2 - 1);
  });
});
