import { type Entity, Hooks, TICK_RATE } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import contract from './contract.ts';
import { Platforms } from './platforms.ts';

export default defineWorker(contract, (ctx) => {
  const { options, actions, ports } = ctx;
  const characters = ctx.use(character).service;
  const platforms = new Platforms(ctx, characters);
  const limits = new Hooks<[Entity], string | null | undefined>('limit');
  /** The ticks in which the player's button last built, and last complained. */
  let builtAt = -Infinity;
  let refusedAt = -Infinity;

  ctx.provide((user) => ({
    plan: (by) => platforms.plan(by),
    build: (by) => platforms.build(by, platforms.plan(by)),
    platforms: () => platforms.oldestFirst(),
    limit: (judge) => limits.add(user, judge),
  }));
  ports.clear.answer(() => platforms.remove(platforms.oldestFirst()));

  function followBuildButton(tick: number): void {
    const pressed = actions.pressed('build');
    const wanted = pressed || (options.repeat && actions.down('build'));
    const cooldown = Math.round(options.cooldown * TICK_RATE);
    if (!wanted || tick - builtAt < cooldown) return;
    const player = characters.player();
    if (player === undefined) return;

    const reason = limits.first(player);
    if (reason) {
      if (pressed) ports.limited.emit({ reason, by: player });
      return;
    }
    const plan = platforms.plan(player);
    // A held button tries every tick, but complains only once a cooldown.
    if (plan.refusal && !pressed && tick - refusedAt < cooldown) return;
    if (plan.refusal) refusedAt = tick;
    else builtAt = tick;
    platforms.build(player, plan);
  }

  ctx.system('simulate', (tick) => {
    if (actions.pressed('unbuild')) platforms.remove(platforms.oldestFirst().slice(-1));
    followBuildButton(tick);
    const { cap, lifetime } = options;
    if (cap !== null && platforms.count > cap) platforms.remove(platforms.oldestFirst().slice(0, -cap));
    if (lifetime !== null) platforms.remove(platforms.expired(lifetime));
  });

  ctx.system('publish', () => {
    const player = ports.wantsPlan.value ? characters.player() : undefined;
    const mayBuild = player !== undefined && !limits.first(player);
    const plan = mayBuild ? platforms.plan(player) : null;
    if (JSON.stringify(plan) !== JSON.stringify(ports.plan.value)) ports.plan.set(plan);
  });
});
