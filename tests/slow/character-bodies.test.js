import { turn } from '@gable/core';
import character from '@gable/plugin-character';
import { describe, expect, test } from 'vitest';
import { highest, longestStep, trail, useWorld } from '../support/character.js';
import { closeTo } from '../support/headless.js';
import { GROUND, air, standAt, stone } from '../support/scenes.js';

const game = useWorld();
const box = (...size) => ({ type: 'box', size });
const fixed = (shape, position, rotation) => game.context.physics.spawn({ kind: 'fixed', shape, position, rotation });
const tilted = (degrees) => turn([0, 0, 1], (degrees * Math.PI) / 180);

/** Runs in the worker. From the tick `from`, the body goes `by` cells and `spin` radians a second, for `seconds`. */
function drive(ctx, { entity, shape, at, by = [0, 0, 0], spin = 0, seconds = 1e9, from, call = 'moveTo' }, { core }) {
  const body = entity ?? ctx.physics.spawn({ kind: 'kinematic', shape, position: at });
  const start = from ?? ctx.tick + 5;
  ctx.system('simulate', (tick) => {
    const time = core.clamp((tick - start) / 60, 0, seconds);
    if (time > 0) ctx.physics[call](body, core.add(at, by, time), core.turn([0, 1, 0], spin * time));
  });
  return body;
}
const mover = (given) => game.inWorker(drive, given);

async function hearCrushes() {
  await game.inWorker((ctx, _, kept) => {
    kept.crushes = [];
    ctx.find('character').service.onCrushed((crush) => kept.crushes.push(crush));
  });
  return () => game.inWorker((_, __, kept) => kept.crushes);
}

const WALL = stone(3, 1, -20, 3, 9, 20);
const BLOCK = { shape: box(1, 2, 3), at: [0, 2, 0.5], by: [1, 0, 0], seconds: 2.4 };

describe('fixed bodies', () => {
  test.for([5, 20, 40])('a jump under a ramp of %i degrees stays under it', async (degrees) => {
    await fixed(box(30, 0.2, 8), [0, 3.6, 0], tilted(degrees));
    await game.run(GROUND, standAt(0, 0), 'hold jump');
    expect(highest(await trail(game, 50))).toBeLessThan(1.8);
  });

  test('a wall that leans over turns a jump aside, and does not stop it', async () => {
    await fixed(box(1, 20, 8), [2, 1, 0], tilted(10));
    await game.run(GROUND, standAt(0, 0), 'walk 1 0', 'tick 30', 'hold jump');
    expect(highest(await trail(game, 40))).toBeCloseTo(2.6, 1);
  });

  test.for([0.02, 0.3, 1, 20])(
    'a step beside a wall is taken with %f of the steering along the wall',
    async (along) => {
      await game.run(GROUND, stone(-9, 1, -1, 30, 5, -1), stone(1, 1, 0, 30, 1, 2), standAt(0.55, 0.4));
      expect((await game.feet(`walk ${along} -1`, 'tick 60'))[1]).toBe(2);
    },
  );

  test.for([0.05, 1])('the side of a ramp is stepped onto with %f of the steering towards it', async (towards) => {
    await fixed(box(40, 0.2, 4), [0, 1.4, 0], tilted(2));
    await game.run(GROUND, standAt(-4, 2.45));
    expect((await game.feet(`walk 1 ${-towards}`, 'tick 30'))[1]).toBeGreaterThan(1.3);
  });

  test('a ramp of 45 degrees is walked up at full speed', async () => {
    await fixed(box(60, 0.2, 8), [2, 1, 0], tilted(45));
    await game.run(GROUND, standAt(0, 0), 'walk 1 0', 'tick 30');
    const states = await trail(game, 60);
    expect(Math.min(...states.map(({ velocity }) => velocity[0]))).toBeCloseTo(6.5, 2);
  });

  test('at full speed it stops at a thin wall that is turned', async () => {
    await fixed(box(0.01, 9, 400), [20, 1, 0], turn([0, 1, 0], 0.01));
    await game.run(GROUND, standAt(-20, 0), 'set character.speed 200', 'set character.acceleration 10000');
    expect((await game.feet('walk 1 0', 'tick 14'))[0]).toBeCloseTo(19.6, 1);
    await game.run('set character.speed 6.5', 'set character.acceleration 60');
  });

  test('one that is spawned round it leaves it on top', async () => {
    await game.run(GROUND, standAt(0.5, 0.5));
    expect(await game.feet('spawn fixed 0 3 0 6 4 6', 'tick 3')).toEqual(closeTo([0.5, 5, 0.5]));
  });

  test('one that is spawned round it under a ceiling does not raise it through that', async () => {
    await game.run(GROUND, stone(-9, 5, -9, 9, 5, 9), standAt(0.5, 0.5));
    expect(await game.feet('spawn fixed 0 3 0 6 4 6', 'tick 30')).toEqual(closeTo([0.5, 1, 0.5]));
  });
});

