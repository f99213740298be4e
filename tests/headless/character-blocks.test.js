import { describe, expect, test } from 'vitest';
import { highest, longestStep, trail, useWorld } from '../support/character.js';
import { closeTo } from '../support/headless.js';
import { GROUND, air, standAt, stone } from '../support/scenes.js';

const game = useWorld();
const define = (block) => game.context.voxels.define(block);

/** A pond from -5 to 6 on X and Z, with its surface at y = 1 and its bottom at y = -7. */
const POND = [stone(-30, -8, -30, 30, 0, 30), 'fill -5 -7 -5 5 0 5 water'];

describe('a fence', () => {
  const FENCE = 'fill -30 1 0 30 1 0 fence';

  test.for([0, 0.3, 3])('stops a walk with %f of the steering along it', async (along) => {
    expect((await game.feet(GROUND, FENCE, standAt(0.2, 2), `walk ${along} -1`, 'tick 120'))[2]).toBeGreaterThan(0.9);
  });

  test('is jumped over', async () => {
    expect((await game.feet(GROUND, FENCE, standAt(0.2, 2), 'walk 0 -1', 'hold jump', 'tick 60'))[2]).toBeLessThan(0);
  });

  test('can be walked along on top', async () => {
    const feet = await game.feet(GROUND, FENCE, standAt(0, 0.5, 3), 'walk 1 0', 'tick 60');
    expect(feet[0]).toBeGreaterThan(6);
    expect(feet[1]).toBeGreaterThan(1.8);
  });

  test.for([
    [{ name: 'hedge', fence: true }, false],
    [{ name: 'rail', shape: 'fence', fence: false }, true],
  ])('is a property of the block: %j is walked over: %s', async ([block, passes]) => {
    await define(block);
    const feet = await game.feet(GROUND, `fill -9 1 0 9 1 0 ${block.name}`, standAt(0.5, 3), 'walk 0 -1', 'tick 60');
    expect(feet[2] < 0).toBe(passes);
  });
});

describe('swimming', () => {
  test('water slows a walk, and shallow water slows it less', async () => {
    const speedAt = async (y) => (await game.run(`teleport -4 ${y} 0`, 'walk 1 0', 'tick 20', 'player')).velocity[0];
    await game.run(POND);
    expect(await speedAt(-7)).toBeCloseTo(6.5 * 0.55);
    await game.run(stone(-5, -7, -5, 5, -1, 5), 'fill -5 0 -5 5 0 5 water');
    expect(await speedAt(0)).toBeGreaterThan(6.5 * 0.56);
  });

  test('it breaks a fall, and then the character sinks slowly', async () => {
    const { feet, velocity } = await game.run(POND, 'teleport 0 12 0', 'tick 110', 'player');
    expect(feet[1]).toBeGreaterThan(-6);
    expect(velocity[1]).toBeCloseTo(-1.5, 1);
  });

  test('holding jump rises, and keeps the head out without bobbing', async () => {
    await game.run(POND, 'teleport 0 -7 0', 'hold jump', 'tick 200');
    const states = await trail(game, 30);
    expect(states[0]).toMatchObject({ feet: closeTo([0, -0.3, 0], 1), swimming: true });
    expect(longestStep(states)).toBeLessThan(0.001);
  });

  test.for([
    ['level with the water', [], 1],
    ['a cell above it', [stone(6, 1, -30, 30, 1, 30)], 2],
  ])('a bank that is %s is climbed without a leap', async ([, bank, height]) => {
    await game.run(POND, bank, 'teleport 3 -1 0', 'hold jump', 'walk 1 0.2');
    const states = await trail(game, 130);
    expect(states.at(-1).feet[1]).toBe(height);
    expect(longestStep(states)).toBeLessThan(0.15);
  });

  test.for([
    ['two cells above the water', stone(6, 1, -30, 30, 2, 30)],
    ['fenced', 'fill 6 0 -30 6 0 30 fence@1'],
  ])('a bank that is %s is not', async ([, bank]) => {
    expect((await game.feet(POND, bank, 'teleport 3 -1 0', 'hold jump', 'walk 1 0', 'tick 130'))[0]).toBeLessThan(6.1);
  });

  test.for([
    [{ name: 'oil', liquid: true }, true],
    [{ name: 'mist', solid: false, opacity: 0.3 }, false],
    [{ name: 'water', solid: false, liquid: false }, false],
  ])('is a property of the block: in %j it swims: %s', async ([block, swims]) => {
    await define(block);
    await game.run(GROUND, `fill -3 1 -3 3 5 3 ${block.name}`, 'teleport 0 1 0');
    expect((await trail(game, 2))[1].swimming).toBe(swims);
  });
});

