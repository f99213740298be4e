import { MapBuilder, readMap, writeMap } from '@gable/core';
import character from '@gable/plugin-character';
import levels from '@gable/plugin-levels';
import { expect, test } from 'vitest';
import hasty from '../fixtures/plugins/hasty/contract.js';
import script from '../fixtures/plugins/script/contract.js';
import { EXAMPLES } from '../support/examples.js';
import { closeTo, play } from '../support/headless.js';

const { Key } = await import('../../examples/dist/cellar/contract.js');
const plugins = [character, levels, EXAMPLES.cellar, script];
const walk = (x, z, ticks) => [`walk ${x} ${z}`, `tick ${ticks}`, 'walk 0 0', 'level'];
const DOWN = walk(1, 0, 60);
const TO_KEY = walk(-1, 0, 90);
const UP = walk(1, 0, 120);
const hasKey = ({ context }) => context.store(Key).has(context.focus());
const count = async (game, ...lines) => (await game.run(...lines, 'voxels')).count;

/** A game with two level files, each a floor of its own size with a spawn point and a door. */
async function twoFiles() {
  const game = await play({ plugins });
  for (const [name, size] of Object.entries({ 'a.gable': 4, 'b.gable': 6 })) {
    const map = new MapBuilder();
    map.fill([0, 0, 0], [size - 1, 0, size - 1], 'stone');
    const markers = [
      { kind: 'spawn', position: [1, 1, 1] },
      { kind: 'place', name: 'door', position: [3, 1, 2] },
    ];
    game.files.contents.set(name, writeMap({ ...map.build(), markers }));
  }
  await game.run('load a.gable', 'enter', 'tick 2');
  return game;
}

test('the key is carried from the cellar to the gate, and a recording runs across both travels', async () => {
  const game = await play({ plugins });
  const walls = await count(game, 'cellar');
  await game.run('record start');
  expect(await game.run(DOWN)).toEqual({ current: 'cellar', visited: ['yard'] });
  expect(await game.feet()).toEqual(closeTo([3.5, 0, 0.5]));
  await game.run(TO_KEY);
  expect(await game.run(UP)).toEqual({ current: 'yard', visited: ['cellar'] });
  expect(hasKey(game)).toBe(true);
  expect(game.use('cellar').ports.trips.value).toBe(2);
  expect(await count(game, 'teleport 0.5 0 -7.5', 'tick 2')).toBe(walls - 12);

  const { ticks, hash } = await game.run('record stop trip.gablerec');
  expect(await game.run('new', 'replay trip.gablerec 7')).toEqual({ ticks, differsAt: null, hash });
  expect(await game.run('level')).toMatchObject({ current: 'yard' });
  expect(await count(game)).toBe(walls - 12);
  expect(game.faults).toEqual([]);
});

test('a travel can be watched, and the game that comes back can still travel', async () => {
  const game = await play({ plugins });
  await game.run('cellar', 'record start', DOWN, 'record stop down.gablerec', 'cellar');
  expect(await game.run('record watch', 'tick 1000', 'level')).toMatchObject({ current: 'cellar' });
  expect(game.context.recordings.playback.differsAt).toBeNull();
  expect(await game.run('record return', 'level')).toEqual({ current: 'yard', visited: [] });
  expect(await game.run(DOWN)).toMatchObject({ current: 'cellar' });
});

test('a level stays as it was left, with an edit that was still on its way', async () => {
  const game = await twoFiles();
  const { id } = await game.run('spawn dynamic 2 9 2 1 1 1');
  const body = await game.run('tick 20', `body ${id}`);
  void game.context.voxels.edit({ cell: [0, 5, 0], block: 'stone' });
  expect(await count(game, 'travel b.gable door', 'tick 50')).toBe(36);
  expect(await game.feet()).toEqual(closeTo([3, 1, 2]));
  expect(await count(game, 'travel a.gable')).toBe(17);
  expect(await game.run(`body ${id}`)).toEqual(body);
  expect(await game.feet()).toEqual(closeTo([1, 1, 1]));
  expect(game.context.store(Key).all()).toEqual([]);
});

test("the game's state goes along, and the map's stays behind", async () => {
  const game = await twoFiles();
  const both = (work) =>
    game.inWorker((ctx, source) => {
      const own = ctx.saved({ version: 1, initial: [] });
      const shared = ctx.saved({ version: 1, initial: [], keep: 'game' });
      if (source) for (const { value } of [own, shared]) value.push(source);
      return [own.value, shared.value];
    }, work);
  await both('a');
  await game.run('travel b.gable');
  expect(await both('b')).toEqual([['b'], ['a', 'b']]);
  await game.run('travel a.gable');
  expect(await both()).toEqual([['a'], ['a', 'b']]);
});

