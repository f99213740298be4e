import { turn } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { useWorld } from '../support/character.js';
import { closeTo } from '../support/headless.js';
import { WITH_NAVIGATION, gap, navigating } from '../support/navigation.js';
import { air, stone } from '../support/scenes.js';

const game = useWorld(WITH_NAVIGATION);
const { nav, add, feetOf, outcomeOf, trip, fixed } = navigating(game);

/** A strip with its top at y = 1. What is built across it cannot be walked round. */
const STRIP = stone(-6, 0, -2, 6, 0, 2);
const across = (block, x0, y0, x1, y1) => `fill ${x0} ${y0} -2 ${x1} ${y1} 2 ${block}`;
const WALL = across('stone', 0, 1, 0, 6);
const WEST = [-4.5, 1, 0.5];
const east = (y = 1) => [4.5, y, 0.5];
const NO_JUMP = { jumpHeight: 0 };
const SHORT_STEP = { jumpHeight: 0, stepHeight: 0.5 };
const POOL = [across('stone', -6, -4, 6, 0), across('water', -3, -3, 3, 0)];
const LADDER = [across('stone', 1, 1, 6, 9), 'fill 0 1 0 0 9 0 ladder'];

describe('a character', () => {
  // Each row is what it does, what is built, the goal, a tuning that gets there, and one that does not.
  test.each([
    ['fits a low door', [WALL, air(0, 1, 0, 0, 1, 0)], east(), { height: 0.9 }, {}],
    ['fits a narrow door', [WALL, air(0, 1, 0, 0, 2, 0)], east(), { radius: 0.49 }, { radius: 0.6 }],
    ['fits a double door', [WALL, air(0, 1, 0, 0, 3, 1)], east(), { radius: 0.9, height: 2.8 }, { radius: 1.1 }],
    ['ducks under a slab', [WALL, air(0, 1, 0, 0, 1, 0), 'fill 0 2 0 0 2 0 slab@4'], east(), { height: 1.4 }, {}],
    ['steps up a block', [across('stone', 0, 1, 6, 1)], east(2), NO_JUMP, SHORT_STEP],
    ['jumps up a block', [across('stone', 0, 1, 6, 1)], east(2), { stepHeight: 0 }, { stepHeight: 0, jumpHeight: 0.9 }],
    ['jumps up a wall', [across('stone', 0, 1, 6, 3)], east(4), { jumpHeight: 3.2 }, {}],
    [
      'steps on a slab',
      [across('slab', 0, 1, 0, 1), across('stone', 1, 1, 6, 1)],
      east(2),
      SHORT_STEP,
      { ...NO_JUMP, stepHeight: 0.4 },
    ],
    [
      'takes stairs',
      [across('stone', 1, 1, 6, 2), 'fill -1 1 0 -1 1 0 stairs@3', 'fill 0 2 0 0 2 0 stairs@3'],
      east(3),
      SHORT_STEP,
      { ...NO_JUMP, stepHeight: 0.4 },
    ],
    ['jumps a fence', [across('fence@1', 0, 1, 0, 1)], east(), {}, NO_JUMP],
    ['leaps a gap', [across('air', 0, 0, 1, 0)], east(), {}, { speed: 2 }],
    ['climbs a ladder', LADDER, east(10), NO_JUMP, { climbSpeed: 0 }],
    ['swims a pool', POOL, east(), NO_JUMP, { ...NO_JUMP, swim: false }],
    ['dives under a wall', [...POOL, across('stone', 0, -1, 0, 6)], east(), {}, { height: 2.2 }],
  ])('%s if it is able to', async (_, built, goal, able, unable) => {
    await game.run(STRIP, ...built);
    expect(await trip(WEST, goal, able)).toEqual({ outcome: 'arrived', feet: closeTo(goal, 0.5) });
    expect(await trip(WEST, goal, unable)).toEqual({ outcome: 'no-way', feet: closeTo(WEST) });
  });

  test('drops no further than it is allowed to, and otherwise takes the ladder down', async () => {
    await game.run(STRIP, LADDER[0]);
    expect((await trip(east(10), WEST)).outcome).toBe('no-way');
    expect((await trip(east(10), WEST, {}, { maxDrop: 9 })).outcome).toBe('arrived');
    await game.run(LADDER[1]);
    expect((await trip(east(10), WEST, {}, { maxDrop: 0 })).outcome).toBe('arrived');
  });

  test('climbs a ladder that is solid, up and down', async () => {
    await game.inWorker((ctx) => ctx.voxels.define({ name: 'trellis', ladder: true }));
    await game.run(STRIP, LADDER[0], 'fill 1 1 0 1 9 0 trellis');
    expect((await trip(WEST, east(10))).outcome).toBe('arrived');
    expect((await trip(east(10), WEST)).outcome).toBe('arrived');
  });

  test('passes the leaf of a door that stands open', async () => {
    await game.inWorker((ctx) => ctx.voxels.define({ name: 'leaf', shape: [[0, 0, 0, 16, 16, 3]] }));
    await game.run(STRIP, WALL, 'fill 0 1 0 0 2 0 leaf');
    expect((await trip(WEST, east())).outcome).toBe('arrived');
  });

  test.each([
    ['on ice', {}, 0.03],
    ['at a run', { speed: 20 }, 0.7],
  ])('keeps to a winding ledge %s', async (_, tuning, friction) => {
    await game.inWorker((ctx, given) => ctx.voxels.define({ name: 'ledge', friction: given }), friction);
    await game.run('fill 0 0 0 9 0 0 ledge', 'fill 9 0 0 9 0 6 ledge', 'fill 9 0 6 0 0 6 ledge');
    const options = { ...tuning, ...NO_JUMP, respawn: false };
    expect((await trip([0.5, 1, 0.5], [0.5, 1, 6.5], options)).outcome).toBe('arrived');
  });

  test('stops before a leap round a corner, and so flies straight', async () => {
    await game.run(stone(-6, 0, 0, 0, 0, 0), stone(0, 0, 3, 0, 0, 3));
    const entity = await add(WEST);
    await game.inWorker((ctx, given, kept) => {
      kept.furthest = -Infinity;
      ctx.system('queries', () => {
        kept.furthest = Math.max(kept.furthest, ctx.find('character').service.stateOf(given).feet[0]);
      });
    }, entity);
    await nav('goTo', entity, [0.5, 1, 3.5]);
    expect(await outcomeOf(entity)).toBe('arrived');
    expect(await game.inWorker((ctx, given, kept) => kept.furthest)).toBeLessThan(0.6);
  });

  test('ends on the very place, and takes a floor cell to mean its top', async () => {
    await game.run(STRIP);
    expect((await trip(WEST, [4.1, 1, 1.9])).feet).toEqual(closeTo([4.1, 1, 1.9], 0.5));
    expect((await trip(WEST, [4, 0, 1])).feet).toEqual(closeTo([4, 1, 1], 0.5));
  });
});

