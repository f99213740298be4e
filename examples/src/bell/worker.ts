import { add } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { Model } from '@gable/plugin-models';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  ctx.ports.place.answer((cell) => {
    ctx.voxels.define({ name: 'plinth', colour: '#ffffff', textures: { side: contract.asset('plinth.png') } });
    ctx.voxels.edit({ box: { min: cell, max: cell }, block: 'plinth' });

    const shape = { type: 'cylinder', radius: 0.4, height: 0.8 } as const;
    const bell = ctx.physics.spawn({ kind: 'fixed', shape, position: add(cell, [0.5, 1.4, 0.5]) });
    ctx.store(Model).add(bell, { source: contract.asset('bell.glb'), lift: -0.4 });
  });
});
