import { arg, check, defineMain } from '@gable/core';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.command('flag', {
    help: 'Plants your flag where you stand.',
    args: [arg.text('COLOUR')],
    run: (colour) => ctx.ports.plant.send(check.colour('The colour', colour)),
  });
  ctx.ports.planted.on(() => ctx.notify('Your flag is planted.'));
});