describe('a fixed body', () => {
  test('bridges a gap, for as long as it is there', async () => {
    await game.run(STRIP, across('air', -3, 0, 3, 0));
    const entity = await add(WEST);
    await nav('goTo', entity, east());
    expect(await outcomeOf(entity)).toBe('no-way');
    const bridge = await fixed([7.3, 0.4, 1.3], [0.4, 1.1, 0.1]);
    await game.run('tick 90');
    expect(await outcomeOf(entity)).toBe('arrived');
    await game.inWorker((ctx, given) => ctx.physics.teleport(given, [0, 50, 0]), bridge);
    await nav('goTo', entity, WEST);
    expect(await outcomeOf(entity)).toBe('no-way');
  });

  test('that the builder has made is stood on', async () => {
    await game.run(STRIP, across('stone', 2, 1, 6, 2), 'teleport 0.5 1 0.5', 'tick 10');
    expect((await trip(WEST, east(3), { jumpHeight: 1.7 })).outcome).toBe('no-way');
    await game.run('press build', 'tick 10', 'teleport -5.5 1 -1.5');
    expect((await trip(WEST, east(3), { jumpHeight: 1.7 })).outcome).toBe('arrived');
  });

  test.each([
    [30, 'arrived'],
    [65, 'no-way'],
  ])('that slopes by %i degrees gives %s', async (degrees, outcome) => {
    const angle = (degrees * Math.PI) / 180;
    const run = 3 / Math.tan(angle);
    await game.run(STRIP, across('stone', 3, 1, 6, 3));
    await fixed([Math.hypot(run, 3), 0.1, 2], [3 - run / 2, 2.45, 0.5], { rotation: turn([0, 0, 1], angle) });
    expect((await trip(WEST, east(4), NO_JUMP)).outcome).toBe(outcome);
  });

  test('is walked round, whatever its shape, unless its layer lets the character through', async () => {
    game.context.plugins.setOptions('physics', { layers: ['ghost'], ignore: [['ghost', 'default']] });
    await game.run(STRIP);
    await fixed(undefined, [-1.5, 2, 0.5], { shape: { type: 'cylinder', radius: 1, height: 4 } });
    await fixed([0.1, 6, 9], [2, 3, 0], { layer: 'ghost' });
    expect((await trip(WEST, east())).outcome).toBe('arrived');
    await fixed([0.1, 6, 9], [2, 3, 0], { rotation: turn([0, 1, 0], 0.3) });
    expect((await trip(WEST, east())).outcome).toBe('no-way');
  });
});

