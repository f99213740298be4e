import { startGame } from '@gable/cli/testing';
import { Body, GableError, MapBuilder, physics, writeMap } from '@gable/core';
import character from '@gable/plugin-character';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import rain from '../../examples/dist/rain/contract.js';
import { memoryFiles } from '../support/headless.js';

const CONFIG = { map: 'level.gable', plugins: [character, rain], watchdog: 30_000 };

let game;
beforeAll(async () => {
  game = await startGame(CONFIG);
});
afterAll(() => game.dispose());

test("a function runs with the plugin's context and its arguments", async () => {
  expect(await game.inWorker(rain, (ctx, a, b) => [ctx.id, a + b.more], 1, { more: 2 })).toEqual(['rain', 3]);
});

test('it sees what was sent before it, and the main thread has its changes when it resolves', async () => {
  await game.run('new', 'press rain', 'tick 1');
  await game.inWorker(
    'rain',
    (ctx, body) => {
      for (const ball of ctx.store(body).all().slice(1)) ctx.physics.despawn(ball);
    },
    Body,
  );
  expect(game.context.store(Body).all()).toHaveLength(1);
});

test('the edits of an async function are made', async () => {
  await game.run('new');
  await game.inWorker(physics, async (ctx) => {
    await Promise.resolve();
    ctx.voxels.edit({ box: { min: [0, 0, 0], max: [1, 1, 1] }, block: 'stone' });
  });
  expect(game.context.map.snapshot().chunks.size).toBe(1);
});

test('a contract can be an argument', async () => {
  const radius = await game.inWorker(character, (ctx, other) => ctx.use(other).options.radius, character);
  expect(radius).toBe(game.use(character).options.radius);
});

test('an error arrives with its kind and message, and stops no plugin', async () => {
  const refusal = game.inWorker(rain, (ctx) => ctx.physics.despawn(9999));
  await expect(refusal).rejects.toBeInstanceOf(GableError);
  const mistake = game.inWorker(rain, () => {
    throw new RangeError('too far');
  });
  await expect(mistake).rejects.toMatchObject({ name: 'RangeError', message: 'too far' });
  expect(game.faults).toEqual([]);
});

test('what cannot cross threads is refused with the cause', async () => {
  const outside = 1;
  await expect(game.inWorker(rain, () => outside)).rejects.toThrow('"outside" is not defined in the worker');
  await expect(game.inWorker(rain, (ctx) => ctx.store(Body).all())).rejects.toThrow('"Body" is not defined');
  await expect(game.inWorker(rain, (ctx) => ctx)).rejects.toThrow('The result cannot cross threads');
  await expect(game.inWorker(rain, (_, callback) => callback(), Math.abs)).rejects.toThrow('The arguments cannot');
  await expect(game.inWorker(rain, Math.abs)).rejects.toThrow('Write it as an arrow function');
  await expect(game.inWorker('rian', () => 1)).rejects.toThrow('Did you mean "rain"?');
});

test('a plugin that is off has no context', async () => {
  await game.run('plugin rain off');
  await expect(game.inWorker(rain, () => 1)).rejects.toThrow('Plugin "rain" is not on.');
  await game.run('plugin rain on');
  expect(await game.inWorker(rain, () => 1)).toBe(1);
});

test('a call rejects if its worker dies, and the next one reaches the new worker', async () => {
  await expect(game.inWorker(rain, () => process.exit(3))).rejects.toThrow('The worker ended');
  expect(await game.inWorker(rain, (ctx) => ctx.id)).toBe('rain');
});

test("with play, a game starts in the config's map, with a player at its spawn", async () => {
  const level = new MapBuilder();
  level.fill([0, 0, 0], [9, 3, 9], 'stone');
  const map = level.build({ markers: [{ kind: 'spawn', position: [4, 5, 4] }] });
  const files = memoryFiles(new Map([['level.gable', writeMap(map)]]));
  const played = await startGame({ ...CONFIG, files, play: true });
  onTestFinished(played.dispose);
  expect(await played.run('tick 60', 'player')).toMatchObject({ feet: [4, 4, 4], grounded: true });
});

test('with play, a missing map is named', async () => {
  await expect(startGame({ ...CONFIG, play: true })).rejects.toThrow('Cannot read "level.gable"');
});
