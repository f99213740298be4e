import { Trait } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';

export default defineWorker(contract, ({ grid, ports, system }) => {
  system('publish', () => {
    const eye = ports.eye.value;
    const colour = eye && grid.is(...eye, Trait.LIQUID) ? grid.palette.blocks[grid.get(...eye)]!.colour : null;
    if (colour !== ports.colour.value) ports.colour.set(colour);
  });
});
