import { seededRandom, turn } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { closeTo, play } from '../support/headless.js';
import { GROUND, standAt, stone } from '../support/scenes.js';

const boundsOf = ({ centre, size }) =>
  [-1, 1].flatMap((side) => centre.map((part, axis) => part + (side * size[axis]) / 2));

async function scene(...lines) {
  const game = await play();
  const refusals = [];
  game.use('builder').ports.refused.on(({ reason }) => refusals.push(reason));
  await game.run(...lines);
  return {
    ...game,
    refusals,
    build: async () => (await game.run('press build', 'tick 1', 'platforms')).map(boundsOf).at(-1),
  };
}

describe('where it goes', () => {
  test('in the air its top is at the feet, and the player stays', async () => {
    const game = await scene('teleport 2 20 -3');
    expect(await game.build()).toEqual(closeTo([0, 19.5, -5, 4, 20, -1], 6));
    expect(await game.run('player')).toMatchObject({ feet: closeTo([2, 20, -3], 6), grounded: true });
  });

  test.for([
    ['voxels', [], 1, 1],
    ['a slab', ['fill -9 1 -9 9 1 9 slab'], 1.5, 1.5],
    ['a fixed body', ['spawn fixed 0 2 0 9 0.6 9'], 2.3, 2.3],
    ['ground that is just within reach', [], 1.3, 1],
  ])('it sits flush on %s, and lifts the player in the same tick', async ([, lines, feet, surface]) => {
    const game = await scene(GROUND, lines, 'tick 1', `teleport 0 ${feet} 0`);
    expect(await game.build()).toEqual(closeTo([-2, surface, -2, 2, surface + 0.5, 2], 6));
    expect(await game.feet()).toEqual(closeTo([0, surface + 0.5, 0], 6));
  });

  test.for(['dynamic', 'kinematic', 'sensor'])('a %s body is no surface', async (kind) => {
    const game = await scene('set physics.gravity 0 0 0', `spawn ${kind} 0 19.3 0 6 1 6`, 'tick 1', 'teleport 0 20 0');
    expect((await game.build())[4]).toBeCloseTo(20, 6);
  });

  test('on the very edge of a ledge it rests on the ledge', async () => {
    expect((await (await scene(GROUND, standAt(31.3, 0))).build())[1]).toBe(1);
  });

  test('in a corner it is the largest free rectangle, off centre', async () => {
    const game = await scene(
      GROUND,
      stone(1, 1, -9, 1, 3, 9),
      stone(-9, 1, -2, 9, 3, -2),
      stone(-2, 1, 2, -2, 1, 2),
      standAt(0.5, 0.5),
    );
    expect(await game.build()).toEqual(closeTo([-1.5, 1, -1, 1, 1.5, 2], 6));
  });

  test('on a ramp it cuts into nothing', async () => {
    const game = await scene(GROUND);
    const ramp = await game.context.physics.spawn({
      kind: 'fixed',
      shape: { type: 'box', size: [30, 1, 9] },
      position: [0, 4, 0],
      rotation: turn([0, 0, 1], 0.35),
    });
    await game.run('tick 1', standAt(0, 0, 5));
    await game.build();
    const [{ centre, size }] = await game.run('platforms');
    expect(size[0] * size[2]).toBeGreaterThan(8);
    expect(
      (await game.context.physics.overlap({ shape: { type: 'box', size }, position: centre })).entities,
    ).not.toContain(ramp);
  });

  test('two builds in one tick stack', async () => {
    const game = await scene(GROUND, standAt(0, 0));
    await game.inWorker((ctx) => {
      const { service } = ctx.find('builder');
      service.build(ctx.focus());
      service.build(ctx.focus());
    });
    expect((await game.run('tick 1', 'platforms')).map((platform) => boundsOf(platform)[1])).toEqual([1, 1.5]);
    expect(await game.feet()).toEqual(closeTo([0, 2, 0], 6));
  });

  test.for([
    ['no headroom', [stone(-5, 3, -5, 5, 3, 5), standAt(0.5, 0.5)]],
    ['no room', [stone(1, 1, 1, 1, 4, 1), standAt(0.7, 0.7)]],
  ])('with %s it is refused, says so, and the player stays', async ([reason, lines]) => {
    const game = await scene(GROUND, ...lines);
    const feet = await game.feet();
    expect(await game.build()).toBeUndefined();
    expect(game.refusals).toEqual([reason]);
    expect(await game.feet('tick 5')).toEqual(feet);
  });
});

