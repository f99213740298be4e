import { Trait } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';

export default defineWorker(contract, ({ grid, ports, system }) => {
  system('publish', () => {
    const wet = ports.eye.value.find((cell) => grid.is(...cell, Trait.LIQUID));
    const colour = wet ? grid.palette.blocks[grid.get(...wet)]!.colour : null;
    if (colour !== ports.colour.value) ports.colour.set(colour);
  });
});
