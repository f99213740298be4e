import { readFileSync } from 'node:fs';
import { Body } from '@gable/core';
import character from '@gable/plugin-character';
import { expect, test } from 'vitest';
import { Door } from '../../examples/dist/door/contract.js';
import { inRepository } from '../support/command.js';
import { EXAMPLES } from '../support/examples.js';
import { play } from '../support/headless.js';
import { GROUND, standAt, stone } from '../support/scenes.js';

async function withExample(name, ...lines) {
  const game = await play({ plugins: [character, EXAMPLES[name]] });
  await game.run(GROUND, ...lines);
  return {
    ...game,
    bodies: () => game.context.store(Body).all(),
    count: async (...more) => (await game.run(...more, 'voxels')).count,
  };
}

test('the first plugin of the docs is this very code, in under 40 lines, and it works', async () => {
  const sources = ['contract', 'worker', 'main'].map((half) =>
    readFileSync(inRepository(`examples/src/rain/${half}.ts`), 'utf8'),
  );
  for (const source of sources) expect(readFileSync(inRepository('docs/first-plugin.md'), 'utf8')).toContain(source);
  expect(sources.join('').split('\n').length).toBeLessThan(40);
  const game = await withExample('rain', 'press rain', 'tick 1');
  expect([game.bodies().length, game.log]).toEqual([5, ['5 balls are on their way.']]);
});

test('a jump pad throws the player and a crate', async () => {
  const game = await withExample('jump-pad', 'pad 3 1 0', 'pad 9 1 9', standAt(0, 0));
  const { id } = await game.run('spawn dynamic 9 2 9 1 1 1');
  expect((await game.feet('walk 1 0', 'tick 50'))[1]).toBeGreaterThan(6);
  expect((await game.run(`body ${id}`)).position[1]).toBeGreaterThan(6);
});

test('a lift carries the player, and goes on from where it was saved', async () => {
  const game = await withExample('lift', 'teleport 10 1.2 10');
  expect((await game.feet('tick 120'))[1]).toBeCloseTo(5, 1);
  await game.run('save a.gable', 'new', 'load a.gable', 'tick 60');
  expect(await Promise.all(game.bodies().map(async (id) => (await game.run(`body ${id}`)).position[1]))).toEqual([
    expect.closeTo(6.75),
  ]);
});

test('an explosion digs over several ticks, and throws chips', async () => {
  const game = await withExample('explosion', stone(-30, -20, -30, 30, 0, 30));
  const whole = await game.count();
  const begun = await game.count('explode 0 -8 0 8', 'tick 2');
  const done = await game.count('tick 10');
  expect([whole - done, begun < whole && begun > done]).toEqual([2109, true]);
  expect(game.use('particles').service.count()).toBeGreaterThan(1000);
});

test('a door bars the way until it is used, and its data goes with its cell', async () => {
  const game = await withExample(
    'door',
    stone(-9, 1, 3, 9, 4, 3),
    'fill 0 1 3 0 2 3 door',
    standAt(0.5, 0.5),
    'walk 0 1',
  );
  const opened = () =>
    game.context
      .store(Door)
      .all()
      .map((entity) => game.context.store(Door).get(entity).timesOpened);
  expect((await game.feet('tick 60'))[2]).toBeLessThan(3.1);
  expect((await game.feet('aim 0.5 2.5 0 0 0 1', 'press interact', 'tick 60'))[2]).toBeGreaterThan(6);
  await game.run(
    'save a.gable',
    'load a.gable',
    'aim 0.02 2.5 0 0 0 1',
    'press interact',
    'tick 1',
    'press interact',
    'tick 1',
  );
  expect(opened()).toEqual([2]);
  await game.run('fill 0 1 3 0 2 3 air');
  expect(opened()).toEqual([]);
});

test('a wanderer strolls, and stays on the ground', async () => {
  const game = await withExample('wanderer');
  const id = await game.run('wanderer Ada 0 1 0');
  const places = [];
  for (let second = 0; second < 8; second++) places.push((await game.run('tick 60', `body ${id}`)).position);
  expect(Math.max(...places.map(([x, , z]) => Math.hypot(x, z)))).toBeGreaterThan(1);
  expect(places.map(([, y]) => y)).toEqual(Array(8).fill(1.9));
});

test('the ball tool builds a ball, as one step', async () => {
  const game = await withExample('ball-tool', 'new', 'tool ball');
  expect(await game.count('aim 0.5 9 0.5 0 -1 0', 'hold use', 'aim 2.5 9 0.5 0 -1 0', 'release use', 'editor')).toBe(
    33,
  );
  expect(await game.count('undo')).toBe(0);
});
