import { seededRandom } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { useWorld } from '../support/character.js';
import { air, stone } from '../support/scenes.js';

/** `GABLE_SEEDS=200` tries more crowds. */
const SEEDS = Array.from({ length: Number(process.env.GABLE_SEEDS ?? 3) }, (_, index) => index + 1);
const FLOOR = stone(-70, 0, -40, 70, 0, 40);
const game = useWorld();

/**
 * Runs in the worker. Each walker is steered straight at the first of its `stops` that it has not passed along X, and
 * stands still after the last. One with a `goal` is steered at that for ever. `kept.seen` holds the worst that happens.
 */
function steerAll(ctx, walkers, kept) {
  const { service } = ctx.find('character');
  const crowd = walkers.map((walker) => {
    const entity = walker.entity ?? ctx.entities.create();
    if (!walker.entity) service.attach(entity, walker.feet, walker.tuning);
    return { ...walker, entity };
  });
  kept.states = () => crowd.map(({ entity }) => service.stateOf(entity));
  kept.seen = { overlap: 0, buried: 0, lowest: Infinity };

  ctx.system('commands', () => {
    for (const { entity, feet: start, stops = [], goal } of crowd) {
      const [x, , z] = service.stateOf(entity).feet;
      const target = goal ?? stops.find((stop) => (stop[0] - x) * Math.sign(stop[0] - start[0]) > 0.1) ?? [x, z];
      const distance = Math.hypot(target[0] - x, target[1] - z) || 1;
      service.steer(entity, (target[0] - x) / distance, (target[1] - z) / distance);
    }
  });
  ctx.system('queries', (tick) => {
    const { seen } = kept;
    const states = kept.states();
    for (const [number, { feet, radius, height }] of states.entries()) {
      seen.lowest = Math.min(seen.lowest, feet[1]);
      for (const other of states.slice(0, number)) {
        const distance = Math.hypot(other.feet[0] - feet[0], other.feet[2] - feet[2]);
        if (Math.abs(other.feet[1] - feet[1]) < 1.7)
          seen.overlap = Math.max(seen.overlap, radius + other.radius - distance);
      }
      if ((tick + number) % 20 !== 0) continue;
      const shape = { type: 'cylinder', radius, height };
      const position = [feet[0], feet[1] + height / 2, feet[2]];
      if (ctx.physics.overlap({ shape, position, kinds: ['voxels'] }).voxels) seen.buried++;
    }
  });
  return crowd;
}

const states = () => game.inWorker((_, __, kept) => kept.states());
const feet = async () => (await states()).map((state) => state.feet);
const seen = () => game.inWorker((_, __, kept) => kept.seen);

/** Plays until `isDone` holds for each walker's feet, and gives how many it does not hold for. */
async function leftAfter(ticks, isDone) {
  let left;
  for (let played = 0; played < ticks && left !== 0; played += 60) {
    await game.run('tick 60');
    left = (await feet()).filter((at, number) => !isDone(at, number)).length;
  }
  return left;
}

async function expectNoneInsideAnything() {
  const { overlap, buried } = await seen();
  expect(overlap).toBeLessThan(1e-3);
  expect(buried).toBe(0);
}

const DOOR = [stone(0, 1, -40, 0, 6, 40), air(0, 1, 0, 0, 2, 0)];
/** The walker with this number in a block of them, on the way through the door in the direction `sign`. */
const throughDoor = (number, sign, tuning) => ({
  feet: [0.5 - sign * (5 + (number % 10) * 1.2), 1, Math.floor(number / 10) * 1.2 - 3],
  stops: [
    [0.5, 0.5],
    [0.5 + sign * 4, 0.5],
    [0.5 + sign * 40, (number % 40) - 20],
  ],
  tuning,
});
const many = (count, make) => Array.from({ length: count }, (_, number) => make(number));

