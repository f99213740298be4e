import { type Entity, TICK_RATE, add, check } from '@gable/core';
import { type Player, defineWorker } from '@gable/physics-worker';
import type character from '@gable/plugin-character';
import type health from '@gable/plugin-health';
import inventory, { type Stack } from '@gable/plugin-inventory';
import pointing from '@gable/plugin-pointing';
import { IDLE, type Progress, createBreaking } from './breaking.ts';
import contract, { Mining, type Work } from './contract.ts';
import { createPlacing } from './placing.ts';
import { Rules, hardnessOf } from './rules.ts';

export default defineWorker(contract, (ctx) => {
  const items = ctx.use(inventory).service;
  const states = ctx.store(Mining);
  const rules = new Rules();
  const dig = createBreaking(ctx, rules);
  const place = createPlacing(ctx, rules);
  const pause = () => Math.max(1, Math.round(ctx.options.repeat * TICK_RATE));

  function checkDrops(stacks: readonly Stack[] | undefined): readonly Stack[] | undefined {
    return stacks && check.list('The drops', stacks).map((stack) => items.check(stack as Stack));
  }

  // Answers are checked within their plugin's guard, so that a wrong one stops that plugin and not this.
  ctx.provide((user) => ({
    hardnessOf: (block) => hardnessOf(block, ctx.options),
    speed(factor) {
      const checked = (work: Work) => check.number('A speed', factor(work), 0);
      return rules.speeds.add(user, user.guard('speed', checked));
    },
    veto: (judge) => rules.vetoes.add(user, judge),
    drops(change) {
      const checked = (work: Work, stacks: readonly Stack[]) => checkDrops(change(work, stacks));
      return rules.drops.add(user, user.guard('drops', checked));
    },
    onBreak: (listener) => rules.broken.add(user, listener),
    onPlace: (listener) => rules.placed.add(user, listener),
  }));

  items.onUse(null, ({ by, target }) => {
    if (!place(by, target)) return false;
    // This tick's system has yet to count one off.
    states.add(by, { ...states.get(by), repeat: pause() + 1 });
    return true;
  });

  /** Places again while `item.use` stays down after a placement. Returns the ticks until the next. */
  function repeatPlacing({ actions }: Player, by: Entity, ticks: number): number {
    if (ticks === 0 || !actions.down('item.use')) return 0;
    if (ticks > 1) return ticks - 1;
    place(by, ctx.use(pointing).service.targetOf(by), true);
    return pause();
  }

  /** It is let go at once, so it stays turned only while it stands, and nothing is held if this plugin stops. */
  function face(by: Entity, { x, y, z }: Progress): void {
    const characters = ctx.find<typeof character>('character')?.service;
    if (!ctx.options.face || !characters?.has(by)) return;
    characters.face(by, add([x + 0.5, y, z + 0.5], characters.stateOf(by).feet, -1));
    characters.face(by, null);
  }

  function follow(player: Player, by: Entity): void {
    const { actions } = player;
    const pressed = actions.pressed('mine');
    const isMining = pressed || actions.down('mine');
    if (!isMining && !states.has(by)) return;
    if (ctx.find<typeof health>('health')?.service.stateOf(by)?.dead) return states.remove(by);
    const before = states.get(by) ?? Mining.defaults;
    const progress = isMining ? dig(by, before, pressed) : IDLE;
    const repeat = repeatPlacing(player, by, before.repeat);
    if (progress.block > 0) face(by, progress);
    if (progress === IDLE && repeat === 0) states.remove(by);
    else states.add(by, { ...progress, repeat });
  }

  /** The time that a block takes depends on rules that may run only on the server, so only an instant break is predicted. */
  function predict(player: Player, by: Entity): void {
    if (ctx.options.creative) return follow(player, by);
    const before = states.get(by);
    if (!before?.repeat) return;
    const repeat = repeatPlacing(player, by, before.repeat);
    if (repeat === 0 && !player.actions.down('mine')) states.remove(by);
    else states.set(by, { repeat });
  }

  if (ctx.side === 'replica') {
    const { me } = ctx.players;
    ctx.system('commands', () => {
      if (me.entity !== undefined) predict(me, me.entity);
    });
    return;
  }

  ctx.system('commands', () => {
    for (const entity of states.all()) {
      if (!ctx.players.all.some((player) => player.entity === entity)) states.remove(entity);
    }
    for (const player of ctx.players.all) {
      if (player.entity !== undefined && !player.waiting) follow(player, player.entity);
    }
  });
});
