import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readMap, writeMap } from '@gable/core';
import autosave from '@gable/plugin-autosave';
import character from '@gable/plugin-character';
import levels from '@gable/plugin-levels';
import worldgen from '@gable/plugin-worldgen';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import script from '../fixtures/plugins/script/contract.js';
import { EXAMPLES } from '../support/examples.js';
import { closeTo, play } from '../support/headless.js';
import { stone } from '../support/scenes.js';

const folder = mkdtempSync(join(tmpdir(), 'gable-library-'));
const empty = () => rmSync(folder, { recursive: true, force: true });
beforeEach(empty);
afterAll(empty);

const plugins = [character, levels, worldgen, EXAMPLES.cellar, script, autosave.with({ folder, delay: 3600 })];
const row = (length) => stone(1, 0, 0, length, 0, 0);
const count = async (game, ...lines) => (await game.run(...lines, 'voxels')).count;
const names = async (game) => (await game.run('saves')).map(({ name }) => name).sort();
const fileOf = (id, start) => {
  const files = readdirSync(join(folder, id)).filter((name) => name.startsWith(start));
  return join(folder, id, files.sort().at(-1));
};

async function start() {
  const game = await play({ plugins });
  return { ...game, saves: game.use('autosave').service };
}

async function restart(game) {
  game.dispose();
  return start();
}

test('a game that ends is continued by the next, with its levels and its player', async () => {
  const first = await start();
  await first.run('cellar', 'fill 0 6 0 0 6 0 stone', 'travel cellar landing', 'walk -1 0', 'tick 90');
  const asFile = ({ context }) => readMap(writeMap(context.map.snapshot({ session: true })));
  const before = asFile(first);
  const second = await restart(first);
  expect(asFile(second)).toEqual(before);
  expect(await names(second)).toEqual(['The cellar key']);
  expect(await second.run('level')).toEqual({ current: 'cellar', visited: ['yard'] });
});

test('a world is kept once it is changed, and not for being looked at', async () => {
  const game = await start();
  await game.run(row(3), 'save a.gable', 'new', 'load a.gable', 'tick 30', 'worldgen 3', 'tick 5', 'new');
  expect(await names(game)).toEqual(['New world']);
  await game.run('load a.gable', row(4), 'load a.gable', row(5));
  expect(await names(game)).toEqual(['A', 'A (2)', 'New world']);
  await game.context.map.open(undefined, { transient: true });
  await game.run(row(6));
  expect(await names(game)).toHaveLength(3);
});

test('what is sent just before another world is opened, or changed in place, is saved with the old one', async () => {
  const game = await start();
  const { id } = await game.saves.save();
  await game.inWorker((ctx) => {
    const { value } = ctx.saved({ version: 1, initial: Array(50_000).fill(0) });
    value[49_999] = 7;
  });
  void game.context.voxels.edit({ cell: [0, 0, 0], block: 'stone' });
  await game.context.map.open();
  expect(await count(game, `open-save ${id}`)).toBe(1);
  expect(game.context.map.snapshot().sections.script.state.at(-1)).toBe(7);
});

test('a generated world is continued by its seed', async () => {
  const game = await start();
  await game.run('worldgen 7', 'fill 0 200 0 0 200 0 stone', 'teleport 90 120 0', 'worldgen 8', 'worldgen 7');
  expect(await game.context.voxels.get([0, 200, 0])).toBeGreaterThan(0);
  expect(await game.feet()).toEqual(closeTo([90, 120, 0]));
  expect(await names(game)).toEqual(['Endless world 7']);
});

test('one edit writes its chunk and the head, and nothing else', async () => {
  const game = await start();
  await game.run('fill 0 0 0 200 0 200 stone', 'spawn fixed 5 5 5 1 1 1', 'teleport 9 1 9', 'tick 30');
  const { id } = await game.saves.save();
  const before = readdirSync(join(folder, id));
  await game.run('fill 40 1 40 40 1 40 stone', 'tick 5', 'autosave');
  const added = readdirSync(join(folder, id)).filter((name) => !before.includes(name));
  expect(added.map((name) => name.split(/[.@]/)[0]).sort()).toEqual(['chunk', 'head']);
});

