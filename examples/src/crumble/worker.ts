import { Cell, TICK_RATE, type Vec3 } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character, { Character } from '@gable/plugin-character';
import crumble, { Crumbling } from './contract.ts';

export default defineWorker(crumble, (ctx) => {
  const block = ctx.voxels.define({ name: 'cracked stone', colour: '#b9a58a', grain: 0.8 });
  const characters = ctx.use(character).service;
  const crumbling = ctx.store(Crumbling);

  function stepOn(cell: Vec3): void {
    if (ctx.grid.get(...cell) !== block) return;
    const entity = ctx.cells.entityOf(cell);
    if (!crumbling.has(entity)) crumbling.add(entity, { fallsAt: ctx.tick + ctx.options.seconds * TICK_RATE });
  }

  ctx.system('simulate', (tick) => {
    for (const entity of ctx.store(Character).all()) {
      const { feet, grounded } = characters.stateOf(entity);
      if (grounded) stepOn([Math.floor(feet[0]), Math.floor(feet[1] - 0.1), Math.floor(feet[2])]);
    }

    for (const entity of crumbling.all()) {
      if (tick < crumbling.get(entity)!.fallsAt) continue;
      const { x, y, z } = ctx.store(Cell).get(entity)!;
      // Clearing the cell also destroys the entity that is tied to it.
      ctx.voxels.edit({ cell: [x, y, z], block: 'air' });
    }
  });
});
