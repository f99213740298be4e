import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { standAt, stone } from '../support/scenes.js';

const GRAVITY = 24;
const BOX = { type: 'box', size: [1, 1, 1] };
const BALL = { type: 'ball', radius: 0.5 };

/** A floor whose top is at y = 1: the block `test` where z is 4 or more, and stone beside and under it. */
async function floorOf(fields) {
  const game = await play();
  const define = (given) => game.inWorker((ctx, block) => ctx.voxels.define(block), { name: 'test', ...given });
  await define(fields);
  await game.run(stone(0, -2, 0, 63, 0, 15));
  await game.inWorker((ctx) => ctx.voxels.edit({ box: { min: [0, 0, 4], max: [63, 0, 15] }, block: 'test' }));
  const call = (name, ...args) => game.inWorker((ctx, given) => ctx.physics[given.name](...given.args), { name, args });
  return { ...game, define, call };
}

/** The friction that a sliding box meets, from how much it slows. */
async function frictionAt(game, z, body) {
  const id = await game.call('spawn', {
    kind: 'dynamic',
    shape: BOX,
    position: [2, 1.5, z],
    lockRotation: true,
    ...body,
  });
  await game.run('tick 10');
  await game.call('setVelocity', id, [10, 0, 0]);
  await game.run('tick 15');
  const [speed] = await game.call('velocityOf', id);
  await game.call('despawn', id);
  return (10 - speed) / (GRAVITY / 4);
}

/** The greatest value of `read(ctx, given)` in the next ticks. */
async function peakOf(game, ticks, read, given) {
  const watch = (ctx, argument, kept, measure) => {
    kept.peak = -Infinity;
    kept.stop?.();
    kept.stop = ctx.system('queries', () => {
      kept.peak = Math.max(kept.peak, measure(ctx, argument));
    });
  };
  await game.inWorker(`(...given) => (${watch})(...given, ${read})`, given);
  await game.run(`tick ${ticks}`);
  return game.inWorker((_, __, kept) => kept.peak);
}

describe('friction', () => {
  test.each([
    [undefined, undefined, 0.65],
    [0, undefined, 0],
    [undefined, 0, 0],
    [0, 5, 0],
    [5, 0, 0],
    [1, 0.1, 0.1],
    [0.3, undefined, 0.3],
    [1, 1.4, 1.2],
  ])('of a body with %s on a block with %s is %s', async (body, block, expected) => {
    const game = await floorOf({ friction: block });
    expect(await frictionAt(game, 8, { friction: body })).toBeCloseTo(expected, 1);
  });

  test('differs between two blocks of one region', async () => {
    const game = await floorOf({ friction: 0 });
    expect(await frictionAt(game, 3)).toBeCloseTo(0.65, 1);
    expect(await frictionAt(game, 5)).toBeCloseTo(0, 2);
  });

  test('follows a redefinition, both ways', async () => {
    const game = await floorOf({});
    expect(await frictionAt(game, 8)).toBeCloseTo(0.65, 1);
    await game.define({ friction: 0 });
    expect(await frictionAt(game, 8)).toBeCloseTo(0, 2);
    await game.define({});
    expect(await frictionAt(game, 8)).toBeCloseTo(0.65, 1);
  });

  test('lasts through a save', async () => {
    const game = await floorOf({ friction: 0 });
    await game.run('save ice.gable', 'new', 'load ice.gable');
    expect(await frictionAt(game, 8)).toBeCloseTo(0, 2);
  });

  test('is that of a shaped block too', async () => {
    const game = await floorOf({ friction: 0, shape: [[0, 8, 0, 16, 16, 16]] });
    await game.inWorker((ctx) => ctx.voxels.edit({ box: { min: [0, -2, 4], max: [63, -1, 15] }, block: 'air' }));
    const id = await game.call('spawn', { kind: 'dynamic', shape: BALL, position: [2, 1.5, 8.5], velocity: [5, 0, 0] });
    await game.run('tick 15');
    expect(Math.hypot(...(await game.call('spinOf', id)))).toBeLessThan(0.1);
  });
});

test('a ball leaves a bouncy block with that share of its speed, and stays on the stone beside it', async () => {
  const game = await floorOf({ bounce: 0.8 });
  const drop = async (z) => {
    const id = await game.call('spawn', { kind: 'dynamic', shape: BALL, position: [8, 4.5, z] });
    return peakOf(game, 45, (ctx, ball) => ctx.physics.velocityOf(ball)[1], id);
  };
  expect((await drop(8)) / 12).toBeCloseTo(0.8, 1);
  expect(await drop(2)).toBeLessThan(1);
});

describe('a character', () => {
  const speedAfter = async (game, ...lines) => (await game.run(...lines, 'player')).velocity[0];

  test('gathers and loses speed slowly on a slippery block', async () => {
    const game = await floorOf({ friction: 0.07 });
    expect(await speedAfter(game, standAt(2, 8), 'walk 1 0', 'tick 10')).toBeCloseTo(1);
    expect(await speedAfter(game, 'walk 0 0', 'tick 5')).toBeCloseTo(0.5);
    expect(await speedAfter(game, standAt(2, 2), 'walk 1 0', 'tick 10')).toBe(6.5);
  });

  test('can still leave a block without friction', async () => {
    const game = await floorOf({ friction: 0 });
    expect(await speedAfter(game, standAt(2, 8), 'walk 1 0', 'tick 20')).toBeCloseTo(1);
  });

  test('bounces on a bouncy block, and comes to rest', async () => {
    const game = await floorOf({ bounce: 0.5 });
    await game.run('teleport 8 9 8', 'tick 46');
    const height = (ctx) => {
      const { service } = ctx.find('character');
      return service.stateOf(service.player()).feet[1];
    };
    expect(await peakOf(game, 40, height)).toBeCloseTo(1 + 8 * 0.5 ** 2, 0);
    await game.run('tick 120');
    expect(await peakOf(game, 30, height)).toBe(1);
  });
});

describe('spin', () => {
  const spinning = { kind: 'dynamic', shape: BALL, position: [0, 50, 0], gravityScale: 0, angularDamping: 0 };

  test('above the limit is slowed to it at once, and stays there', async () => {
    const game = await floorOf({});
    const id = await game.call('spawn', { ...spinning, spin: [0, 400, 0] });
    expect((await game.call('spinOf', id))[1]).toBeCloseTo(47.12);
    await game.run('tick 10');
    expect((await game.call('spinOf', id))[1]).toBeCloseTo(47.12);
  });

  test('that is refused is refused with the real limit', async () => {
    const game = await floorOf({});
    await expect(game.call('spawn', { ...spinning, spin: [0, 401, 0] })).rejects.toThrow(/at most 47.1 radians/);
  });
});

test.each([
  [600_000, 0],
  [0, 600_000],
  [-600_000, -600_000],
])('the ground holds a body at x = %i, z = %i', async (x, z) => {
  const game = await floorOf({});
  await game.run(stone(x - 4, 0, z - 4, x + 4, 0, z + 4));
  const id = await game.call('spawn', { kind: 'dynamic', shape: BOX, position: [x, 3, z] });
  await game.run('tick 60');
  expect((await game.call('positionOf', id))[1]).toBeCloseTo(1.5, 0);
});