test('a door is opened once, and only by those who may', async () => {
  const keeper = await add(WEST);
  const second = await add([-4.5, 1, 1.5]);
  const stranger = await add([-4.5, 1, -1.5]);
  await game.inWorker((ctx, outsider, kept) => {
    ctx.voxels.define({ name: 'door', shape: [[0, 0, 7, 16, 16, 9]] });
    kept.opened = [];
    ctx.find('navigation').service.addDoor({
      block: 'door',
      mayOpen: (entity) => entity !== outsider,
      open([x, y, z]) {
        kept.opened.push([x, y, z]);
        ctx.voxels.edit({ box: { min: [x, y, z], max: [x, y + 1, z] }, block: 'air' });
      },
    });
  }, stranger);
  await game.run(STRIP, WALL, 'fill 0 1 0 0 2 0 door@1');
  await nav('goTo', stranger, [2.5, 1, -1.5]);
  expect(await outcomeOf(stranger)).toBe('no-way');
  await nav('goTo', keeper, east());
  await nav('goTo', second, [4.5, 1, 2.5]);
  expect(await outcomeOf(keeper)).toBe('arrived');
  expect(await game.inWorker((ctx, given, kept) => kept.opened)).toEqual([[0, 1, 0]]);
  // It has been left open.
  await game.run('tick 90');
  expect(await outcomeOf(stranger)).toBe('arrived');
});

test('routes go round a costly block, and never onto a forbidden one', async () => {
  await game.run(STRIP, 'fill -1 0 -2 1 0 1 sand');
  game.context.plugins.setOptions('navigation', { costs: { sand: 10 } });
  const entity = await add(WEST, NO_JUMP);
  await nav('goTo', entity, east());
  await game.run('tick 50');
  const feet = await feetOf(entity);
  expect(gap(feet, [feet[0], 1, 2.5])).toBeLessThan(0.6);

  await game.run('tick 100', 'fill -1 0 2 1 0 2 sand');
  expect((await trip(WEST, [3.5, 1, 2.5], NO_JUMP)).outcome).toBe('arrived');
  game.context.plugins.setOptions('navigation', { costs: { sand: null } });
  expect((await trip(WEST, [3.5, 1, 2.5], NO_JUMP)).outcome).toBe('no-way');
  game.context.plugins.setOptions('navigation', { costs: {} });
});
