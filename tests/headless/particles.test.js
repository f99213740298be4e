import { Pose } from '@gable/core';
import particles, { Emitter } from '@gable/plugin-particles';
import { expect, test } from 'vitest';
import script from '../fixtures/plugins/script/contract.js';
import { play } from '../support/headless.js';
import { air, GROUND, house, stone } from '../support/scenes.js';

/** Each of these lasts exactly a second. */
const EVEN = { life: 1, vary: 0, spread: 0 };
const DROP = { ...EVEN, velocity: [0, -10, 0], collide: 'vanish', count: 1 };

async function start() {
  const game = await play({ plugins: [particles, script] });
  await game.run(GROUND, 'tick 1');
  const page = game.use('particles').service;
  return {
    ...game,
    page,
    /** Calls the worker's service. */
    call: (name, ...args) =>
      game.inWorker((ctx, given) => ctx.find('particles').service[given.name](...given.args), { name, args }),
    create: () => game.inWorker((ctx) => ctx.entities.create()),
    countAfter: (...lines) => game.run(...lines).then(page.count),
  };
}

test('bursts from either thread live for their time in ticks, however those are batched', async () => {
  const game = await start();
  game.page.burst([0, 3, 0], { ...EVEN, count: 5 });
  await game.inWorker(
    (ctx, effect) => {
      const due = ctx.tick + 20;
      ctx.system('simulate', (tick) => tick === due && ctx.find('particles').service.burst([0, 3, 0], effect));
    },
    { ...EVEN, count: 7 },
  );
  expect(await game.countAfter('tick 59')).toBe(12);
  expect(await game.countAfter('tick 2')).toBe(7);
  expect(await game.countAfter('tick 18')).toBe(7);
  expect(await game.countAfter('tick 2')).toBe(0);
});

test('past the cap the oldest go, and short lives do not push out long ones before that', async () => {
  const game = await start();
  await game.run('set particles.cap 100');
  game.page.burst([0, 3, 0], { ...EVEN, count: 50, life: 30 });
  const fountain = game.context.entities.create();
  game.page.attach(fountain, { ...EVEN, at: [0, 3, 0], rate: 400, life: 0.1 });
  for (let step = 0; step < 30; step++) await game.run('tick 6');
  game.page.detach(fountain);
  expect(await game.countAfter('tick 30')).toBe(50);
  game.page.burst([0, 3, 0], { ...EVEN, count: 80 });
  expect(await game.countAfter('tick 1')).toBe(100);
  expect(await game.countAfter('tick 61')).toBe(20);
  game.page.burst([0, 3, 0], { ...EVEN, count: 100_000 });
  expect(await game.countAfter('tick 1')).toBe(100);
});

test("the worker's emitters are saved, with the time that they have left, and outlast the plugin being off", async () => {
  const game = await start();
  const { map } = game.context;
  const lasting = await game.create();
  const brief = await game.create();
  await game.call('attach', lasting, {
    ...EVEN,
    at: [0, 3, 0],
    rate: 10,
    block: game.context.voxels.palette.findIndex(({ name }) => name === 'stone'),
  });
  await game.call('attach', brief, { ...EVEN, at: [0, 3, 0], rate: 100 }, 3);
  expect(game.context.store(Emitter).get(lasting).effects[0].block).toBe('stone');
  expect(await game.countAfter('tick 90')).toBeCloseTo(110, -0.7);
  await map.open(map.snapshot());
  expect(game.page.count()).toBe(0);
  expect(await game.countAfter('tick 80')).toBeCloseTo(110, -0.7);
  await game.run('tick 11', 'tick 62');
  expect(game.page.count()).toBeCloseTo(10, -0.5);
  await game.run('plugin particles off', 'tick 5', 'plugin particles on', 'tick 70');
  expect(game.use('particles').service.count()).toBeCloseTo(10, -0.5);
  await game.run('plugin script off', 'tick 70');
  expect(game.use('particles').service.count()).toBe(0);
});

