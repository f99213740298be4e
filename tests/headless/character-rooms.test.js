import { expect, test } from 'vitest';
import { play } from '../support/headless.js';

/** `GABLE_SEEDS=500` tries more rooms. In rooms 11 and 98, a ball is kicked from under a character. */
const SEEDS = process.env.GABLE_SEEDS
  ? Array.from({ length: Number(process.env.GABLE_SEEDS) }, (_, index) => index + 1)
  : [1, 2, 3, 4, 5, 6, 11, 98];
const TICKS = 400;

/**
 * Runs in the worker. It builds a sealed room with turned, sliding and spinning bodies in it, and three characters who
 * steer and jump at random. Odd seeds have walls of voxels, one cell thick. Even ones have thin bodies, all turned.
 */
function buildRoom(ctx, seed, kept) {
  const { add, length, multiplyQuats, normalize, rotate, scale, seededRandom, turn, vec } = kept.core;
  const { physics } = ctx;
  const characters = ctx.find('character').service;
  const random = seededRandom(seed);
  const between = (low, high) => low + random() * (high - low);
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
  const anyWay = () => normalize(vec(() => between(-1, 1)));
  const half = [oneOf(3, 4, 6), oneOf(1.5, 2, 3), oneOf(3, 4, 6)];
  const middle = [0, half[1], 0];
  const tilt = seed % 2 === 1 ? [0, 0, 0, 1] : turn(anyWay(), between(0, 0.5));
  const inRoom = (share) =>
    add(
      middle,
      rotate(
        vec((axis) => between(-share, share) * half[axis]),
        tilt,
      ),
    );

  if (seed % 2 === 1) {
    const [x, y, z] = half;
    ctx.voxels.edit({ box: { min: [-x - 1, -1, -z - 1], max: [x, y * 2, z] }, block: 'stone' });
    ctx.voxels.edit({ box: { min: [-x, 0, -z], max: [x - 1, y * 2 - 1, z - 1] }, block: 'air' });
    for (let count = 0; count < 6; count++) {
      const block = oneOf('stone', 'slab', 'stairs@1', 'fence', 'pillar', 'water', 'ladder');
      ctx.voxels.edit({ cell: inRoom(0.95).map(Math.floor).with(1, 0), block });
    }
  } else {
    for (const axis of [0, 1, 2]) {
      for (const side of [-1, 1]) {
        const size = scale(half, 2.2).with(axis, 0.05);
        const position = add(middle, rotate([0, 0, 0].with(axis, side * (half[axis] + 0.025)), tilt));
        physics.spawn({ kind: 'fixed', shape: { type: 'box', size }, position, rotation: tilt });
      }
    }
  }

  const anyShape = () =>
    oneOf(
      { type: 'box', size: vec(() => between(0.3, 3)) },
      { type: 'box', size: [between(3, 9), between(0.1, 2), between(0.05, 0.5)] },
      { type: 'box', size: [between(2, 5), between(0.1, 0.5), between(2, 5)] },
      { type: 'ball', radius: between(0.3, 1.2) },
      { type: oneOf('capsule', 'cylinder'), radius: between(0.2, 0.8), height: between(1.6, 4) },
      { type: 'hull', points: Array.from({ length: 10 }, () => scale(anyWay(), 1.4)) },
    );
  const anyRotation = () => oneOf([0, 0, 0, 1], turn([0, 1, 0], between(0, 6)), turn(anyWay(), between(0, 3)));
  for (const kind of ['fixed', 'fixed', 'dynamic']) {
    physics.spawn({ kind, shape: anyShape(), position: inRoom(1), rotation: anyRotation() });
  }

  const movers = Array.from({ length: oneOf(1, 2, 4) }, () => {
    const shape = anyShape();
    const home = inRoom(0.9);
    const rotation = anyRotation();
    const swing = scale(oneOf([0, 1, 0], [1, 0, 0], anyWay()), oneOf(0, 2, 5));
    const pace = between(0.5, 2.5);
    const spin = oneOf(0, between(-3, 3));
    const radius = shape.type === 'box' ? length(shape.size) / 2 : 2.2;
    const entity = physics.spawn({ kind: 'kinematic', shape, position: home, rotation });
    const fastest = length(swing) * pace + Math.abs(spin) * (radius + 1.3);
    return { entity, home, rotation, swing, pace, spin, axis: oneOf([0, 1, 0], anyWay()), fastest };
  });

  kept.room = { half, middle, tilt, fastest: Math.max(...movers.map((mover) => mover.fastest)), walkers: [] };
  ctx.system('simulate', (tick) => {
    const time = tick / 60;
    for (const { entity, home, rotation, swing, pace, spin, axis } of movers) {
      const turned = multiplyQuats(turn(axis, spin * time), rotation);
      physics.moveTo(entity, add(home, swing, Math.sin(time * pace)), turned);
    }
    for (const walker of kept.room.walkers) {
      if (random() < 0.05) characters.steer(walker, ...oneOf([0, 0], [between(-2, 2), between(-2, 2)]));
      if (random() < 0.06) characters.jump(walker, random() < 0.5);
    }
  });

  // Each enters at a free place, since a teleport into something may rightly end on the roof.
  ctx.system('queries', () => {
    if (kept.room.walkers.length === 3) return;
    const feet = add(inRoom(0.7), [0, -0.9, 0]);
    const shape = { type: 'cylinder', radius: 0.9, height: 2.4 };
    const { entities, voxels } = physics.overlap({ shape, position: add(feet, [0, 0.9, 0]) });
    if (voxels || entities.length > 0) return;
    const walker = ctx.entities.create();
    characters.attach(walker, feet);
    kept.room.walkers.push(walker);
  });
}

