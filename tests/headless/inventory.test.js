import { Transform, readMap, writeMap } from '@gable/core';
import character from '@gable/plugin-character';
import inventory from '@gable/plugin-inventory';
import levels from '@gable/plugin-levels';
import { describe, expect, test } from 'vitest';
import { aimDown, playWithItems } from '../support/items.js';
import { air, standAt, stone } from '../support/scenes.js';

const total = (stacks) => stacks.reduce((sum, stack) => sum + (stack?.count ?? 0), 0);
const dropAt = (game, at, count = 1, item = 'sand') =>
  game.rule(({ items }, given) => items.drop(given.stack, given.at, { velocity: [0, 0, 0] }), {
    at,
    stack: { item, count },
  });
const throughFile = (map) => readMap(writeMap(map.snapshot({ session: true })));

describe('a bag', () => {
  test('stacks blocks and declared items, and drops what does not fit', async () => {
    const game = await playWithItems();
    expect(await game.run('give stone 70', 'give egg 17', 'give stairs@2', 'give ladder', 'items')).toEqual([
      { slot: 0, item: 'stone', count: 64 },
      { slot: 1, item: 'stone', count: 6 },
      { slot: 2, item: 'egg', count: 16 },
      { slot: 3, item: 'egg', count: 1 },
      { slot: 4, item: 'stairs', count: 1 },
      { slot: 5, item: 'ladder', count: 1 },
    ]);
    await expect(game.run('give eg')).rejects.toThrow('Did you mean "egg"?');
    await expect(game.run('give air')).rejects.toThrow('There is no item or block "air"');

    await game.run('give pickaxe 33', 'tick 120');
    expect(game.drops()).toMatchObject([{ item: 'pickaxe', count: 3 }]);
    expect(await game.rule(({ items, me }) => items.take(me, 'stone', 71))).toBe(false);
    expect(await game.rule(({ items, me }) => items.take(me, 'stone', 6))).toBe(true);
    await game.run('tick 1');
    expect(game.drops()).toMatchObject([{ item: 'pickaxe', count: 2 }]);
  });

  test('moves, splits, swaps and sends stacks, and joins only those with equal data', async () => {
    const game = await playWithItems();
    const holder = game.context.focus();
    const move = (from, to, count) =>
      game.ports.move.request({
        from: { holder, slot: from },
        to: to === 'across' ? holder : { holder, slot: to },
        count,
      });
    await game.run('give egg 20', 'give stone 5');
    await move(0, 1, 15);
    await move(2, 0);
    await move(1, 0, 3);
    await move(2, 'across');
    await game.rule(({ items, me }) => {
      items.give(me, 'stone', 1, { a: 1, b: 2 });
      items.give(me, 'stone', 1, { b: 2, a: 1 });
    });
    expect(await game.run('items')).toEqual([
      { slot: 0, item: 'stone', count: 5 },
      { slot: 1, item: 'egg', count: 16 },
      { slot: 2, item: 'stone', count: 2, data: { a: 1, b: 2 } },
      { slot: 9, item: 'egg', count: 4 },
    ]);
  });

  test('a message of the wrong shape is refused, and changes nothing', async () => {
    const game = await playWithItems();
    const holder = game.context.focus();
    const from = { holder, slot: 0 };
    const before = await game.run('give stone 5', 'items');
    const counts = [0, -1, 1.5, Number.NaN, '2'].map((count) => ({ from, to: null, count }));
    const slots = [-1, 36, 0.5, 'length'].map((slot) => ({ from, to: { holder, slot } }));
    for (const message of [null, {}, { from }, { from, to: 9999 }, ...counts, ...slots])
      await expect(game.ports.move.request(message)).rejects.toThrow(/must be|out of reach/);
    await expect(game.ports.select.request(9)).rejects.toThrow('slot must be');
    expect(await game.run('items')).toEqual(before);
    expect(game.faults).toEqual([]);
  });

  test('keeps items of a kind that the game no longer declares, and slots beyond a smaller bag', async () => {
    const old = await playWithItems();
    await old.run('give egg 20', 'give stone 200');
    await dropAt(old, [9, 1.5, 9], 3, 'egg');
    const game = await playWithItems({ options: { items: [], slots: 4, stack: 10 } });
    await game.context.map.open(throughFile(old.context.map));
    await game.run('tick 1');
    expect(game.bag()).toEqual(old.bag().slice(0, 6));
    expect(game.use(inventory).service.kindOf('egg').known).toBe(false);

    const holder = game.context.focus();
    await game.ports.move.request({ from: { holder, slot: 0 }, to: null });
    await game.ports.move.request({ from: { holder, slot: 5 }, to: { holder, slot: 0 } });
    await old.context.map.open(throughFile(game.context.map));
    await old.run('tick 1');
    expect(total([...old.bag(), ...old.drops()])).toBe(223);
  });

  test('a damaged bag stops the plugin with the cause, and stays in the map', async () => {
    const game = await playWithItems();
    await game.run('give stone 5');
    const text = writeMap(game.context.map.snapshot({ session: true })).replace('"count":5', '"count":"many"');
    await game.context.map.open(readMap(text));
    await game.run('tick 1');
    expect(game.faults[0].message).toContain('The count of slot 0 of the bag of "host"');
    expect(writeMap(game.context.map.snapshot({ session: true }))).toContain('"count":"many"');
  });

  test('each player starts once, has their own, and finds it again after leaving', async () => {
    const game = await playWithItems({ options: { start: { planks: 3 } } });
    async function join() {
      const guest = game.context.players.join('Ada', 'ada');
      await guest.ports(character).teleport.request([9.5, 1, 9.5]);
      await game.run('tick 1');
      return { guest, entity: await game.rule(({ ctx }) => ctx.players.get('ada').entity) };
    }
    const { guest, entity } = await join();
    await dropAt(game, [9.5, 1.5, 9.5], 2, 'planks');
    await game.run('tick 30');
    const stealing = { from: { holder: game.context.focus(), slot: 0 }, to: entity };
    await expect(guest.ports(inventory).move.request(stealing)).rejects.toThrow('out of reach');
    await expect(guest.ports(inventory).give.request({ item: 'stone', count: 1 })).rejects.toThrow('Only the host');
    guest.leave();
    await game.context.clock.settle();
    await game.context.map.open(throughFile(game.context.map));
    const again = await join();
    expect([total(game.bag()), total(game.bag(again.entity))]).toEqual([3, 5]);
  });

  test('goes along to another level, while drops stay in theirs', async () => {
    const game = await playWithItems({ also: 'levels' });
    const { service } = game.use(levels);
    const { map } = game.context;
    await map.setMarkers([{ kind: 'spawn', position: [0.5, 1, 0.5] }]);
    const cave = map.snapshot();
    service.define('cave', () => cave);
    await game.run('give egg 3', 'give ladder');
    await dropAt(game, [9, 1.5, 9]);
    await service.travel('cave');
    expect(await game.run('tick 1', 'items')).toEqual([
      { slot: 0, item: 'egg', count: 3 },
      { slot: 1, item: 'ladder', count: 1 },
    ]);
    expect(await game.rule(({ items }) => items.kindOf('ladder').known)).toBe(true);
    expect(game.drops()).toEqual([]);
  });

  test('the newest listener for a use is asked first, and can pass it on', async () => {
    const game = await playWithItems();
    await game.rule(({ items, heard }) => {
      items.onUse('egg', ({ by }) => heard.push(items.consume(by)));
      items.onUse(null, ({ held, target }) => {
        heard.push([held?.item, target.cell]);
        return false;
      });
    });
    await game.run('give egg', aimDown(2, 0), 'press item.use', 'tick 1', 'press item.use', 'tick 1');
    expect(await game.rule(({ heard }) => heard)).toEqual([
      ['egg', [2, 0, 0]],
      { item: 'egg', count: 1 },
      [undefined, [2, 0, 0]],
    ]);
  });
});