describe('a door one cell wide', () => {
  test('lets sixty through in twenty seconds', async () => {
    await game.run(FLOOR, DOOR);
    await game.inWorker(
      steerAll,
      many(60, (number) => throughDoor(number, 1)),
    );
    expect(await leftAfter(1200, ([x]) => x > 1)).toBe(0);
    await expectNoneInsideAnything();
  });

  test.each(SEEDS)('lets crowds of any sizes and speeds through from both sides, with seed %d', async (seed) => {
    const random = seededRandom(seed);
    const signs = many(16, () => (random() < 0.6 ? 1 : -1));
    const tuning = () => ({ radius: 0.2 + random() * 0.28, speed: 2.5 + random() * 6 });
    await game.run(FLOOR, DOOR, `fill 0 1 0 0 1 0 ${random() < 0.5 ? 'air' : 'slab'}`, air(0, 3, 0, 0, 3, 0));
    await game.inWorker(
      steerAll,
      signs.map((sign, number) => throughDoor(number, sign, tuning())),
    );
    expect(await leftAfter(1800, ([x], number) => (x - 0.5) * signs[number] > 3)).toBe(0);
    await expectNoneInsideAnything();
  });

  test.for([
    ['walking', 1],
    ['always', 0],
  ])('with one standing in it who yields when %s, leaves %d outside', async ([yields, left]) => {
    await game.run(FLOOR, DOOR);
    await game.inWorker(steerAll, [throughDoor(0, 1), { feet: [0.5, 1, 0.5], tuning: { yields } }]);
    expect(await leftAfter(180, ([x]) => x >= 0.5)).toBe(left);
  });
});

describe('two who meet', () => {
  const corridor = (width) => [FLOOR, stone(-4, 1, -1, 4, 4, -1), stone(-4, 1, width, 4, 4, width)];
  const along = (from, z) => ({
    feet: [from, 1, z],
    stops: many(8, (step) => [from - Math.sign(from) * (step + 1) * 2, z]),
  });

  test.for([
    ['the open', 9, 4.5, 120],
    ['the middle of a corridor two cells wide', 2, 1, 120],
    ['the right of that corridor', 2, 1.6, 120],
    ['the left of that corridor', 2, 0.5, 120],
    ['a corridor one cell wide, which one must back out of', 1, 0.5, 360],
  ])('head on pass in %s', async ([, width, z, ticks]) => {
    await game.run(corridor(width));
    await game.inWorker(steerAll, [along(-3, z), along(3, z)]);
    expect(await leftAfter(ticks, ([x], number) => (number === 0 ? x > 3 : x < -3))).toBe(0);
    await expectNoneInsideAnything();
  });

  test.for([
    [0.5, 0.5],
    [1.5, 1.5],
    [0.45, 0.7],
  ])('a walker at %d takes the open side of one who stands at %d', async ([z, standing]) => {
    await game.run(corridor(2));
    await game.inWorker(steerAll, [along(-3, z), { feet: [0, 1, standing] }]);
    await game.run('tick 120');
    const [walker, stander] = await feet();
    expect(walker[0]).toBeGreaterThan(3);
    expect(stander).toEqual([0, 1, standing]);
  });

  test('a player is not moved by a crowd that presses on them', async () => {
    await game.run(FLOOR, 'teleport 0 1 0');
    await game.inWorker(
      steerAll,
      many(10, (number) => ({ feet: [number - 4.5, 1, 3], goal: [0, 0] })),
    );
    expect(await game.feet('tick 90')).toEqual([0, 1, 0]);
  });
});

describe('a crowd', () => {
  const pressing = (count, random) =>
    many(count, (number) => ({
      feet: [(number % 6) * 1.2 - 3 + random() * 0.3, 1, Math.floor(number / 6) * 1.2 - 3 + random() * 0.3],
      goal: [0, 0],
    }));

  test.each(SEEDS)('that presses on one point comes to rest, with seed %d', async (seed) => {
    await game.run(FLOOR);
    await game.inWorker(steerAll, pressing(36, seededRandom(seed)));
    const before = [];
    function staysPut([x, , z], number) {
      const [lastX, lastZ] = before[number] ?? [];
      before[number] = [x, z];
      // One who has room on the very point runs to and fro there, as it would alone.
      return (x === lastX && z === lastZ) || Math.hypot(x, z) < 0.5;
    }
    expect(await leftAfter(900, staysPut)).toBe(0);
    await expectNoneInsideAnything();
  });

  test('that is made on one spot spreads out as it walks', async () => {
    await game.run(FLOOR);
    await game.inWorker(
      steerAll,
      many(20, () => ({ feet: [-30, 1, 0], goal: [60, 0] })),
    );
    await game.run('tick 120');
    await game.inWorker((_, __, kept) => Object.assign(kept.seen, { overlap: 0 }));
    await game.run('tick 10');
    await expectNoneInsideAnything();
  });

  test('sends nobody off a bridge', async () => {
    await game.run(stone(-70, 0, 0, 70, 0, 1));
    const walker = (number) => ({ feet: [(number - 5.5) * 1.1, 1, 1], goal: [number < 6 ? 60 : -60, 1] });
    await game.inWorker(steerAll, many(12, walker));
    expect(await leftAfter(480, ([x], number) => (number < 6 ? x > 6 : x < -6))).toBe(0);
    expect((await seen()).lowest).toBe(1);
  });

  test('goes on after a save and a load as it would have', async () => {
    await game.run(FLOOR, DOOR);
    const crowd = await game.inWorker(
      steerAll,
      many(20, (number) => throughDoor(number, 1)),
    );
    await game.run('tick 80', 'save crowd.gable', 'tick 60');
    const expected = await states();
    await game.run('load crowd.gable');
    await game.inWorker(steerAll, crowd);
    await game.run('tick 60');
    expect(await states()).toEqual(expected);
  });
});

