import { type Entity, Hooks } from '@gable/core';
import { type Player, defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import contract from './contract.ts';
import { cooldownsOf, isRecent } from './cooldowns.ts';
import { boundGuests } from './guests.ts';
import { Platforms } from './platforms.ts';

export default defineWorker(contract, (ctx) => {
  const { options, players, ports } = ctx;
  const characters = ctx.use(character).service;
  const platforms = new Platforms(ctx, characters);
  const limits = new Hooks<[Entity], string | null | undefined>('limit');
  const cooldowns = cooldownsOf(ctx);
  /** The tick in which each player's button last complained. */
  const refusedAt = new WeakMap<Player, number>();

  ctx.provide((user) => ({
    plan: (by) => platforms.plan(by),
    build: (by) => platforms.build(by, platforms.plan(by)),
    platforms: () => platforms.oldestFirst(),
    limit: (judge) => limits.add(user, judge),
  }));
  ports.clear.answer(() => {
    const { host, id } = players.sender;
    platforms.remove(host ? platforms.oldestFirst() : platforms.of(id));
  });
  ports.clearAll.answer(() => platforms.remove(platforms.oldestFirst()));
  if (ctx.side === 'authority') boundGuests(ctx, platforms);

  function followBuildButton(player: Player, tick: number): void {
    const pressed = player.actions.pressed('build');
    const wanted = pressed || (options.repeat && player.actions.down('build'));
    if (!wanted || player.waiting) return;
    const by = characters.characterOf(player.id);
    if (by === undefined || cooldowns.isRunning(player, by)) return;

    const reason = limits.first(by);
    if (reason) {
      if (pressed) ports.limited.emit({ reason, by });
      return;
    }
    const plan = platforms.plan(by);
    // A held button tries every tick, but complains only once a cooldown.
    if (plan.refusal && !pressed && isRecent(ctx, refusedAt.get(player))) return;
    if (plan.refusal) refusedAt.set(player, tick);
    else cooldowns.start(player, by);
    platforms.build(by, plan);
  }

  ctx.system('simulate', (tick) => {
    for (const player of players.all) {
      if (player.actions.pressed('unbuild')) platforms.remove(platforms.of(player.id).slice(-1));
      followBuildButton(player, tick);
    }
    const { cap, lifetime } = options;
    if (cap !== null) platforms.remove(platforms.beyond(cap));
    if (lifetime !== null) platforms.remove(platforms.expired(lifetime));
  });

  ctx.system('publish', () => {
    const player = ports.wantsPlan.value ? characters.player() : undefined;
    const mayBuild = player !== undefined && !limits.first(player);
    const plan = mayBuild ? platforms.plan(player) : null;
    if (JSON.stringify(plan) !== JSON.stringify(ports.plan.value)) ports.plan.set(plan);
  });
});