/** Runs in the worker, and judges each character after each tick. Overlaps are found by Rapier, and not by the character's code. */
function watchRoom(ctx, _, kept) {
  const { add, unrotate } = kept.core;
  const { half, middle, tilt, fastest, walkers } = kept.room;
  const { service, options } = ctx.find('character');
  const last = new Map();
  kept.seen = { wrong: [], ticks: 0, crushes: 0 };
  service.onCrushed(() => kept.seen.crushes++);

  // It can have its own speed and a platform's at once. In a wedge it is pushed at up to three times a body's speed.
  const sideways = (options.speed * 2 + fastest * 4) / 60 + 0.1;
  const up = sideways + options.stepHeight + 10 / 60;
  const down = sideways + options.snapDistance;

  ctx.system('queries', (tick) => {
    for (const walker of walkers) {
      const { feet, crushedBy } = service.stateOf(walker);
      const blame = (what) => kept.seen.wrong.push({ what, tick, walker, feet, from: last.get(walker) });
      const position = add(feet, [0, 0.9, 0]);
      const inRoom = unrotate(add(position, middle, -1), tilt);
      if (inRoom.some((part, axis) => Math.abs(part) > half[axis] - 0.39)) blame('left the room');

      const [dx, dy, dz] = add(feet, last.get(walker) ?? feet, -1);
      if (Math.hypot(dx, dz) > sideways || dy > up || dy < -down) blame('went too far');

      const shape = { type: 'cylinder', radius: 0.39, height: 1.78 };
      const kinds = crushedBy === null ? ['voxels', 'fixed', 'kinematic'] : ['voxels', 'fixed'];
      const { entities, voxels } = ctx.physics.overlap({ shape, position, kinds, exclude: walkers });
      if (voxels || entities.length > 0) blame(`is inside ${voxels ? 'voxels' : entities}`);
      last.set(walker, feet);
      kept.seen.ticks++;
    }
  });
}

test(
  'among turned, sliding and spinning bodies, no character leaves its room, leaps, or is inside anything uncrushed',
  async () => {
    const game = await play();
    const total = { ticks: 0, crushes: 0, wrong: [] };
    for (const seed of SEEDS) {
      await game.run('new');
      await game.inWorker(buildRoom, seed);
      await game.inWorker(watchRoom);
      await game.run(`tick ${TICKS}`);
      const { ticks, crushes, wrong } = await game.inWorker((_, __, kept) => kept.seen);
      total.ticks += ticks;
      total.crushes += crushes;
      if (wrong.length > 0) total.wrong.push(JSON.stringify({ seed, count: wrong.length, ...wrong[0] }));
    }
    if (process.env.GABLE_SEEDS) console.log(total.ticks, 'ticks of characters, and', total.crushes, 'crushes');
    expect(total.wrong).toEqual([]);
    expect(total.ticks).toBeGreaterThan(SEEDS.length * TICKS * 2);
    expect(total.crushes).toBeGreaterThan(0);
    expect(game.faults).toEqual([]);
  },
  60_000 + SEEDS.length * 3000,
);