describe('a body that moves', () => {
  test.for([
    ['a block', { shape: box(1, 2, 3), by: [3, 0, 0], seconds: 2 }, 6.9],
    ['a ball', { shape: { type: 'ball', radius: 1 }, by: [3, 0, 0], seconds: 2 }, 7.4],
    ['a thin and fast sheet', { shape: box(0.02, 2, 3), by: [120, 0, 0], seconds: 0.1 }, 12.41],
    ['a block that is teleported in each tick', { ...BLOCK, call: 'teleport', by: [3, 0, 0], seconds: 2 }, 6.9],
  ])('pushes it ahead, as %s', async ([, given, x]) => {
    await game.run(GROUND, standAt(1.5, 0.5));
    await mover({ ...given, at: [0, 2, 0.5] });
    expect(await game.feet('tick 140')).toEqual(closeTo([x, 1, 0.5], 2));
  });

  test('pushes a row of characters, and none through another', async () => {
    await game.run(GROUND, standAt(1.5, 0.5));
    const other = await game.inWorker((ctx) => {
      const entity = ctx.entities.create();
      ctx.find('character').service.attach(entity, [3, 1, 0.5]);
      return entity;
    });
    await mover({ ...BLOCK, by: [3, 0, 0], seconds: 2 });
    expect((await game.run('tick 140', `body ${other}`)).position).toEqual(closeTo([7.7, 1.9, 0.5], 2));
  });

  test('pushes it up a step', async () => {
    await game.run(GROUND, 'fill 3 1 -9 9 1 9 slab', standAt(1.5, 0.5));
    await mover({ ...BLOCK, seconds: 4 });
    expect(await game.feet('tick 250')).toEqual(closeTo([4.9, 1.5, 0.5]));
  });

  test('sweeps it round and off the end, as a bar, and crushes nobody', async () => {
    await game.run(GROUND, standAt(3, -1));
    const crushes = await hearCrushes();
    await mover({ shape: box(12, 2, 0.2), at: [0, 2, 0], spin: 6 });
    const [x, , z] = await game.feet('tick 200');
    expect(Math.hypot(x, z)).toBeGreaterThan(6.3);
    expect(await crushes()).toEqual([]);
  });

  test('is stepped onto where it is low, and there is no room ahead', async () => {
    await game.run(GROUND, WALL, standAt(1.5, 0.5));
    await mover({ ...BLOCK, shape: box(1, 0.5, 3), at: [0, 1.25, 0.5] });
    expect((await game.feet('tick 160'))[1]).toBe(1.5);
  });
});

describe('being crushed', () => {
  test('against a wall, it stays there, and both threads hear of it once', async () => {
    await game.run(GROUND, WALL, standAt(1.5, 0.5));
    const heard = [];
    const stop = game.use('character').ports.crushed.on((crush) => heard.push(crush));
    const crushes = await hearCrushes();
    const by = await mover(BLOCK);
    const { id: entity, feet } = await game.run('tick 200', 'player');
    stop();
    expect(feet).toEqual(closeTo([2.6, 1, 0.5], 1));
    expect(await crushes()).toEqual([{ entity, by }]);
    expect(heard).toEqual([{ entity, by }]);
  });

  test('it cannot walk out through the back of the block, but can to the side', async () => {
    await game.run(GROUND, WALL, standAt(1.5, 0.5));
    await mover(BLOCK);
    expect((await game.feet('tick 200', 'walk -1 0', 'tick 40'))[0]).toBeCloseTo(2.6, 1);
    await game.run('walk 0 1');
    expect((await trail(game, 40)).at(-1).crushedBy).toBeNull();
  });

  test('under a ceiling, it does not drop through the lift, and comes out gently when there is room', async () => {
    await game.run(GROUND, stone(-9, 5, -9, 9, 5, 9));
    await mover({ shape: box(3, 0.5, 3), at: [0, 1.25, 0], by: [0, 1, 0], seconds: 3 });
    expect((await game.feet('teleport 0 1.5 0', 'tick 220'))[1]).toBeCloseTo(3.2, 1);
    await game.run(air(-9, 5, -9, 9, 5, 9));
    const states = await trail(game, 60);
    expect(longestStep(states)).toBeLessThan(0.06);
    expect(states.at(-1)).toMatchObject({ feet: closeTo([0, 4.5, 0]), crushedBy: null });
  });

  test('under a press, it is not pushed into the floor', async () => {
    await game.run(GROUND, standAt(0, 0));
    const by = await mover({ shape: box(3, 1, 3), at: [0, 4, 0], by: [0, -2, 0], seconds: 1.2 });
    expect((await trail(game, 100)).at(-1)).toMatchObject({ feet: closeTo([0, 1, 0]), crushedBy: by });
  });

  test('between two blocks in the open, it does not come up on top', async () => {
    await game.run(GROUND, standAt(2, 0.5));
    await mover({ ...BLOCK, seconds: 1.9 });
    await mover({ ...BLOCK, at: [4, 2, 0.5], by: [-1, 0, 0], seconds: 1.9 });
    expect(await game.feet('tick 160')).toEqual(closeTo([2, 1, 0.5], 1));
  });

  test("a listener can take a guest's character elsewhere", async () => {
    await game.run(GROUND, WALL, standAt(-9, -9));
    const guest = game.context.players.join('Ann', 'ann');
    await guest.ports(character).teleport.request([1.5, 1, 0.5]);
    await game.inWorker((ctx) => {
      const { service } = ctx.find('character');
      service.onCrushed(({ entity }) => service.teleport(entity, [9, 1, 9]));
    });
    await mover(BLOCK);
    await game.run('tick 200');
    const { feet } = await game.inWorker((ctx) => {
      const { service } = ctx.find('character');
      return service.stateOf(service.characterOf('ann'));
    });
    guest.leave();
    expect(feet).toEqual([9, 1, 9]);
  });
});

