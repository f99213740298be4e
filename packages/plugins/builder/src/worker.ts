import { type Entity, Hooks, type PlayerId, TICK_RATE } from '@gable/core';
import { type Player, defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import contract from './contract.ts';
import { Platforms } from './platforms.ts';

export default defineWorker(contract, (ctx) => {
  const { options, players, ports } = ctx;
  const characters = ctx.use(character).service;
  const platforms = new Platforms(ctx, characters);
  const limits = new Hooks<[Entity], string | null | undefined>('limit');
  /** The tick in which each player's button last built. It is changed in place, which recordings' hashes do not see. */
  const builtAt = ctx.saved<Record<PlayerId, number>>({ version: 1, initial: {} }).value;
  /** The tick in which it last complained. */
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

  function followBuildButton(player: Player, tick: number): void {
    const pressed = player.actions.pressed('build');
    const wanted = pressed || (options.repeat && player.actions.down('build'));
    if (!wanted) return;
    const wait = Math.round(options.cooldown * TICK_RATE);
    const isRecent = (then = -Infinity) => then <= tick && tick - then < wait;
    const by = characters.characterOf(player.id);
    if (by === undefined || isRecent(builtAt[player.id])) return;

    const reason = limits.first(by);
    if (reason) {
      if (pressed) ports.limited.emit({ reason, by });
      return;
    }
    const plan = platforms.plan(by);
    // A held button tries every tick, but complains only once a cooldown.
    if (plan.refusal && !pressed && isRecent(refusedAt.get(player))) return;
    if (plan.refusal) refusedAt.set(player, tick);
    else builtAt[player.id] = tick;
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
