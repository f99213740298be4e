import { readMap, writeMap } from '@gable/core';
import character from '@gable/plugin-character';
import inventory from '@gable/plugin-inventory';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aimDown, playWithItems } from '../support/items.js';
import { air, standAt, stone } from '../support/scenes.js';
import { SEEDED } from '../support/worlds.js';

const SLOTS = 5;
const ITEMS = ['brick', 'chest', 'egg', 'pickaxe'];
/** The floor is small, so that what is thrown often falls off it. */
const FLOOR = [air(-30, 0, -30, 30, 0, 30), stone(-3, 0, -3, 3, 0, 3)];
const BOXES = ['2 1 0', '0 1 2'].map((cell) => `fill ${cell} ${cell} crate`);

const upTo = (most) => fc.nat({ max: most });
const near = fc.integer({ min: -3, max: 3 });
const step = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const place = fc.record({ holder: upTo(3), slot: upTo(SLOTS - 1) });
const move = step('move', {
  byGuest: fc.boolean(),
  from: place,
  to: fc.oneof(place, upTo(3), fc.constant(null)),
  count: fc.option(fc.integer({ min: 1, max: 20 }), { nil: undefined }),
});
const steps = fc.oneof(
  { arbitrary: move, weight: 8 },
  {
    arbitrary: step('press', { action: fc.constantFrom('item.use', 'item.drop'), slot: upTo(2), x: near, z: near }),
    weight: 4,
  },
  { arbitrary: step('mine', { x: near, z: near }), weight: 2 },
  { arbitrary: step('walk', { x: near, z: near, ticks: upTo(160) }), weight: 3 },
  step('throw', { x: near, z: near }),
  step('edit', { x: near, z: near, block: fc.constantFrom('air', 'stone', 'water') }),
  step('edit', { x: fc.constant(2), z: fc.constant(0), block: fc.constantFrom('air', 'stone') }),
  ...['undo', 'undo', 'reload', 'switch', 'rejoin'].map((kind) => step(kind)),
  step('limits', { slots: fc.integer({ min: 1, max: SLOTS }), stack: fc.integer({ min: 1, max: 20 }) }),
);

/** Runs in the worker. It counts what is carried, stored, lying and built, and so reads no bookkeeping of the plugin's. */
function census({ ctx, items }, { holders, lying }) {
  const stacks = [...ctx.players.all.map(({ entity }) => entity), ...holders].flatMap(items.slotsOf);
  const found = [...stacks, ...lying].filter(Boolean);
  for (let x = -4; x <= 4; x++) {
    for (let z = -4; z <= 4; z++) {
      for (let y = -1; y <= 9; y++) {
        found.push({ item: ctx.grid.palette.blocks[ctx.grid.get(x, y, z)].name.split('@')[0], count: 1 });
      }
    }
  }
  return found;
}

test('no sequence of moves, drops, pick-ups, mining, saves and loads makes or loses an item', async () => {
  const options = { items: [{ name: 'pickaxe', stack: 1 }, { name: 'egg' }], slots: SLOTS, hotbar: 3, stack: 20 };
  const game = await playWithItems({ options });
  const { map, voxels, plugins, players, clock } = game.context;
  const lost = game.heard(inventory, 'lost');
  const happened = { moved: 0, pickedUp: game.heard(inventory, 'pickedUp'), lost: 0 };
  let guest;
  let undo;

  async function join() {
    guest = players.join('Ada', 'ada');
    await guest.ports(character).teleport.request([1.5, 9, 1.5]);
    await game.run('tick 1');
  }

  async function counts() {
    const found = await game.rule(census, { holders: game.chests(), lying: game.drops() });
    const all = [...found, ...lost.map(({ stack }) => stack)];
    return ITEMS.map((name) => all.reduce((sum, { item, count }) => sum + (item === name ? count : 0), 0));
  }

  const acts = {
    async move({ byGuest, from, to, count }) {
      const both = await game.rule(({ ctx }) => ctx.players.all.map(({ entity }) => entity));
      const own = both[Number(byGuest)];
      const holderOf = (index) => [own, own, ...game.chests()][index] ?? both[0];
      const slotOf = ({ holder, slot }) => ({ holder: holderOf(holder), slot });
      const target = typeof to === 'number' ? holderOf(to) : to && slotOf(to);
      const ports = byGuest ? guest.ports(inventory) : game.ports;
      try {
        await ports.move.request({ from: slotOf(from), to: target, count });
        happened.moved++;
      } catch (error) {
        expect(error.message).toMatch(/out of reach|slot must be/);
      }
    },
    press: ({ action, slot, x, z }) =>
      game.run(aimDown(x, z, 6), `press hotbar.${slot + 1}`, `press ${action}`, 'tick 1'),
    throw: ({ x, z }) => game.run(`aim 0 3 0 ${x + 0.1} 1 ${z}`, 'press item.drop', 'tick 200'),
    mine: ({ x, z }) => game.run(aimDown(x, z, 6), 'hold mine', 'tick 8', 'release mine'),
    walk: ({ x, z, ticks }) => game.run(`teleport ${x + 0.5} 3 ${z + 0.5}`, `tick ${ticks + 1}`),
    async edit({ x, z, block }) {
      // An edit may end a built block, which is no loss of an item.
      if (ITEMS.includes((await game.blockAt(x, 1, z)).split('@')[0])) return;
      undo = { cell: [x, 1, z], ...(await voxels.edit({ cell: [x, 1, z], block })) };
    },
    async undo() {
      if (!undo || ITEMS.includes((await game.blockAt(...undo.cell)).split('@')[0])) return;
      await voxels.edit({ patch: undo.undo, data: undo.undoData });
    },
    reload: () => map.open(readMap(writeMap(map.snapshot({ session: true })))),
    switch: () => game.run('plugin inventory off', 'tick 2', 'plugin inventory on'),
    async rejoin() {
      guest.leave();
      await game.run('tick 1');
      await join();
    },
    limits: ({ slots, stack }) => plugins.setOptions('inventory', { slots, stack }),
  };

  await voxels.define({ name: 'crate', data: { slots: SLOTS } });
  const quick = { hardness: 0.1 };
  plugins.setOptions('mining', { blocks: { brick: quick, chest: quick, crate: quick, stone: { hardness: null } } });
  await join();
  await game.run(FLOOR, BOXES, standAt(0.5, 0.5), 'give brick 30', 'give chest 2', 'give egg 25');
  await game.rule(({ ctx, items }) => {
    const holders = [ctx.players.get('ada').entity, items.containerAt([2, 1, 0]), items.containerAt([0, 1, 2])];
    for (const holder of holders) {
      items.give(holder, 'egg', 27);
      items.give(holder, 'pickaxe', 1, { wear: holder });
      items.give(holder, 'brick', 7);
    }
  });
  const start = map.snapshot({ session: true });
  const expected = await counts();
  expect(expected).toEqual([51, 2, 106, 3]);

  const property = fc.asyncProperty(fc.array(steps, { minLength: 30, maxLength: 40 }), async (sequence) => {
    acts.limits(options);
    await map.open(start);
    happened.lost += lost.splice(0).length;
    undo = undefined;
    for (const one of sequence) {
      await acts[one.kind](one);
      await clock.settle();
      expect(await counts(), JSON.stringify(one)).toEqual(expected);
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: Number(process.env.GABLE_RUNS ?? 10) });
  expect(game.faults).toEqual([]);
  expect(happened.moved).toBeGreaterThan(0);
  expect(happened.pickedUp.length).toBeGreaterThan(0);
  expect(happened.lost).toBeGreaterThan(0);
}, 900_000);