describe('a jump from a platform', () => {
  test.for([
    ['sideways', [8, 0, -3]],
    ['up', [0, 6, 0]],
    ['down', [0, -12, 0]],
  ])('that goes %s is as high above it as any, and comes down where it began', async ([, by]) => {
    const entity = await mover({ shape: box(2, 0.5, 2), at: [0, 49.75, 0], by });
    await game.run('teleport 0 50 0', 'tick 20', 'hold jump');
    const offset = async (ticks) => {
      const feet = await game.feet(`tick ${ticks}`);
      const { position } = await game.run(`body ${entity}`);
      return feet.map((part, axis) => part - position[axis]);
    };
    expect(await offset(20)).toEqual(closeTo([0, 1.85, 0], 1));
    expect(await offset(30)).toEqual(closeTo([0, 0.25, 0], 2));
  });

  test('loses that speed on the ground', async () => {
    await game.run(GROUND);
    await mover({ shape: box(2, 0.5, 2), at: [0, 3, 0], by: [6, 0, 0], seconds: 0.5 });
    const player = await game.run('teleport 0 3.25 0', 'tick 20', 'hold jump', 'tick 90', 'player');
    expect(player).toMatchObject({ feet: [expect.any(Number), 1, 0], velocity: [0, 0, 0] });
  });
});

describe('a dynamic body under the feet', () => {
  /** A board that nothing slows, which gains `gain` cells a second in each tick, up to 30. */
  async function standOnBoard(gain) {
    const board = await game.context.physics.spawn({
      kind: 'dynamic',
      shape: box(2, 0.5, 2),
      position: [0, 49.75, 0],
      gravityScale: 0,
      lockRotation: true,
    });
    await game.run('teleport 0 50 0', 'tick 5');
    await game.inWorker(
      (ctx, given) => {
        const start = ctx.tick;
        ctx.system('simulate', (tick) => {
          ctx.physics.setVelocity(given.board, [Math.min((tick - start) * given.gain, 30), 0, 0]);
        });
      },
      { board, gain },
    );
    return board;
  }

  test('carries it at any speed that is reached gradually, also through a jump', async () => {
    const board = await standOnBoard(0.5);
    const { feet, grounded } = await game.run('tick 80', 'hold jump', 'tick 70', 'player');
    const { position } = await game.run(`body ${board}`);
    expect(grounded).toBe(true);
    expect(Math.abs(feet[0] - position[0])).toBeLessThan(1);
  });

  test('does not fling it when it is knocked away', async () => {
    await standOnBoard(30);
    expect(longestStep(await trail(game, 12))).toBeLessThan(0.25);
  });
});

test.for([
  { is: 'pushed', given: BLOCK, ticks: 80 },
  { is: 'crushed', given: BLOCK, ticks: 135 },
  { is: 'in a jump from a platform', given: { shape: box(3, 1, 3), at: [0, 1.5, 0], by: [-4, 1, 0] }, ticks: 40 },
])('a character that is $is goes on after a save and a load as it would have', async ({ given, ticks }) => {
  await game.run(GROUND, WALL);
  const entity = await mover({ ...given, from: 5 });
  const walker = await game.inWorker((ctx, jumps) => {
    const { service } = ctx.find('character');
    const made = ctx.entities.create();
    service.attach(made, [1.2, 2, 0.5]);
    ctx.system('commands', (tick) => jumps && tick === 30 && service.jump(made, true));
    return made;
  }, given !== BLOCK);
  await game.run(`tick ${ticks}`, 'save a.gable');
  const stateSoon = async () => {
    await game.run('tick 20');
    return game.inWorker((ctx, id) => ctx.find('character').service.stateOf(id), walker);
  };
  const expected = await stateSoon();
  await game.run('load a.gable');
  await mover({ ...given, from: 5, entity });
  expect(await stateSoon()).toEqual(expected);
});
