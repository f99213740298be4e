import { seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { closeTo, play as playWith } from './headless.js';
import { GROUND, air, stone } from './scenes.js';

const BOX = { type: 'box', size: [1, 1, 1] };
const BALL = { type: 'ball', radius: 0.5 };
const DOWN = [0, -1, 0];

/** The physics API, as a plugin meets it, on one flavour of Rapier. */
export function physicsSuite(rapier) {
  async function play(...lines) {
    const game = await playWith({ rapier });
    await game.run(...lines);
    const call = (name, ...args) =>
      game.inWorker((ctx, given) => ctx.physics[given.name](...given.args), { name, args });
    return { ...game, call, spawn: (kind, position, rest) => call('spawn', { kind, position, shape: BOX, ...rest }) };
  }

  test('each shape comes to rest on the ground at its own height', async () => {
    const game = await play(GROUND);
    const pyramid = [
      [-1, -0.5, -1],
      [1, -0.5, -1],
      [1, -0.5, 1],
      [-1, -0.5, 1],
      [0, 1, 0],
    ];
    const shapes = [
      BOX,
      BALL,
      { type: 'capsule', radius: 0.3, height: 2 },
      { type: 'cylinder', radius: 1, height: 0.6 },
      { type: 'hull', points: pyramid },
    ];
    const ids = await Promise.all(
      shapes.map((shape, index) => game.spawn('dynamic', [index * 4, 3, 0], { shape, lockRotation: true })),
    );
    await game.run('tick 150');
    expect(await Promise.all(ids.map(async (id) => (await game.call('positionOf', id))[1]))).toEqual(
      closeTo([1.5, 1.5, 2, 1.3, 1.5], 1),
    );
  });

  test('impulses, forces, torques and velocities move a body as its mass says', async () => {
    const game = await play('set physics.gravity 0 0 0');
    const id = await game.spawn('dynamic', [0, 0, 0], { density: 2, angularDamping: 0 });
    await game.call('applyImpulse', id, [4, 0, 0]);
    await game.call('applyForce', id, [0, 120, 0]);
    await game.call('applyTorque', id, [0, 0, 20]);
    await game.run('tick 3');
    expect(await game.call('velocityOf', id)).toEqual(closeTo([2, 1, 0]));
    expect(await game.call('spinOf', id)).toEqual(closeTo([0, 0, 1]));
    await game.call('setVelocity', id, [0, 0, -3]);
    expect(await game.call('velocityOf', id)).toEqual([0, 0, -3]);
    await game.call('teleport', id, [9, 9, 9]);
    await game.run('tick 20');
    expect(await game.call('positionOf', id)).toEqual(closeTo([9, 9, 8], 2));
  });

  test('a bullet with continuous collision hits a thin moving plate', async () => {
    const game = await play('set physics.gravity 0 0 0');
    const plate = await game.spawn('dynamic', [20, 0, 0], { shape: { type: 'box', size: [0.1, 6, 6] }, density: 50 });
    const bullet = await game.spawn('dynamic', [0.3, 0, 0], {
      shape: { type: 'ball', radius: 0.1 },
      velocity: [300, 0, 0],
      ccd: true,
    });
    await game.run('tick 30');
    expect((await game.call('positionOf', bullet))[0]).toBeLessThan((await game.call('positionOf', plate))[0]);
  });

  test('fast balls fired at chunk seams and corners never end up inside the terrain', async () => {
    const game = await play(
      stone(-40, -40, -40, 39, -1, 39),
      stone(32, 0, -40, 39, 40, 39),
      stone(-40, 0, 32, 39, 40, 39),
    );
    const random = seededRandom(3);
    const targets = [
      [0, 0, 0],
      [16, 0, -16],
      [32, 0, 32],
      [32, 16, 0],
      [32, 32, 32],
      [-32, 0, 0],
      [16, 0, 32],
    ];
    const shots = Array.from({ length: 140 }, (_, index) => {
      const way = [random(), -0.2 - random(), random()];
      const speed = (60 + random() * 340) / Math.hypot(...way);
      const position = targets[index % targets.length].map(
        (part, axis) => part - way[axis] * 12 - (axis === 1 ? 0 : 0.4),
      );
      return {
        kind: 'dynamic',
        shape: { type: 'ball', radius: 0.1 + random() * 0.3 },
        position,
        velocity: way.map((part) => part * speed),
        restitution: random() * 0.6,
        layer: 'shot',
      };
    });
    await game.run('set physics.layers ["shot"]');
    game.context.plugins.setOptions('physics', { ignore: [['shot', 'shot']] });
    await game.inWorker((ctx, given, kept) => {
      const ids = given.map(ctx.physics.spawn);
      kept.buried = [];
      ctx.system('queries', () =>
        kept.buried.push(...ids.map(ctx.physics.positionOf).filter((at) => ctx.grid.get(...at.map(Math.floor)))),
      );
    }, shots);
    await game.run('tick 90');
    expect(await game.inWorker((_, __, kept) => kept.buried)).toEqual([]);
  });

  test('fixed, hinge and ball joints hold, and go with their bodies', async () => {
    const game = await play();
    const hang = async (type, z, rest) => {
      const a = await game.spawn('fixed', [0, 10, z]);
      const b = await game.spawn('dynamic', [3, 10, z], { velocity: [0, 0, 3] });
      return { a, b, joint: await game.call('join', { type, a, b, anchor: [0, 10, z], ...rest }) };
    };
    const fixed = await hang('fixed', 0);
    const hinge = await hang('hinge', 10, { axis: [0, 0, 1] });
    const ball = await hang('ball', 20);
    const limited = await hang('hinge', 30, { axis: [0, 0, 1], limits: [-0.3, 0.3] });
    await game.run('tick 10', 'save a.gable', 'load a.gable', 'tick 25');
    const arm = async ({ b }, z) => (await game.call('positionOf', b)).map((part, axis) => part - [0, 10, z][axis]);
    expect(await arm(fixed, 0)).toEqual(closeTo([3, 0, 0], 1));
    const swung = await arm(hinge, 10);
    const free = await arm(ball, 20);
    expect([Math.hypot(...swung), swung[2], Math.hypot(...free)]).toEqual(closeTo([3, 0, 3], 1));
    expect(swung[1]).toBeLessThan(-2);
    expect(free[2]).toBeGreaterThan(0.5);
    expect((await arm(limited, 30))[1]).toBeCloseTo(-3 * Math.sin(0.3), 1);
    await game.call('despawn', fixed.a);
    await game.call('despawn', ball.joint);
    await game.run('tick 60');
    expect((await arm(fixed, 0))[1]).toBeLessThan(-9);
    expect((await arm(ball, 20))[1]).toBeLessThan(-9);
    await expect(game.call('despawn', fixed.joint)).rejects.toThrow('may have been removed');
  });

  test('contacts and sensors report once on the way in and once on the way out', async () => {
    const game = await play(GROUND);
    const sensor = await game.spawn('sensor', [0, 5, 0]);
    const box = await game.spawn('dynamic', [0, 8, 0], { events: true });
    await game.inWorker((ctx, _, kept) => {
      kept.heard = [];
      ctx.physics.onContact((contact) => kept.heard.push(contact));
    });
    await game.run('tick 120', 'fill 5 0 5 5 0 5 sand', 'tick 20', air(-2, 0, -2, 2, 0, 2), 'tick 30');
    expect(await game.inWorker((_, __, kept) => kept.heard)).toEqual([
      { entity: sensor, other: box, sensor: true, started: true },
      { entity: sensor, other: box, sensor: true, started: false },
      { entity: box, other: null, sensor: false, started: true },
      { entity: box, other: null, sensor: false, started: false },
    ]);
  });

  test('layers that ignore each other pass through, and others collide', async () => {
    const game = await play(GROUND);
    game.context.plugins.setOptions('physics', { layers: ['ghost'], ignore: [['ghost', 'default']] });
    await game.spawn('fixed', [0, 3, 0], { shape: { type: 'box', size: [9, 1, 9] } });
    const ids = [await game.spawn('dynamic', [-2, 6, 0]), await game.spawn('dynamic', [2, 6, 0], { layer: 'ghost' })];
    await game.run('tick 120');
    expect(await Promise.all(ids.map(async (id) => (await game.call('positionOf', id))[1]))).toEqual(
      closeTo([4, 1.5], 1),
    );
  });

  test('a static-only ray finds static bodies and only those, whatever the layers and their table say', async () => {
    const game = await play(GROUND, 'set physics.gravity 0 0 0');
    const fixed = await game.spawn('fixed', [0, 3, 0]);
    for (const [index, kind] of ['dynamic', 'kinematic', 'sensor'].entries())
      await game.spawn(kind, [0, 5 + index * 2, 0]);
    const names = ['default', 'voxels', 'a', 'b'];
    const everyPair = names.flatMap((one) => names.map((other) => [one, other]));
    for (const options of [{}, { layers: ['a', 'b'] }, { ignore: [['default', 'default']] }, { ignore: everyPair }]) {
      game.context.plugins.setOptions('physics', options);
      await game.run('tick 1');
      const cast = (x) => game.call('raycast', { origin: [x, 20, 0], direction: DOWN, kinds: ['voxels', 'fixed'] });
      expect(await cast(0)).toMatchObject({ entity: fixed, distance: 16.5, normal: [0, 1, 0], cell: null });
      expect(await cast(5)).toMatchObject({ entity: null, distance: 19, cell: [5, 0, 0] });
    }
  });

  test('a spawn is seen by queries after the next step, and a despawn at once', async () => {
    const game = await play();
    const id = await game.spawn('fixed', [0, 0, 0]);
    const cast = async () => (await game.context.physics.raycast({ origin: [0, 5, 0], direction: DOWN }))?.entity;
    expect(await cast()).toBeUndefined();
    expect(await game.call('solidsIn', { min: [0, 0, 0], max: [1, 1, 1] })).toMatchObject([
      { entity: id, exact: true },
    ]);
    await game.run('tick 1');
    expect(await cast()).toBe(id);
    await game.call('despawn', id);
    expect(await cast()).toBeUndefined();
  });

  test('sweeps and overlaps cover voxels and bodies together, and flush is not overlap', async () => {
    const game = await play(GROUND, 'fill 4 1 0 4 1 0 slab');
    const id = await game.spawn('fixed', [0, 3, 0]);
    await game.run('tick 1');
    const { sweep, overlap } = game.context.physics;
    const drop = (x, rest) => sweep({ shape: BALL, position: [x, 40, 0.25], direction: DOWN, reach: 60, ...rest });
    expect(await drop(0)).toMatchObject({
      entity: id,
      distance: expect.closeTo(36, 2),
      normal: closeTo([0, 1, 0], 1),
      point: closeTo([0, 3.5, 0.25], 1),
    });
    expect(await drop(0, { exclude: [id] })).toMatchObject({ entity: null, distance: expect.closeTo(38.5, 2) });
    expect(await drop(4.5)).toMatchObject({
      cell: [4, 1, 0],
      distance: expect.closeTo(38, 2),
      point: closeTo([4.5, 1.5, 0.25], 1),
    });
    expect(await overlap({ shape: { type: 'box', size: [1, 1.5, 1] }, position: [0, 1.75, 0] })).toEqual({
      entities: [],
      voxels: false,
    });
    expect(await overlap({ shape: { type: 'box', size: [1, 1.6, 1] }, position: [0, 1.75, 0] })).toEqual({
      entities: [id],
      voxels: true,
    });
  });

  test('a sleeping body costs no traffic, and wakes when the voxels under it go', async () => {
    let rows = 0;
    const wrapWorker = (worker) => {
      worker.addEventListener('message', ({ data }) => {
        for (const { count } of data.value?.changes?.entities.components ?? []) rows += count;
      });
      return worker;
    };
    const game = await playWith({ rapier, wrapWorker });
    const { id } = await game.run(GROUND, 'spawn dynamic 0.5 2 0.5 1 1 1');
    await game.run('tick 300');
    expect(rows).toBeGreaterThan(0);
    rows = 0;
    await game.run('tick 60');
    expect(rows).toBe(0);
    expect((await game.run(air(-1, 0, -1, 1, 0, 1), 'tick 30', `body ${id}`)).position[1]).toBeLessThan(0);
  });

  test('a sleeping body wakes when the body under it is moved away or removed', async () => {
    const game = await play();
    const shelves = [await game.spawn('fixed', [0, 0, 0]), await game.spawn('fixed', [9, 0, 0])];
    const boxes = [await game.spawn('dynamic', [0, 1, 0]), await game.spawn('dynamic', [9, 1, 0])];
    await game.run('tick 300');
    expect(await game.call('isAsleep', boxes[0])).toBe(true);
    await game.call('teleport', shelves[0], [0, 0, 9]);
    await game.call('despawn', shelves[1]);
    await game.run('tick 30');
    for (const box of boxes) expect((await game.call('positionOf', box))[1]).toBeLessThan(0);
  });

  test('the wireframe has the edges of bodies and of the terrain near them', async () => {
    const game = await play(
      stone(0, 0, 0, 0, 0, 0),
      'spawn dynamic 0.5 1.5 0.5 1 1 1',
      'set wireframe.show true',
      'tick 2',
    );
    const heights = game.use('wireframe').ports.edges.value.filter((_, index) => index % 3 === 1);
    expect([Math.min(...heights), Math.max(...heights)]).toEqual(closeTo([0, 2], 1));
  });

  test('bad arguments get an error that names the plugin and the argument, and the world goes on', async () => {
    const game = await play(GROUND);
    const id = await game.spawn('dynamic', [0, 3, 0]);
    const stale = await game.spawn('dynamic', [5, 3, 0]);
    await game.run('tick 1', `despawn ${stale}`, 'tick 1');
    const body = { kind: 'dynamic', shape: BOX, position: [0, 9, 0] };
    for (const [argument, ...call] of [
      ['entity', 'despawn', stale],
      ['entity', 'applyImpulse', stale, [1, 0, 0]],
      ['entity', 'positionOf', Number.NaN],
      ['b', 'join', { type: 'ball', a: id, b: stale, anchor: [0, 0, 0] }],
      ['position', 'spawn', { ...body, position: [0, Number.NaN, 0] }],
      ...[0, -1, 1e30].map((side) => ['shape.size', 'spawn', { ...body, shape: { type: 'box', size: [1, side, 1] } }]),
      [
        'shape.points',
        'spawn',
        {
          ...body,
          shape: {
            type: 'hull',
            points: [
              [0, 0, 0],
              [1, 0, 0],
              [0, 1, 0],
              [1, 1, 0],
            ],
          },
        },
      ],
      ['layer', 'spawn', { ...body, layer: 'nowhere' }],
      ['velocity', 'setVelocity', id, [Infinity, 0, 0]],
      ['rotation', 'teleport', id, [0, 0, 0], [0, 0, 0, 0]],
      ['direction', 'raycast', { origin: [0, 0, 0], direction: [0, 0, 0] }],
      ['reach', 'sweep', { shape: BOX, position: [0, 0, 0], direction: DOWN, reach: Number.NaN }],
    ]) {
      await expect(game.call(...call)).rejects.toThrow(`physics.${call[0]}, called by "script": ${argument} `);
    }
    await game.run('tick 90');
    expect((await game.call('positionOf', id))[1]).toBeCloseTo(1.5, 1);
    expect(game.faults).toEqual([]);
  });

  test('the strongest impulse on the lightest body ruins nothing', async () => {
    const game = await play(GROUND);
    const speck = await game.spawn('dynamic', [0, 3, 0], { shape: { type: 'ball', radius: 0.001 }, density: 0.001 });
    await game.call('applyImpulse', speck, [1e9, 1e9, 0], [5, 0, 5]);
    await game.run('tick 30');
    expect((await game.call('positionOf', speck)).every(Number.isFinite)).toBe(true);
    expect(game.log).toEqual([]);
  });
}
