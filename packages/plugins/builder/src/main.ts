import { Body, Cancelled, type Entity, Transform, arg, defineMain } from '@gable/core';
import { useRender } from '@gable/render';
import contract, { Platform } from './contract.ts';
import { showCues } from './cues.ts';

const REASONS = {
  'no room': 'There is no room for a platform here.',
  'no headroom': 'There is no headroom to build here.',
};

export default defineMain(contract, (ctx) => {
  ctx.ports.refused.on(({ reason, by }) => {
    if (by === ctx.focus()) ctx.notify(REASONS[reason]);
  });
  ctx.ports.limited.on(({ reason, by }) => {
    if (by === ctx.focus()) ctx.notify(reason);
  });
  ctx.input.button('build', { label: 'Build a platform', bindings: ['KeyF', 'PadX'] });
  ctx.input.button('unbuild', { label: 'Take the last platform back', bindings: ['KeyX', 'PadB'] });
  const render = useRender(ctx);
  if (render) showCues(ctx, render.gizmos);

  function describe(id: Entity) {
    const { x, y, z } = ctx.store(Transform).get(id)!;
    const { shape } = ctx.store(Body).get(id)!.spec;
    return { id, centre: [x, y, z], size: shape.type === 'box' ? shape.size : null };
  }

  /** Only the server knows who is a host. It refuses anyone else, who then clears their own. */
  async function clearPlatforms(): Promise<void> {
    if (!ctx.map.world.online) return ctx.ports.clear.request();
    try {
      await ctx.ports.clearAll.request();
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      await ctx.ports.clear.request();
    }
  }

  ctx.command('platforms', {
    help: 'Lists the platforms, oldest first, or clears them.',
    args: [arg.optional(arg.choice('The argument', ['clear']))],
    async run(clear) {
      if (clear) return clearPlatforms();
      await ctx.clock.settle();
      return ctx.store(Platform).all().map(describe);
    },
  });
});
