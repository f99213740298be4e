import { MapBuilder } from '@gable/core';
import { expect, test } from 'vitest';
import { play } from '../support/headless.js';

test('help explains one command, or those of a plugin', async () => {
  const { run } = await play();
  expect(await run('help tick')).toMatchObject([{ usage: 'tick [N]' }]);
  expect(await run('help character')).toContainEqual(expect.objectContaining({ name: 'teleport' }));
  await expect(run('help tik')).rejects.toThrow('Did you mean "tick"?');
});

test('commands say what they did', async () => {
  const { context, run } = await play();
  const words = async (line) => (await context.runInWords(line)).words;
  expect(await words('plugin bad off')).toBe('Switched bad off, and with it follower.');
  expect(await words('plugin bad off')).toBe('Nothing has changed: bad was off already.');
  expect(await run('plugin follower on')).toEqual({ switched: ['bad', 'follower'] });
  expect(await words('set character.speed 3')).toBe('character.speed is now 3.');
  expect(await words('fill 0 0 0 1 2 -3 sand')).toBe('Filled a box of 2 × 3 × 4 with sand.');
});

test('a long tick can be stopped, and the next one runs', async () => {
  const { context, run } = await play();
  const stopListening = context.profile.onFrame(({ tick }) => tick > 200 && context.clock.interrupt());
  await expect(run('tick 10000000')).rejects.toThrow('Stopped after 240 of 10000000 ticks.');
  stopListening();
  await run('tick 5');
  expect(context.map.snapshot().tick).toBe(245);
});

test('an empty trace is refused', async () => {
  const { run, files } = await play();
  await expect(run('tick 3', 'trace')).rejects.toThrow('set profiler.show true');
  expect(files.contents.size).toBe(0);
  await run('set profiler.show true', 'tick 3', 'trace');
  expect(files.contents.has('gable-trace.json')).toBe(true);
});

test("a fault's notice offers to try again, and goes when the plugin is back", async () => {
  const { run, context, states } = await play();
  await run('set bad.fault "worker system"', 'tick 1', 'set bad.fault none');
  context.notices.shown[0].actions.find(({ label }) => label === 'Try again').run();
  expect(await states()).toMatchObject({ bad: 'on', follower: 'on' });
  expect(context.notices.shown).toEqual([]);
});

test.for([true, false])('a world opened with play %s while character was off catches up', async (wanted) => {
  const { run, context } = await play();
  const map = new MapBuilder();
  map.fill([-5, 0, -5], [5, 0, 5], 'stone');
  await run('plugin character off');
  await context.map.open(map.build(), { play: wanted });
  await run('plugin character on', 'tick 2');
  expect((await run('player')) !== null).toBe(wanted);
});

test("a game's own command takes the place of one that came after the first release, and of no other", async () => {
  const { context, run } = await play();
  const own = { help: "Is the game's own.", run: () => 'own' };
  const remove = context.command('cutaway', own);
  await run('plugin editor off', 'plugin editor on');
  expect(await run('cutaway')).toBe('own');
  remove();
  expect(await run('help cutaway')).toMatchObject([{ plugin: 'editor' }]);
  expect(() => context.command('undo', own)).toThrow('both define the command "undo"');
});