/** Runs in the worker. Characters stand about while all sorts happens near them. With `restless`, none may sleep. */
function disturb(ctx, { seed, restless }, kept) {
  const { add, seededRandom: seeded, turn } = kept.core;
  const { physics, voxels } = ctx;
  const { service } = ctx.find('character');
  const random = seeded(seed);
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
  const anywhere = (y) => [random() * 12 - 6, y, random() * 12 - 6];
  const box = { type: 'box', size: [2, 0.5, 2] };
  const cast = Array.from({ length: 12 }, () => ctx.entities.create());
  for (const entity of cast) service.attach(entity, anywhere(2), { yields: oneOf('walking', 'always') });
  const bodies = [];
  const platform = physics.spawn({ kind: 'kinematic', shape: box, position: [0, 1.3, 0] });
  let drift = [0, 0, 0];

  const near = (y) => add(service.stateOf(oneOf(...cast)).feet, [random() - 0.5, y, random() - 0.5]);
  const cell = (y) => near(y).map(Math.floor);
  const events = [
    () => voxels.edit({ cell: cell(-0.5), block: 'air' }),
    () => voxels.edit({ cell: cell(0.5), block: oneOf('stone', 'ladder'), force: true }),
    () => voxels.edit({ box: { min: [-3, 1, -3], max: [3, 3, 3] }, block: oneOf('water', 'air') }),
    () => voxels.define({ name: 'dirt', solid: random() < 0.7 }),
    () => bodies.push(physics.spawn({ kind: oneOf('fixed', 'dynamic'), shape: box, position: near(oneOf(0.3, 3)) })),
    () => bodies.length > 0 && physics.despawn(bodies.shift()),
    () => physics.teleport(platform, near(0), turn([0, 1, 0], random())),
    () => {
      drift = oneOf([0, 0, 0], [0, 0, 0], [0.05, 0, 0], [0, 0.01, -0.05]);
    },
    () => service.teleport(oneOf(...cast), near(2)),
    () => service.knock(oneOf(...cast), anywhere(0)),
    () => service.crouch(oneOf(...cast), random() < 0.5),
    () => service.retune(oneOf(...cast), { radius: oneOf(0.3, 0.6) }),
    () => service.steer(cast[0], oneOf(-1, 0, 0, 1), oneOf(-1, 0, 0, 1)),
  ];
  kept.trail = [];
  ctx.system('simulate', () => {
    if (random() < 0.12) oneOf(...events)();
    if (drift.some(Boolean)) physics.moveTo(platform, add(physics.positionOf(platform), drift));
    // Any write to its component wakes a character.
    if (restless) for (const entity of cast) service.retune(entity, { fallLimit: 64 + (ctx.tick % 2) });
    kept.trail.push(JSON.stringify(cast.map(service.stateOf)));
  });
}

describe('a character that stands still', () => {
  const awake = async () => (await game.run('tick 3', 'profile')).counters['character.awake'];

  test('takes no turns, and rays still find it', async () => {
    await game.run(FLOOR);
    const [{ entity }] = await game.inWorker(
      steerAll,
      many(5, (number) => ({ feet: [number * 0.8, 1, 0] })),
    );
    expect(await awake()).toBe(0);
    expect(await game.context.physics.raycast({ origin: [-3, 2, 0], direction: [1, 0, 0] })).toMatchObject({ entity });
  });

  test.each(SEEDS)('does just what one would that never sleeps, with seed %d', async (seed) => {
    async function trailOf(restless) {
      await game.run('new', stone(-20, -3, -20, 20, 0, 20), 'fill 0 0 -6 6 0 6 dirt');
      await game.inWorker(disturb, { seed, restless });
      await game.run('tick 300', 'set physics.gravity 0 3 0', 'tick 10', 'set physics.gravity 0 -24 0', 'tick 60');
      return game.inWorker((_, __, kept) => kept.trail);
    }
    const sleepy = await trailOf(false);
    const restless = await trailOf(true);
    expect(sleepy).toHaveLength(370);
    expect(sleepy.findIndex((state, tick) => state !== restless[tick])).toBe(-1);
  });
});
