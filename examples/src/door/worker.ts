import { add } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import cursor from '@gable/plugin-cursor';
import contract, { Door } from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const doors = ctx.store(Door);
  const shut = ctx.voxels.define({ name: 'door', colour: '#8a5c38', shape: [[0, 0, 7, 16, 16, 9]], roof: false });
  const open = ctx.voxels.define({
    name: 'open door',
    colour: '#8a5c38',
    shape: [[0, 0, 0, 1, 16, 16]],
    roof: false,
    solid: false,
  });

  ctx.use(cursor).service.onInteract(({ cell, block }) => {
    if (block !== shut && block !== open) return false;
    for (const leaf of [-1, 0, 1].map((up) => add(cell, [0, up, 0]))) {
      if (ctx.grid.get(...leaf) === block) ctx.voxels.edit({ cell: leaf, block: block === shut ? open : shut });
    }
    const entity = ctx.cells.entityOf(cell);
    doors.add(entity, { timesOpened: (doors.get(entity)?.timesOpened ?? 0) + (block === shut ? 1 : 0) });
    return true;
  });
});