test('every earlier state opens as it was saved, and the world itself stays', async () => {
  const game = await start();
  const saved = new Map();
  for (let step = 1; step <= 30; step++) {
    // Chunks come and go, so rows are replaced, removed and shared between states.
    await game.run(row(step * 9), `fill 0 0 0 ${(step * 37) % 200} 0 0 air`, 'tick 1', 'autosave');
    saved.set(step, await count(game));
  }
  const [{ id, earlier }] = await game.saves.list();
  expect(earlier).toHaveLength(11);
  for (const { serial } of earlier) {
    const copy = await game.saves.duplicate(id, serial);
    expect(await count(game, `open-save ${copy.id}`)).toBe(saved.get(serial));
  }
  expect(await count(game, `open-save ${id}`)).toBe(saved.get(30));
  expect(game.log).toEqual([]);
});

test('worlds are renamed, exported, imported and deleted', async () => {
  const game = await start();
  await game.run(row(3));
  const { id } = await game.saves.save();
  await game.saves.rename(id, '  <b>村</b> / 🏠 ');
  await game.run(row(4));
  const copy = await game.saves.import('my-copy.gable', new TextEncoder().encode(await game.saves.export(id)));
  expect(await names(game)).toEqual(['<b>村</b> / 🏠', 'My copy']);
  await game.saves.delete(id);
  expect(await count(game)).toBe(0);
  expect(await count(game, `open-save ${copy.id}`, row(9), 'new', `open-save ${copy.id}`)).toBe(9);
  expect(await names(game)).toEqual(['My copy']);

  await expect(game.saves.rename(copy.id, ' ')).rejects.toThrow('needs a name');
  await expect(game.saves.rename(copy.id, 'a'.repeat(81))).rejects.toThrow('at most 80');
  await expect(game.saves.import('a.gable', Uint8Array.of(1))).rejects.toThrow('Cannot open "a.gable"');
  await expect(game.run('open-save ../nothing')).rejects.toThrow('no saved world with the id');
  expect(game.faults).toEqual([]);
});

test('of two games in one world, the one that was shut out goes on in a copy', async () => {
  const first = await start();
  await first.run(row(1), 'autosave');
  const second = await start();
  await second.run(row(2), 'autosave');
  await first.run(row(3), 'autosave');
  const counts = {};
  for (const { id, name } of await first.saves.list()) counts[name] = readMap(await second.saves.export(id)).chunks;
  expect(Object.keys(counts).sort()).toEqual(['New world', 'New world copy']);
  expect(counts['New world']).toEqual(second.context.map.snapshot().chunks);
  expect(counts['New world copy']).toEqual(first.context.map.snapshot().chunks);
});

test.for([
  ['chunk', 'came from an earlier save', 40],
  ['palette', 'Its palette could not be kept', 41],
  ['head', 'Its clock came from an earlier save', 41],
  ['summary', 'The list of its earlier states could not be kept', 41],
])('a damaged %s is reported once, and costs nothing else', async ([part, message, left]) => {
  const first = await start();
  await first.run(row(40), 'autosave', 'tick 1', row(41));
  const { id } = await first.saves.save();
  first.dispose();
  const file = fileOf(
    id,
    part === 'chunk' ? readdirSync(join(folder, id)).find((name) => /^chunk.*@2/.test(name)) : part,
  );
  writeFileSync(file, readFileSync(file).reverse());

  const second = await start();
  expect(second.log.join()).toContain(message);
  expect(await count(second)).toBe(left);
  const third = await restart(second);
  expect(third.log).toEqual([]);
  expect(await count(third)).toBe(left);
});

test('an edit that is made while its world is still being opened gets the world kept', async () => {
  const game = await start();
  const { map, voxels, clock } = game.context;
  const opened = map.open(readMap(writeMap(map.snapshot())), { name: 'Hasty' });
  const edited = voxels.edit({ cell: [5, 5, 5], block: 1 });
  await Promise.all([opened, edited, clock.tick(1)]);
  expect(map.world.changes).toBeGreaterThan(0);
  expect(await names(await restart(game))).toEqual(['Hasty']);
});

