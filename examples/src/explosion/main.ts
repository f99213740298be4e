import { arg, defineMain } from '@gable/core';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.command('explode', {
    help: 'Blows a round hole.',
    args: [arg.cell('X Y Z'), arg.integer('RADIUS', { min: 1, max: 32 })],
    run: (at, radius) => ctx.ports.explode.send({ at, radius }),
  });
});