describe('a container', () => {
  async function withChest() {
    const game = await playWithItems();
    await game.run('fill 3 1 0 3 1 0 chest');
    const chest = await game.rule(({ items }) => items.containerAt([3, 1, 0]));
    await game.rule(({ items }, holder) => items.give(holder, 'egg', 20), chest);
    return { game, chest };
  }

  test('opens on use, and only within reach and when it is not locked', async () => {
    const { game, chest } = await withChest();
    const opened = game.heard(inventory, 'opened');
    const take = (slot) => game.ports.move.request({ from: { holder: chest, slot }, to: game.context.focus() });
    await game.run('give stone', aimDown(3, 0), 'press item.use', 'tick 1');
    expect(opened).toEqual([{ by: game.context.focus(), container: chest }]);
    await take(0);
    await game.run(standAt(20, 0));
    await expect(take(1)).rejects.toThrow('out of reach');

    await game.rule(({ items }) => items.lock(({ by }) => (items.count(by, 'pickaxe') ? null : 'It is locked.')));
    await game.run(standAt(1, 0), 'press item.use', 'tick 1');
    await expect(take(1)).rejects.toThrow('It is locked.');
    await game.run('hold mine', 'tick 60');
    expect(await game.blockAt(3, 1, 0)).toBe('chest');
    expect(game.log).toEqual(['It is locked.', 'It is locked.']);
    expect(total(game.bag())).toBe(17);
  });

  test.for([
    ['cleared', [air(3, 1, 0, 3, 1, 0)]],
    ['buried in other blocks', [stone(2, 1, -5, 12, 9, 5)]],
    ['cleared while the plugin is off', ['plugin inventory off', air(3, 1, 0, 3, 1, 0), 'plugin inventory on']],
  ])('spills when its cell is %s', async ([, lines]) => {
    const { game } = await withChest();
    await game.run(standAt(-9, 0), lines, 'tick 90');
    expect(total(game.drops())).toBe(20);
    expect(game.chests()).toEqual([]);
    for (const { at } of game.drops()) expect(await game.blockAt(...at.map(Math.floor))).toBe('air');
  });

  test('moves with its cell, and after an undo has only what still lay there', async () => {
    const { game, chest } = await withChest();
    const { voxels } = game.context;
    const [data] = await voxels.readData({ min: [3, 1, 0], max: [3, 1, 0] });
    await voxels.edit({ cell: [9, 1, 0], block: 'chest', data: [{ ...data, cell: [9, 1, 0] }] });
    await game.run(air(3, 1, 0, 3, 1, 0), 'tick 1');
    expect(game.drops()).toEqual([]);

    const { undo, undoData } = await voxels.edit({ cell: [9, 1, 0], block: 'air' });
    expect(game.drops().map(({ at }) => Math.floor(at[0]))).toEqual([9, 9]);
    await game.rule(({ ctx }, drop) => ctx.entities.destroy(drop), game.drops()[1].id);
    await voxels.edit({ patch: undo, data: undoData });
    expect([total(game.slotsOf(chest)), total(game.drops())]).toEqual([16, 0]);
  });

  test('that was emptied and removed comes back empty, whatever the undo holds', async () => {
    const { game, chest } = await withChest();
    const { voxels } = game.context;
    const [data] = await voxels.readData({ min: [3, 1, 0], max: [3, 1, 0] });
    const move = () => voxels.edit({ cell: [9, 1, 0], block: 'chest', data: [{ ...data, cell: [9, 1, 0] }] });
    const takeBack = ({ undo, undoData }) => voxels.edit({ patch: undo, data: undoData });
    await takeBack(await move());
    expect(total(game.slotsOf(chest))).toBe(20);

    const moved = await move();
    await game.rule(({ items }, holder) => items.take(holder, 'egg', 20), chest);
    await game.run(air(9, 1, 0, 9, 1, 0));
    await takeBack(moved);
    await game.ports.move.request({ from: { holder: chest, slot: 0 }, to: game.context.focus() });
    expect([total(game.slotsOf(chest)), total(game.bag())]).toEqual([0, 0]);
  });

  test('can be on a body, and keeps its items while that plugin is off', async () => {
    const game = await playWithItems();
    const opened = game.heard(inventory, 'opened');
    const cart = await game.rule(({ ctx, items }) => {
      const body = ctx.physics.spawn({
        kind: 'fixed',
        shape: { type: 'box', size: [1, 1, 1] },
        position: [3.5, 1.5, 0.5],
      });
      items.attach(body, { slots: 2, label: 'Cart' });
      items.give(body, 'sand', 100);
      return body;
    });
    await game.run('plugin item-rules off', 'tick 1', 'plugin item-rules on', 'tick 1');
    await game.run(aimDown(3, 0), 'press item.use', 'tick 1');
    expect(opened).toMatchObject([{ container: cart }]);
    expect([total(game.slotsOf(cart)), total(game.drops())]).toEqual([100, 0]);
    await game.rule(({ items }, holder) => items.spill(holder), cart);
    await game.run(standAt(-9, 0), 'tick 60');
    expect([total(game.slotsOf(cart)), total(game.drops())]).toEqual([0, 100]);
  });
});

