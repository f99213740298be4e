import { type Entity, Hooks, TICK_RATE, add, scale } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import contract, { Platform, type Plan } from './contract.ts';
import { planPlatform } from './plan.ts';

export default defineWorker(contract, (ctx) => {
  const { options, actions, ports } = ctx;
  const characters = ctx.use(character).service;
  const platforms = ctx.store(Platform);
  const plan = (by: Entity) => planPlatform(ctx.physics, characters, by, options.size);
  const cooldown = () => Math.round(options.cooldown * TICK_RATE);
  let builtAt = -Infinity;
  let refusedAt = -Infinity;

  function build(by: Entity, { box, resting, refusal }: Plan): Entity | undefined {
    if (refusal) return void ports.refused.emit({ reason: refusal, by, box });
    const shape = { type: 'box', size: add(box.max, box.min, -1) } as const;
    const platform = ctx.physics.spawn({
      kind: 'fixed',
      shape,
      position: scale(add(box.min, box.max), 0.5),
      colour: options.colour,
    });
    platforms.add(platform, { builtAt: ctx.tick });
    if (resting) characters.lift(by, box.max[1]);
    ports.built.emit({ platform, by, box });
    return platform;
  }

  const forbids = new Hooks<[Entity], string | null | undefined>('limit');
  ctx.provide((user) => ({
    plan,
    build: (by) => build(by, plan(by)),
    platforms: platforms.all,
    limit: (judge) => forbids.add(user, judge),
  }));
  ports.clear.answer(() => platforms.all().forEach(ctx.entities.destroy));

  ctx.system('simulate', (tick) => {
    if (actions.pressed('unbuild')) platforms.all().slice(-1).forEach(ctx.entities.destroy);
    const pressed = actions.pressed('build');
    const player =
      (pressed || (options.repeat && actions.down('build'))) && tick - builtAt >= cooldown() && characters.player();
    const reason = player && forbids.first(player);
    if (reason && pressed) ports.limited.emit({ reason, by: player });
    if (player && !reason) {
      const planned = plan(player);
      // A held button tries every tick, but complains only once a cooldown.
      if (!planned.refusal) builtAt = tick;
      else if (pressed || tick - refusedAt >= cooldown()) refusedAt = tick;
      if (builtAt === tick || refusedAt === tick) build(player, planned);
    }

    const { cap, lifetime } = options;
    if (cap === null && lifetime === null) return;
    platforms.all().forEach((platform, index, all) => {
      const expired = lifetime !== null && tick - platforms.get(platform)!.builtAt >= lifetime * TICK_RATE;
      if (expired || all.length - index > (cap ?? Infinity)) ctx.entities.destroy(platform);
    });
  });

  ctx.system('publish', () => {
    const player = ports.wantsPlan.value && characters.player();
    const planned = player && !forbids.first(player) ? plan(player) : null;
    if (JSON.stringify(planned) !== JSON.stringify(ports.plan.value)) ports.plan.set(planned);
  });
});