test('a plain map holds nothing of the saved game, and a file of the session holds all of it', async () => {
  const game = await twoFiles();
  await game.run('fill 0 3 0 0 3 0 stone', 'travel b.gable', 'save plain.gable');
  const plain = JSON.parse(game.files.contents.get('plain.gable'));
  expect(plain).toMatchObject({ version: 1, sections: {} });
  expect(JSON.stringify(plain.sections)).not.toContain('game');

  const whole = writeMap(game.context.map.snapshot({ session: true }));
  expect(JSON.parse(whole).version).toBe(4);
  expect(writeMap(readMap(whole))).toBe(whole);
  game.files.contents.set('whole.gable', whole);
  expect(await game.run('new', 'load whole.gable', 'level')).toEqual({ current: 'b.gable', visited: ['a.gable'] });
  expect(await count(game, 'travel a.gable')).toBe(17);
});

test('guests come along, each with their own character', async () => {
  const game = await twoFiles();
  const guest = game.context.players.join('Ada');
  guest.ports(character).enter.send();
  await game.run('tick 2', 'travel b.gable door');
  const feet = await game.inWorker((ctx) => ctx.players.all.map(({ entity }) => ctx.physics.positionOf(entity)[0]));
  expect(feet).toEqual([3, 3]);
});

test.for([
  ['travel b.gable dor', 'The level "b.gable" has no marker "dor". Did you mean "door"?'],
  ['travel broken.gable', 'Cannot open "broken.gable". It is not a Gable map.'],
])('%s is refused, and the game stays where it is', async ([line, message]) => {
  const game = await twoFiles();
  game.files.contents.set('broken.gable', 'nonsense');
  await expect(game.run(line)).rejects.toThrow(message);
  expect(await game.run('tick 1', 'level')).toEqual({ current: 'a.gable', visited: [] });
  expect(game.faults).toEqual([]);
});

test('the levels outlast the plugin being off, and a restart of the worker', async () => {
  const game = await twoFiles();
  await game.run('fill 0 3 0 0 3 0 stone', 'travel b.gable', 'plugin levels off', 'plugin levels on');
  await game.run('teleport 4 1 4');
  await game.reloadWorker();
  expect(await game.feet()).toEqual(closeTo([4, 1, 4]));
  expect(await count(game, 'travel a.gable')).toBe(17);
});

test("a level's definition can ask the worker", async () => {
  const game = await twoFiles();
  game.use('levels').service.define('made', async () => {
    const name = await game.inWorker(() => 'b.gable');
    return readMap(game.files.contents.get(name));
  });
  expect(await count(game, 'travel made')).toBe(36);
});

test('a mistake in a definition or in its name is told in those terms', async () => {
  const game = await twoFiles();
  const { define } = game.use('levels').service;
  expect(() => define('attic', new MapBuilder().build())).toThrow('must be a function');
  define('attic', () => new MapBuilder());
  await expect(game.run('travel attic')).rejects.toThrow('The definition of the level "attic" gave no map.');
  await expect(game.run('travel atic')).rejects.toThrow('There is no level "atic". Did you mean "attic"?');
  expect(game.faults).toEqual([]);
});

test('a travel that a world asks for as it closes does not move the next world', async () => {
  const game = await twoFiles();
  const asked = game.inWorker((ctx) => ctx.find('levels').service.travel('b.gable'));
  await Promise.allSettled([asked, game.use('levels').service.start('a.gable')]);
  expect(await game.run('tick 1', 'level')).toEqual({ current: 'a.gable', visited: [] });
});

test('a worker half can travel after a replay', async () => {
  const game = await twoFiles();
  await game.run('record start', 'tick 2', 'record stop still.gablerec', 'replay still.gablerec');
  await game.inWorker((ctx) => ctx.find('levels').service.travel('b.gable'));
  expect(await game.run('tick 1', 'level')).toMatchObject({ current: 'b.gable' });
});

test('a level that is started during setup is not replaced by the first map', async () => {
  const game = await play({ plugins: [hasty] });
  expect(await game.run('started', 'level')).toEqual({ current: 'own', visited: [] });
});
