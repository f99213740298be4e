import { type Dispose, add, defineMain } from '@gable/core';
import type editor from '@gable/plugin-editor';
import inventory from '@gable/plugin-inventory';
import type particles from '@gable/plugin-particles';
import { useRender } from '@gable/render';
import contract, { type Work } from './contract.ts';
import { drawCracks } from './cracks.ts';

export default defineMain(contract, (ctx) => {
  const { ports } = ctx;
  ctx.when<typeof editor>('editor', ({ service }) => service.takePlayControls());
  const mine = ctx.input.button('mine', { label: 'Break a block', bindings: ['Mouse0', 'KeyJ', 'PadRT', 'TouchHeld'] });
  // A blow at a creature or at the air strikes no block, and must show too.
  mine.onPress(() => ctx.use(inventory).service.swing());

  let dismiss: Dispose | undefined;
  ports.refused.on(({ by, reason }) => {
    if (by !== ctx.focus()) return;
    dismiss?.();
    dismiss = ctx.notify(reason);
  });

  function swing({ by }: Work): void {
    if (by === ctx.focus()) ctx.use(inventory).service.swing();
  }
  for (const event of [ports.struck, ports.broken, ports.placed]) event.on(swing);

  const effects = () => (ctx.options.chips ? ctx.find<typeof particles>('particles')?.service : undefined);
  ports.struck.on(({ cell, normal, block }) => {
    const face = add(add(cell, [0.5, 0.5, 0.5]), normal, 0.6);
    effects()?.burst(face, { preset: 'chips', block: block.name, count: 3, size: 0.1, area: [0.2, 0.2, 0.2] });
  });
  ports.broken.on(({ cell, block }) => {
    effects()?.burst(add(cell, [0.5, 0.5, 0.5]), { preset: 'chips', block: block.name, size: 0.14 });
  });

  const render = useRender(ctx);
  if (render) drawCracks(ctx, render);
});
