import { defineMain, viewAxes } from '@gable/core';
import snowballs from './contract.ts';

export default defineMain(snowballs, (ctx) => {
  const button = ctx.input.button('snowball', { label: 'Throw a snowball', bindings: ['KeyN'] });
  button.onPress(() => {
    // It flies the way that the camera faces, and 0.15 radians upwards.
    const { forward } = viewAxes({ yaw: ctx.view.yaw, pitch: 0.15 });
    ctx.ports.throw.send({ direction: forward });
  });

  ctx.ports.hit.on(() => ctx.notify('A hit!'));
});
