import { TICK_RATE, add, scale } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { Snowball } from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const snowballs = ctx.store(Snowball);

  ctx.ports.throw.on(({ direction }) => {
    // In a port's handler, this is the character of the player who sent the message.
    const thrower = ctx.focus();
    if (thrower === undefined) return;
    const snowball = ctx.physics.spawn({
      kind: 'dynamic',
      shape: { type: 'ball', radius: 0.15 },
      // It starts a cell away, so that it does not hit the thrower.
      position: add(ctx.physics.positionOf(thrower), direction),
      velocity: scale(direction, ctx.options.speed),
      colour: '#ffffff',
      events: true,
      ccd: true,
      keep: 'session',
    });
    snowballs.add(snowball, { meltsAt: ctx.tick + 3 * TICK_RATE, by: thrower });
  });

  ctx.physics.onContact(({ entity, other, started }) => {
    if (!started || !snowballs.has(entity)) return;
    if (other !== null) ctx.ports.hit.emit({ target: other, by: snowballs.get(entity)!.by });
    ctx.physics.despawn(entity);
  });

  ctx.system('simulate', (tick) => {
    for (const snowball of snowballs.all()) {
      if (tick >= snowballs.get(snowball)!.meltsAt) ctx.physics.despawn(snowball);
    }
  });
});
