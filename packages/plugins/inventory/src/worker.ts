import { type Entity, GableError, Registry, Transform, check } from '@gable/core';
import { type Player, defineWorker } from '@gable/physics-worker';
import type health from '@gable/plugin-health';
import pointing from '@gable/plugin-pointing';
import { Bag, Container } from './components.ts';
import contract from './contract.ts';
import type { Use } from './service.ts';
import { checkStack, countIn } from './stacks.ts';
import { Catalogue } from './worker/catalogue.ts';
import { Chests, slotsIn } from './worker/chests.ts';
import { Drops } from './worker/drops.ts';
import { createHands } from './worker/hands.ts';
import { Holders } from './worker/holders.ts';
import { createPickUps } from './worker/pick-ups.ts';
import { createStock } from './worker/stock.ts';

export default defineWorker(contract, (ctx) => {
  const { players, ports } = ctx;
  const isReplica = ctx.side === 'replica';
  const catalogue = new Catalogue(ctx);
  const holders = new Holders(ctx, catalogue);
  const drops = new Drops(ctx, catalogue);
  const chests = new Chests(ctx, catalogue, drops);
  const parts = { ctx, catalogue, holders, drops, chests };
  const stock = createStock(parts);
  const hands = createHands(parts, stock);
  const pickUps = createPickUps(parts, stock);
  const users = new Registry<{ item: string | null; listener: (use: Use) => unknown }>();

  ctx.provide((user) => ({
    define: (item) => catalogue.define(user, item),
    kindOf: catalogue.kindOf,
    check: (stack) => catalogue.checkNew(stack),
    slotsOf: holders.slotsOf,
    count: (holder, item) => countIn(holders.slotsOf(holder), item),
    give: stock.give,
    take: stock.take,
    put: stock.put,
    held: stock.held,
    handOf: stock.handOf,
    consume: stock.consume,
    attach: stock.attach,
    containerAt: chests.at,
    open: hands.open,
    spill: stock.spill,
    drop: (stack, at, options) => drops.make(catalogue.checkNew(stack), at, options),
    onUse(item, listener) {
      if (item !== null) check.text('item', item);
      return users.add(user, { item, listener: user.guard('use', listener) });
    },
    lock: (judge) => hands.locks.add(user, judge),
    lockOf: (by, container) => hands.locks.first({ by, container }) || null,
    onPickUp: (listener) => pickUps.listeners.add(user, listener),
    onLost: (listener) => drops.losses.add(user, listener),
  }));

  const isDead = (by: Entity) => ctx.find<typeof health>('health')?.service.stateOf(by)?.dead === true;

  function sender(): Entity {
    const { entity } = players.sender;
    if (entity !== undefined && ctx.store(Transform).has(entity)) return entity;
    throw new GableError('There is no player yet.');
  }
  ports.select.answer((slot) => holders.select(sender(), slot));
  ports.choose.on((slot) => {
    const { entity } = players.sender;
    const isSlot = Number.isInteger(slot) && slot >= 0 && slot < holders.hotbar;
    if (isSlot && entity !== undefined && ctx.store(Bag).has(entity)) holders.select(entity, slot);
  });
  ports.move.answer((message) => {
    if (isDead(sender())) throw new GableError('The dead cannot move items.');
    hands.move(sender(), message);
  });
  ports.give.answer((message) => {
    // A server lets only its hosts send through this port.
    if (!players.sender.host && ctx.side === 'alone') throw new GableError('Only the host can make items.');
    const { item, count, data } = checkStack('the stack', message);
    stock.give(sender(), item, count, data);
  });

  function use(by: Entity): void {
    const target = ctx.use(pointing).service.targetOf(by);
    const container = target?.cell ? chests.at(target.cell) : target?.entity;
    if (container && ctx.store(Container).get(container)?.opens) {
      hands.open(by, container);
      return;
    }
    // The server has yet to make this chest's container, and will then open it.
    if (isReplica && target && !container && slotsIn(ctx.grid.palette.blocks[target.block]!) > 0) return;
    const event = { by, held: stock.held(by), target };
    const asked = users.items.filter(({ item }) => item === null || item === event.held?.item).toReversed();
    if (asked.some(({ listener }) => listener(event) !== false)) ports.used.emit(event);
  }

  function followButtons({ actions }: Player, by: Entity): void {
    const { hotbar } = holders;
    const selected = holders.selectedOf(by);
    const step = Number(actions.pressed('hotbar.next')) - Number(actions.pressed('hotbar.previous'));
    let slot = (selected + step + hotbar) % hotbar;
    for (let key = 0; key < hotbar; key++) if (actions.pressed(`hotbar.${key + 1}`)) slot = key;
    if (slot !== selected) holders.select(by, slot);
    if (isDead(by)) return;
    if (actions.pressed('item.drop') && !isReplica) hands.move(by, { from: stock.handOf(by), to: null, count: 1 });
    if (actions.pressed('item.use')) use(by);
  }

  if (isReplica) {
    // The hotbar and the use of an item are predicted. All else waits for the server.
    ctx.system('commands', () => {
      const by = players.me.entity;
      if (by !== undefined && ctx.store(Bag).has(by)) followButtons(players.me, by);
    });
    return;
  }

  ctx.system('commands', () => {
    holders.showBags();
    chests.catchUp();
    for (const player of players.all) {
      const by = player.entity;
      if (by !== undefined && ctx.store(Transform).has(by)) followButtons(player, by);
    }
  });
  ctx.system('queries', (tick) => {
    chests.catchUp();
    drops.step(tick);
    for (const { entity } of players.all) if (entity !== undefined && !isDead(entity)) pickUps.gather(entity);
  });
});
