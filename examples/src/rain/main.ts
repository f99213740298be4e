import { defineMain } from '@gable/core';
import rain from './contract.ts';

export default defineMain(rain, (ctx) => {
  ctx.input.button('rain', { bindings: ['KeyG'] }).onPress(() => ctx.ports.drop.send({ count: 5 }));
  ctx.ports.dropped.on((count) => ctx.notify(`${count} balls are on their way.`));
});