describe('a drop', () => {
  const heights = (game) => game.drops().map(({ at }) => Number(at[1].toFixed(1)));

  test('lands on slabs and fixed bodies, floats, and falls when its ground goes', async () => {
    const game = await playWithItems();
    await game.run('fill 8 1 0 8 1 0 slab', 'fill 16 1 0 16 4 0 water');
    const { id } = await game.run('spawn fixed 12.5 3 0.5 2 1 2');
    for (const at of [8.5, 12.5]) await dropAt(game, [at, 6, 0.5]);
    await dropAt(game, [16.5, 1.5, 0.5]);
    await game.run('tick 200');
    expect(heights(game)).toEqual([1.5, 3.5, 4.9]);
    await game.run(air(8, 1, 0, 16, 4, 0), `despawn ${id}`, 'tick 60');
    expect(heights(game)).toEqual([1, 1, 1]);
  });

  test('comes out of blocks that were put on it, also while the plugin was off', async () => {
    const game = await playWithItems();
    for (const x of [9.5, 19.5]) await dropAt(game, [x, 1.5, 0.5]);
    await game.run('tick 30', stone(6, 1, -3, 12, 5, 3), 'tick 1');
    await game.run('plugin inventory off', stone(19, 1, 0, 19, 1, 0), 'plugin inventory on', 'tick 30');
    expect(heights(game)).toEqual([6, 2]);
  });

  test('that is thrown stops at a wall, and waits before it comes back', async () => {
    const game = await playWithItems();
    await game.run(stone(1, 1, -2, 1, 5, 2), 'give egg 2', 'aim 0.5 2.5 0.5 1 0 0', 'press item.drop', 'tick 80');
    expect(game.drops()[0].at[0]).toBeLessThan(1);
    expect(total(game.bag())).toBe(1);
    await game.run('tick 20');
    expect(total(game.bag())).toBe(2);
  });

  test('joins those beside it, up to a stack', async () => {
    const game = await playWithItems();
    await game.rule(({ items }) => {
      for (let made = 0; made < 200; made++) items.drop({ item: 'sand', count: 1 }, [9, 3, 9], { velocity: [0, 0, 0] });
      items.drop({ item: 'egg', count: 1 }, [9, 3, 9]);
    });
    await game.run('tick 90');
    expect(game.drops().map(({ count }) => count)).toEqual([64, 64, 64, 8, 1]);
  });

  test('at rest asks the physics nothing and changes nothing', async () => {
    const game = await playWithItems();
    await game.rule(({ items }) => {
      for (let made = 0; made < 100; made++) items.drop({ item: 'egg', count: 16 }, [5 + made / 5, 2, 9]);
    });
    await game.run('spawn fixed -9 3 0 1 1 1', 'tick 90');
    const { token } = game.context.map.changesSince();
    await game.inHalfOf(inventory, (ctx) => {
      ctx.physics.raycast = () => ctx.fail('test', new Error('A resting drop has cast a ray.'));
    });
    await game.run('tick 60');
    expect(game.context.map.changesSince(token).entities).toHaveLength(0);
    expect(game.faults).toEqual([]);
  });

  test('that a game moves falls again, and is picked up at its new place', async () => {
    const game = await playWithItems();
    await game.rule(({ items }) => {
      for (let made = 0; made < 40; made++) items.drop({ item: 'pickaxe', count: 1 }, [20, 1.5, 20]);
    });
    await game.run('tick 60');
    const lift = (ctx, place, drop) => ctx.store(place).set(drop, { x: 0.5, y: 9, z: 0.5 });
    await game.inHalfOf(inventory, lift, Transform, game.drops()[0].id);
    expect(await game.run('tick 60', 'items')).toEqual([{ slot: 0, item: 'pickaxe', count: 1 }]);
  });

  test('that falls out of the world or expires is reported', async () => {
    const game = await playWithItems();
    await game.rule(({ items, heard }) => items.onLost(({ stack, reason }) => heard.push([stack.count, reason])));
    await dropAt(game, [50, 1, 0], 2);
    await dropAt(game, [9, 2, 0], 3);
    await game.run('set inventory.lifetime 4', 'tick 300');
    expect(await game.rule(({ heard }) => heard)).toEqual([
      [2, 'fell'],
      [3, 'expired'],
    ]);
    expect(game.drops()).toEqual([]);
  });
});
