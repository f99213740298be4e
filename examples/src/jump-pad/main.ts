import { arg, defineMain } from '@gable/core';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.command('pad', {
    help: 'Puts a jump pad on the floor there.',
    args: [arg.vector('X Y Z')],
    run: ctx.ports.place.request,
  });
});
