import { defineMain } from '@gable/core';
import { useRender } from '@gable/render';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  const render = useRender(ctx);
  ctx.input
    .button('wireframe', { label: 'Show the colliders', bindings: ['F4'], contexts: ['global'] })
    .onPress(() => ctx.plugins.setOptions(ctx.id, { show: !ctx.options.show }));
  if (render) ctx.system('update', () => render.gizmos.segments(ctx.ports.edges.value, ctx.options.colour, 0.8));
});
