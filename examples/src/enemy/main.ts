import { arg, defineMain } from '@gable/core';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.input.button('strike', { label: 'Strike', bindings: ['KeyR'] });
  ctx.command('enemy', { help: 'Adds an enemy.', args: [arg.vector('X Y Z')], run: ctx.ports.add.request });
});
