import { arg, defineMain } from '@gable/core';
import { useRender } from '@gable/render';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  const { ports } = ctx;
  ctx.command('npc', {
    help: 'Adds a character of the default size with its feet there.',
    args: [arg.vector('X Y Z')],
    run: async (feet) => ({ id: await ports.npc.request(feet) }),
  });
  ctx.command('goto', {
    help: 'Sends a character there, finding its own way.',
    args: [arg.integer('ID'), arg.vector('X Y Z')],
    run: (entity, place) => ports.goTo.request({ entity, place }),
  });
  ctx.command('npcs', {
    help: 'Lists the characters that "npc" has added, oldest first, with their feet and status.',
    run: () => ports.npcs.request(),
  });
  ctx.command('routes', {
    help: "Shows or hides the characters' routes, and the places that searches visit.",
    run: () => ctx.plugins.setOptions(ctx.id, { show: !ctx.options.show }),
  });

  const render = useRender(ctx);
  if (!render) return;
  ctx.system('update', () => {
    for (const [colour, points] of Object.entries(ports.lines.value)) render.gizmos.segments(points, colour);
  });
});
