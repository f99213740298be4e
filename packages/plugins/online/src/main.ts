import { defineMain } from '@gable/core';
import { net } from '@gable/net';
import { addCommands } from './commands.ts';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  addCommands(ctx, ctx.use(net).service);
});