describe('when and how many', () => {
  test.for([
    [[], 4],
    [['set builder.cooldown 0.5'], 2],
    [['set builder.repeat false'], 1],
    [['set builder.cap 3'], 3],
    [['set builder.lifetime 0.5'], 2],
  ])('holding for a second with %j leaves %i', async ([options, count]) => {
    const game = await scene(GROUND, options, standAt(0, 0));
    expect(await game.run('hold build', 'tick 60', 'platforms')).toHaveLength(count);
  });

  test('a press within the cooldown builds nothing', async () => {
    const game = await scene(GROUND, standAt(0, 0));
    expect(await game.run('press build', 'tick 14', 'press build', 'tick 1', 'platforms')).toHaveLength(1);
    expect(await game.run('press build', 'tick 1', 'platforms')).toHaveLength(2);
  });

  test('platforms are saved, taken back newest first, and cleared', async () => {
    const game = await scene(GROUND, 'set builder.size 2 1 3', standAt(0, 0), 'hold build', 'tick 40', 'release build');
    const built = await game.run('platforms');
    expect(built.map(({ size }) => size)).toEqual(Array(3).fill([2, 1, 3]));
    expect(await game.run('save a.gable', 'new', 'load a.gable', 'platforms')).toEqual(built);
    expect(await game.feet(standAt(0, 0, 6))).toEqual(closeTo([0, 4, 0]));
    expect(await game.run('press unbuild', 'tick 1', 'platforms')).toEqual(built.slice(0, 2));
    expect(await game.run('platforms clear', 'platforms')).toEqual([]);
  });
});

/** After every tick, by brute force over cells and bodies, with none of the engine's queries. */
function watchForOverlaps(ctx, _, kept) {
  const { Body, Transform, Trait, overlaps, grow, boxAround, add } = kept.core;
  const seen = new Set();
  const boxOf = (id) =>
    boxAround(((at) => [at.x, at.y, at.z])(ctx.store(Transform).get(id)), ctx.store(Body).get(id).spec.shape.size);
  function voxelsIn({ min, max }) {
    const boxes = [];
    for (let x = Math.floor(min[0]); x < max[0]; x++) {
      for (let y = Math.floor(min[1]); y < max[1]; y++) {
        for (let z = Math.floor(min[2]); z < max[2]; z++) {
          const parts = ctx.grid.is(x, y, z, Trait.SOLID)
            ? (ctx.grid.palette.boxes(ctx.grid.get(x, y, z)) ?? [{ min: [0, 0, 0], max: [1, 1, 1] }])
            : [];
          boxes.push(...parts.map((part) => ({ min: add(part.min, [x, y, z]), max: add(part.max, [x, y, z]) })));
        }
      }
    }
    return boxes;
  }
  kept.wrong = [];
  ctx.system('queries', (tick) => {
    const ids = ctx
      .store(Body)
      .all()
      .filter((id) => ctx.store(Body).get(id).spec.kind === 'fixed');
    for (const id of ids.filter((one) => !seen.has(one))) {
      const box = grow(boxOf(id), -0.001);
      seen.add(id);
      if ([...voxelsIn(box), ...ids.filter((other) => other !== id).map(boxOf)].some((other) => overlaps(box, other)))
        kept.wrong.push({ tick, platform: box });
    }
    const { feet } = ctx.find('character').service.stateOf(ctx.focus());
    const body = grow({ min: add(feet, [-0.4, 0, -0.4]), max: add(feet, [0.4, 1.8, 0.4]) }, -0.001);
    const gap = (box, axis) => Math.max(box.min[axis] - feet[axis], feet[axis] - box.max[axis], 0);
    if (
      [...voxelsIn(body), ...ids.map(boxOf)].some(
        (box) => overlaps(body, box) && Math.hypot(gap(box, 0), gap(box, 2)) < 0.399,
      )
    )
      kept.wrong.push({ tick, feet });
  });
}

test.for([1, 2, 3, 4, 5, 6])('random play on rough ground never overlaps anything (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const whole = (from, to) => from + Math.floor(random() * (to - from + 1));
  const block = () =>
    ['stone', 'stone', 'stone', 'slab', 'slab@4', `stairs@${whole(0, 7)}`, 'pillar', 'fence'][whole(0, 7)];
  const bumps = Array.from({ length: 160 }, () => [whole(-12, 12), whole(1, 7), whole(-12, 12)]).map(
    ([x, y, z]) => `fill ${x} ${y} ${z} ${x + whole(0, 2)} ${y + whole(0, 1)} ${z + whole(0, 2)} ${block()}`,
  );
  const game = await scene(
    stone(-14, 0, -14, 14, 30, 14),
    'fill -13 1 -13 13 30 13 air',
    bumps,
    'set builder.cap 12',
    'teleport 0 12 0',
  );
  await game.inWorker(watchForOverlaps);
  let built = 0;
  game.use('builder').ports.built.on(() => built++);
  for (let round = 0; round < 500; round++) {
    const angle = random() * Math.PI * 2;
    const act = [
      `walk ${Math.cos(angle).toFixed(3)} ${Math.sin(angle).toFixed(3)}`,
      'hold jump',
      'release jump',
      'press jump',
      'press build',
      'press unbuild',
    ][whole(0, 5)];
    const cell = (await game.feet(act, `tick ${whole(1, 14)}`)).map((part) => Math.floor(part) + whole(-2, 2));
    if (cell[1] > 0 && Math.max(Math.abs(cell[0]), Math.abs(cell[2])) < 14)
      await game.context.voxels.edit({ cell, block: random() < 0.5 ? 'air' : block() });
  }
  expect(await game.inWorker((_, __, kept) => kept.wrong)).toEqual([]);
  expect(built).toBeGreaterThan(20);
  expect(game.faults).toEqual([]);
});
