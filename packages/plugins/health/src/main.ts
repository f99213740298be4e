import { arg, defineMain } from '@gable/core';
import { useRender } from '@gable/render';
import { useUi } from '@gable/ui';
import { drawBars } from './bars.ts';
import contract from './contract.ts';
import { showHud } from './hud.tsx';

export default defineMain(contract, (ctx) => {
  const { ask, order } = ctx.ports;
  const whom = arg.optional(arg.integer('ENTITY', { min: 1, max: Number.MAX_SAFE_INTEGER }));
  const points = arg.number('POINTS', { min: 0, max: 1e9 });

  ctx.command('health', {
    help: "Gives an entity's points, or the player's.",
    yields: true,
    args: [whom],
    run: (entity) => ask.request(entity ?? null),
  });
  ctx.command('hurt', {
    help: 'Takes points from an entity, or from the player, whatever the grace time.',
    yields: true,
    args: [points, whom],
    run: (hurt, entity) => order.request({ entity, hurt }),
  });
  ctx.command('heal', {
    help: 'Gives points back to an entity, or to the player.',
    yields: true,
    args: [points, whom],
    run: (heal, entity) => order.request({ entity, heal }),
  });

  const ui = useUi(ctx);
  if (ui) showHud(ctx, ui);
  const render = useRender(ctx);
  if (render) drawBars(ctx, render);
});