test('an emitter follows its entity, rests when that is far away, and ends with it', async () => {
  const game = await start();
  const poses = game.context.store(Pose);
  const comet = game.context.entities.create();
  poses.add(comet, { y: 5 });
  game.page.attach(comet, { ...EVEN, rate: 60 });
  expect(await game.countAfter('tick 30')).toBe(30);
  poses.set(comet, { x: 500 });
  expect(await game.countAfter('tick 61')).toBe(0);
  poses.set(comet, { x: 5 });
  expect(await game.countAfter('set particles.density 0.5', 'tick 30')).toBe(15);
  game.context.entities.destroy(comet);
  expect(await game.countAfter('tick 61')).toBe(0);
});

test('what vanishes ends at a floor, a slab, water or a fresh edit, and what is for outdoors is not born indoors', async () => {
  const game = await start();
  await game.context.voxels.define({ name: 'step', shape: 'slab' });
  await game.context.voxels.define({ name: 'water', solid: false });
  await game.run('fill 2 1 0 2 1 0 step', 'fill 4 1 0 4 2 0 water', house(-12, -12, -4, -4, 9), 'tick 1');
  async function ticksLived(at, more) {
    game.page.burst(at, { ...DROP, ...more });
    let ticks = 0;
    while ((await game.countAfter('tick 1')) > 0) ticks++;
    return ticks;
  }
  expect(await ticksLived([0.5, 4.1, 0.5])).toBe(18);
  expect(await ticksLived([2.5, 4.1, 0.5])).toBe(15);
  expect(await ticksLived([4.5, 4.1, 0.5])).toBe(6);
  await game.run(stone(0, 2, 0, 0, 2, 0));
  expect(await ticksLived([0.5, 4.1, 0.5])).toBe(6);
  // It is born in that block, and may leave it.
  expect(await ticksLived([0.5, 2.1, 0.5])).toBe(6);
  expect(await ticksLived([-8, 4.1, -8], { outdoors: true })).toBe(0);
  await game.run(air(-12, 9, -12, -4, 9, -4));
  expect(await ticksLived([-8, 4.1, -8], { outdoors: true })).toBe(18);
  await game.run('new', stone(0, 1, 0, 0, 1, 0), 'tick 1');
  expect(await ticksLived([0.5, 4.1, 0.5])).toBe(12);
});

test('wrong effects are refused by name, a flood of bursts is survived, and a wrong saved effect is only left out', async () => {
  const game = await start();
  const entity = await game.create();
  await expect(game.call('burst', [0, 0, 0], 'smok')).rejects.toThrow('"smoke"');
  await expect(game.call('burst', [0, NaN, 0], 'smoke')).rejects.toThrow('at must be three numbers');
  await expect(game.call('burst', entity, 'smoke')).rejects.toThrow('has no place');
  await expect(game.call('attach', entity, { color: '#ffffff' })).rejects.toThrow('"colour"');
  await expect(game.call('attach', entity, { block: 'ston' })).rejects.toThrow('"stone"');
  expect(() => game.page.burst([0, 0, 0], { life: 0 })).toThrow('life must be');
  expect(() => game.page.attach(999, 'smoke')).toThrow('not 999');
  expect(await game.countAfter('burst chips 0 3 0 air', 'tick 1')).toBe(0);

  await game.inWorker((ctx) => {
    for (let burst = 0; burst < 20_000; burst++) ctx.find('particles').service.burst([0, 3, 0], { count: 1 });
  });
  expect(await game.countAfter('tick 1')).toBe(2000);
  const spoil = (ctx, component, id) => ctx.store(component).add(id, { effects: [{ rate: 'many' }] });
  await game.inHalfOf(particles, spoil, Emitter, entity);
  await game.run('tick 1');
  expect(game.log).toEqual([expect.stringContaining('rate must be')]);
  expect(game.faults).toEqual([]);
});
