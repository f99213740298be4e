import { readFileSync } from 'node:fs';
import { Transform } from '@gable/core';
import navigation, { Journey } from '@gable/plugin-navigation';
import { expect, test } from 'vitest';
import config from '../../apps/game/gable.config.ts';
import villagers, { Villager } from '../../apps/game/src/villagers/contract.ts';
import { inRepository } from '../support/command.js';
import { memoryFiles, play } from '../support/headless.js';
import { walkThrough } from '../support/walkthrough.js';

async function village() {
  const files = memoryFiles(new Map([['village.gable', readFileSync(inRepository('apps/game/public/village.gable'))]]));
  const game = await play({ ...config, build: 'play', files });
  await game.run('load village.gable', 'enter', 'tick 5');
  return game;
}

test('a script of waypoints finishes the game with ordinary actions, and then building is free', async () => {
  const { run, faults } = await village();
  const ticks = await walkThrough(run);
  const progress = await run('stars');
  expect(progress).toMatchObject({ done: true, found: expect.objectContaining({ length: 12 }) });
  expect(Math.abs(progress.ticks - ticks)).toBeLessThan(60);
  console.log(`The script took ${Math.round(ticks / 60)} s of play.`);
  await run('hold build', 'tick 150', 'release build');
  expect((await run('platforms')).length).toBeGreaterThan(6);
  expect(faults).toEqual([]);
}, 240_000);

test('a save holds the time to the tick, and counting it is no change that would set off an autosave', async () => {
  const { run, context } = await village();
  await run('tick 60');
  const { revision } = context.map;
  await run('tick 100', 'save mine.gable');
  expect(context.map.revision).toBe(revision);
  expect(await run('new', 'load mine.gable', 'stars')).toMatchObject({ ticks: 165 });
});

test('the planks run out in the air, one that is taken back can be laid again, and all come back on solid ground', async () => {
  const { run, log } = await village();
  await run('hold build', 'tick 90', 'release build');
  expect([(await run('platforms')).length, (await run('stars')).planks]).toEqual([2, 0]);
  await run('press build', 'tick 20');
  expect(log).toEqual([expect.stringContaining('No planks left')]);
  expect((await run('press unbuild', 'tick 1', 'stars')).planks).toBe(1);
  expect(await run('tick 20', 'press build', 'tick 20', 'platforms')).toHaveLength(2);
  expect((await run('stars')).planks).toBe(0);
  await run('walk 1 0', 'tick 70');
  expect([await run('platforms'), (await run('stars')).planks]).toEqual([[], 2]);
});

test('progress is a part of the map, so it survives a save', async () => {
  const { run } = await village();
  await run('teleport 14.3 8 -14.2', 'tick 30', 'stars', 'save mine.gable', 'new');
  expect((await run('stars')).found).toEqual([]);
  expect(await run('load mine.gable', 'stars')).toMatchObject({ found: ['cottage'], ticks: 35, done: false });
});

test('the crate in the kitchen door has to be pushed', async () => {
  const { run, feet } = await village();
  await run('set character.pushForce 0', 'teleport -14 8 -13.5', 'walk -1 0');
  expect((await feet('tick 90'))[0]).toBeGreaterThan(-15);
  expect((await feet('set character.pushForce 120', 'tick 60'))[0]).toBeLessThan(-16.5);
});

test('the fences keep a walker on the bridge, and the ladders lead out of the pool and up the mill', async () => {
  const { feet } = await village();
  expect((await feet('teleport 33 8 2.5', 'walk 0 1', 'tick 60'))[2]).toBeLessThan(4.5);
  expect((await feet('teleport 36 0 22.5', 'walk 0 0', 'hold jump', 'tick 100', 'walk 1 0', 'tick 90'))[1]).toBe(7);
  expect((await feet('release jump', 'teleport 9.6 11 -34.5', 'walk -1 0', 'tick 90'))[1]).toBe(14);
});

test('the villagers get to every errand that they take, in the houses and out, and stop for the player', async () => {
  const { run, context, inHalfOf, faults } = await village();
  await inHalfOf(
    villagers,
    (ctx, routes, people) => {
      globalThis.errands = [];
      ctx.use(routes).service.onOutcome(({ entity, outcome }) => {
        globalThis.errands.push({ entity, outcome, isIndoors: ctx.store(people).get(entity).isIndoors });
      });
    },
    navigation,
    Villager,
  );
  await run('teleport 33 8 2.5', 'tick 2700');
  const errands = await inHalfOf(villagers, () => globalThis.errands);
  expect(new Set(errands.map(({ outcome }) => outcome))).toEqual(new Set(['arrived']));
  expect(new Set(errands.map(({ entity }) => entity)).size).toBe(4);
  expect(new Set(errands.map(({ isIndoors }) => isIndoors)).size).toBe(2);

  const [walker] = context.store(Journey).all();
  const { x, y, z } = context.store(Transform).get(walker);
  await run(`teleport ${x} ${y} ${z}`, 'tick 60');
  expect(context.store(Journey).has(walker)).toBe(false);
  expect(faults).toEqual([]);
}, 240_000);