describe('a dynamic body in water', () => {
  const CRATE = { type: 'box', size: [1, 1, 1] };
  const drop = (body) => game.context.physics.spawn({ kind: 'dynamic', shape: CRATE, position: [0, 3, 0], ...body });
  const heightOf = async (id, ...lines) => (await game.run(...lines, `body ${id}`)).position[1];
  const corners = [-1, 1].flatMap((x) => [-0.3, 0.3].flatMap((y) => [-1, 1].map((z) => [x, y, z])));

  test.for([
    ['a crate', {}, 1],
    ['a ball', { shape: { type: 'ball', radius: 0.7 } }, 1],
    ['a hull', { shape: { type: 'hull', points: corners } }, 1],
    ['a heavy crate', { density: 1.5, lockRotation: true }, 0.75],
    ['a thin, light board', { shape: { type: 'box', size: [3, 0.05, 3] }, density: 0.01 }, 1.04],
    ['a crate that starts at the bottom', { position: [0, -6.5, 0] }, 1],
  ])('floats and falls asleep, as %s', async ([, body, height]) => {
    await game.run(POND);
    const id = await drop(body);
    expect(await heightOf(id, 'tick 600')).toBeCloseTo(height, 1);
    expect(await game.inWorker((ctx, entity) => ctx.physics.isAsleep(entity), id)).toBe(true);
  });

  test('sinks if it is denser than the water', async () => {
    await game.run(POND);
    expect(await heightOf(await drop({ density: 4 }), 'tick 200')).toBeCloseTo(-6.5, 1);
  });

  test('wakes when the water goes, and when it comes', async () => {
    await game.run(POND);
    const id = await drop();
    expect(await heightOf(id, 'tick 400', air(-5, -7, -5, 5, 0, 5), 'tick 200')).toBeCloseTo(-6.5, 1);
    expect(await heightOf(id, POND[1], 'tick 300')).toBeCloseTo(1, 1);
  });

  test('carries a character, as a raft', async () => {
    await game.run(POND);
    await drop({ shape: { type: 'box', size: [4, 0.6, 4] } });
    const { feet, grounded } = await game.run('tick 200', 'teleport 1 3 0', 'tick 300', 'player');
    expect(grounded).toBe(true);
    expect(feet[1]).toBeCloseTo(1.3, 1);
  });
});

describe('a ladder', () => {
  const TOWER = [GROUND, stone(-9, 1, -30, 9, 8, -1), 'fill 0 1 0 0 8 0 ladder'];

  test.for([0, 0.6])('is climbed to the top with %f of the steering along its wall', async (along) => {
    await game.run(TOWER, standAt(0.5 - along, 1.5), `walk ${along} -1`);
    const states = await trail(game, 170);
    expect(states.at(-1).feet[1]).toBe(9);
    expect(longestStep(states)).toBeLessThan(0.15);
  });

  test('is climbed by holding jump, also where it stands free', async () => {
    expect((await game.feet(GROUND, TOWER[2], standAt(0.5, 0.5), 'hold jump', 'tick 90'))[1]).toBeGreaterThan(7);
  });

  test('lets a character down gently', async () => {
    expect((await game.run(TOWER, 'teleport 0.5 7 0.5', 'tick 60', 'player')).velocity[1]).toBe(-2);
  });

  test('is walked past', async () => {
    await game.run(TOWER, standAt(-3, 0.4), 'walk 1 0');
    expect(highest(await trail(game, 60))).toBe(1);
  });

  test('can be any block, also a solid one', async () => {
    await define({ name: 'ivy', ladder: true });
    expect((await game.feet(GROUND, 'fill 2 1 -3 30 5 3 ivy', standAt(0, 0), 'walk 1 0', 'tick 130'))[1]).toBe(6);
  });

  test('lasts through a save', async () => {
    await game.run(TOWER, 'save a.gable', 'new', 'load a.gable');
    expect((await game.feet(standAt(0.5, 1.5), 'walk 0 -1', 'tick 170'))[1]).toBe(9);
  });
});

test('swimming, floating and climbing replay exactly', async () => {
  await game.run(POND, stone(6, 1, -9, 20, 5, 9), 'fill 5 1 -5 5 5 5 ladder@3', 'teleport 0 3 0', 'record start');
  await game.run(
    'spawn dynamic 2 3 0.2 1 1 1',
    'tick 40',
    'hold jump',
    'walk 1 0',
    'tick 260',
    'record stop a.gablerec',
  );
  expect((await game.feet())[1]).toBe(6);
  expect(await game.run('replay a.gablerec')).toMatchObject({ differsAt: null });
});