test('a world whose folder is removed during play is written again, whole', async () => {
  const first = await start();
  await first.run(row(3), 'autosave');
  const second = await restart(first);
  empty();
  await second.run('fill 90 0 0 90 0 0 stone', 'autosave');
  const third = await restart(second);
  expect(third.log).toEqual([]);
  expect(await count(third)).toBe(4);
  expect(await names(third)).toEqual(['New world']);
});

test('a write that is cut off is read whole, even while it cannot be finished', async () => {
  const first = await start();
  await first.run(row(3));
  const { id } = await first.saves.save();
  // A folder in the place of one of its files stops the write halfway, as a full disk would.
  const obstacle = join(folder, id, 'head@2');
  mkdirSync(obstacle);
  await first.run('tick 1', row(70), 'autosave');
  expect(first.log.join()).toContain('Your work is not being saved');
  const second = await restart(first);
  expect(await count(second)).toBe(70);

  rmSync(obstacle, { recursive: true });
  await second.run(row(71), 'autosave');
  const third = await restart(second);
  expect(third.log).toEqual([]);
  expect(await count(third)).toBe(71);
});

test('a damaged record of an unfinished write keeps no world from opening', async () => {
  const first = await start();
  await first.run(row(3));
  const { id } = await first.saves.save();
  first.dispose();
  writeFileSync(join(folder, id, 'pending'), 'damaged');
  expect(await count(await start())).toBe(3);
});

test('an hour in which things have only moved can be undone', async () => {
  onTestFinished(() => vi.useRealTimers());
  const game = await start();
  await game.run('fill -20 0 -20 20 0 20 stone', 'teleport 0 1 0', 'tick 5', 'autosave');
  vi.setSystemTime(Date.now() + 60 * 60_000);
  await game.run('walk 1 0', 'tick 60', 'autosave', 'tick 5', 'autosave');
  const [{ id, earlier }] = await game.saves.list();
  expect(earlier).toHaveLength(1);
  const copy = await game.saves.duplicate(id, earlier[0].serial);
  expect(await game.feet(`open-save ${copy.id}`)).toEqual(closeTo([0, 1, 0]));
});

test('listing is no change to the library, so a screen can list after each change while time runs', async () => {
  const game = await start();
  await game.run('teleport 0 50 0', 'autosave', 'tick 5');
  const changed = vi.fn();
  game.saves.onChange(changed);
  await game.saves.list();
  expect(changed).not.toHaveBeenCalled();
});

test('changes to a world that was only looked at can still be kept after it has been left', async () => {
  const game = await start();
  await game.context.map.open(undefined, { transient: true, name: 'Preview' });
  await game.run(row(6), 'new');
  expect(await names(game)).toEqual([]);
  await game.context.notices.shown.at(-1).actions[0].run();
  const [{ id, name }] = await game.saves.list();
  expect(name).toBe('Preview');
  expect(await count(game, `open-save ${id}`)).toBe(6);
});

test('a warning leads back to a world that was left before it could ever be stored', async () => {
  const game = await start();
  writeFileSync(folder, 'A file is in the way.');
  await game.run(row(6), 'new');
  const { actions } = game.context.notices.shown.find(({ text }) => text.includes('is not saved yet'));
  await actions.find(({ label }) => label === 'Go back').run();
  expect(await count(game)).toBe(6);
});

test('a trial is never kept, and the world that waited for it goes on in its own save', async () => {
  const game = await start();
  const { map } = game.context;
  await game.run(row(3), 'teleport 2.5 1 0.5');
  const { id } = await game.saves.save();
  const { world } = map;

  await game.run(row(4));
  await map.beginTrial((left) => left);
  expect(map.world).toMatchObject({ transient: true, trialOf: world });
  await expect(map.beginTrial((left) => left)).rejects.toThrow('A trial is under way already');
  expect(await count(game, row(9))).toBe(9);
  await game.saves.rename(id, 'Waiting');
  await map.endTrial();
  expect(map.world).toBe(world);
  expect(await count(game)).toBe(4);
  expect(game.saves.current).toEqual({ id, name: 'Waiting' });

  await game.run(row(5));
  await map.endTrial();
  await game.saves.save();
  const next = await restart(game);
  expect([await count(next), await names(next)]).toEqual([5, ['Waiting']]);
});
