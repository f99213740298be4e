import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { generatedMap, readMap, seededRandom, writeMap } from '@gable/core';
import worldgen from '@gable/plugin-worldgen';
import { expect, test } from 'vitest';
import flatland from '../fixtures/plugins/flatland/contract.js';
import { inRepository } from '../support/command.js';
import { play } from '../support/headless.js';
import { EVERYTHING } from '../support/plugins.js';

async function endless(map, options) {
  const game = await play({ plugins: [...EVERYTHING, flatland], ...options });
  await game.context.map.open(map, { play: true });
  return game;
}

const get = ({ context }, ...cell) => context.voxels.get(cell).then((index) => context.voxels.palette[index].name);
/** Reads more chunks than are kept, so that all that were in memory are gone. */
const churn = (game) =>
  game.inWorker(({ grid }) => {
    for (let chunk = 0; chunk < 1600; chunk++) grid.chunk(1000 + (chunk % 40), 0, Math.floor(chunk / 40));
  });
const namesIn = (game, box) =>
  game.inWorker((ctx, given, { core }) => {
    const cells = [];
    core.eachInPatch(ctx.voxels.read(given), (x, y, z, block) =>
      cells.push(`${x} ${y} ${z} ${ctx.grid.palette.blocks[block].name}`),
    );
    return cells;
  }, box);

test('version 1 of worldgen makes the land that it always has, with hills, caves and houses', async () => {
  const game = await endless(generatedMap(worldgen, 1));
  const [x, y, z] = (await game.feet('tick 5')).map(Math.floor);
  const cells = await namesIn(game, { min: [x - 48, 0, z - 48], max: [x + 48, 127, z + 48] });
  const names = new Set(cells.map((cell) => cell.split(' ').slice(3).join(' ')));
  for (const name of ['grass', 'stone', 'trunk', 'plaster', 'lamp', 'crystal']) expect(names).toContain(name);
  expect(await game.run('player')).toMatchObject({ grounded: true, feet: [x, y, z + 0.5] });
  // Saved worlds hold only their edits. If this changes, they break: add a version of the generator instead.
  expect(createHash('sha256').update(cells.join()).digest('hex').slice(0, 16)).toBe('58bf42461b164604');

  await game.run('walk 0 -1', 'tick 55', 'walk 0 0', 'tick 20');
  expect(await game.run('rooms')).toHaveLength(1);
  await game.run('worldgen 2');
  expect(await namesIn(game, { min: [x - 48, 0, z - 48], max: [x + 48, 127, z + 48] })).not.toEqual(cells);
});

test('random edits survive being streamed out, a save and a load, and the save holds only what differs', async () => {
  const game = await endless(generatedMap(worldgen, 7));
  const random = seededRandom(3);
  const box = { min: [-70, 10, -70], max: [-20, 50, -20] };
  const before = await namesIn(game, box);
  const edits = [];
  for (let count = 0; count < 40; count++) {
    const min = box.min.map((low) => low + Math.floor(random() * 36));
    edits.push(
      await game.context.voxels.edit({
        box: { min, max: min.map((low) => low + Math.floor(random() * 4)) },
        block: ['air', 'brick', 'stone'][count % 3],
        force: true,
      }),
    );
    if (count === 20) await churn(game);
  }
  await game.run('fill 90000 5000 90000 90000 5000 90000 glass');
  const after = await namesIn(game, box);
  expect(after).not.toEqual(before);
  await churn(game);
  expect(await namesIn(game, box)).toEqual(after);

  await game.run('save mine.gable', 'new', 'load mine.gable');
  expect([await namesIn(game, box), await get(game, 90000, 5000, 90000)]).toEqual([after, 'glass']);
  expect(game.files.contents.get('mine.gable').length).toBeLessThan(5000);

  for (const { undo } of edits.toReversed()) await game.context.voxels.edit({ patch: undo, force: true });
  expect([
    await namesIn(game, box),
    await game.run('voxels'),
    game.context.map.snapshot().generator.edits.size,
  ]).toEqual([before, { count: 1 }, 1]);
});

test('an edited world of format 2, as it was first written, opens whole', async () => {
  const text = readFileSync(inRepository('tests/fixtures/maps/version-2.gable'), 'utf8');
  const game = await endless(readMap(text));
  expect([
    await get(game, 3, 60, -4),
    await get(game, -40, 2, 9),
    await get(game, -40, 1, 9),
    await game.run('voxels'),
  ]).toEqual(['brick', 'air', 'stone', { count: 9 }]);
  expect(writeMap(readMap(text))).toBe(text);
});

test('a body never falls through ground that nobody has seen, however fast it goes', async () => {
  const game = await endless(generatedMap(flatland, 0));
  const heights = await game
    .inWorker((ctx, _, kept) => {
      const body = (position, velocity) =>
        ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'ball', radius: 0.5 }, position, velocity });
      kept.bodies = [body([50_024, 3, -70_024], [0, 0, 0]), body([8, 2, 16], [150, -30, 0])];
    })
    .then(() => game.run('teleport -30000.5 9 12345.5', 'tick 180'))
    .then(() => game.inWorker((ctx, _, kept) => kept.bodies.map((id) => ctx.physics.positionOf(id))));
  expect(heights.map(([, y]) => y > 0.45)).toEqual([true, true]);
  expect(heights[1][0]).toBeGreaterThan(200);
  expect(await game.feet()).toEqual([-30000.5, 0, 12345.5]);
});

test('a recording replays exactly, whatever was in memory', async () => {
  const game = await endless(generatedMap(worldgen, 1));
  await game.run('record start', 'walk 1 0.3', 'hold jump', 'spawn dynamic 30 70 30 1 1 1', 'tick 200');
  await churn(game);
  await game.run('fill 20 20 20 40 60 24 air', 'press build', 'tick 200', 'record stop walk.gablerec');
  for (const batch of [1, 400])
    expect(await game.run(`replay walk.gablerec ${batch}`)).toMatchObject({ ticks: 400, differsAt: null });
});

test('meshes stream in nearest first and out again, and an area says when it is ready', async () => {
  const game = await endless(generatedMap(flatland, 0));
  const { ports, service } = game.use('terrain');
  const live = new Set();
  const order = [];
  await game.run('tick 1');
  ports.meshes.on(({ chunks }) => {
    for (const [key, mesh] of chunks) {
      if (mesh) {
        live.add(key);
        order.push(key);
      } else {
        live.delete(key);
      }
    }
  });
  const area = { min: [4990, 0, -10], max: [5010, 5, 10] };
  let told = false;
  void service.whenReady(area).then(() => {
    told = true;
  });
  await game.run('tick 1');
  expect([service.isReady({ min: [0, 0, 0], max: [20, 1, 20] }), service.isReady(area), told]).toEqual([
    true,
    false,
    false,
  ]);

  await game.run('teleport 5008 0 16', 'tick 1', 'tick 1');
  expect([service.isReady(area), told]).toEqual([true, true]);
  const away = order.map((key) =>
    Math.max(Math.abs(Math.floor(key / 2 ** 32) - 2 ** 15 - 156), Math.abs((key % 2 ** 16) - 2 ** 15)),
  );
  expect([away[0], away]).toEqual([0, away.toSorted()]);
  const first = [...live];
  await game.run('teleport 9008 0 16', 'tick 1', 'tick 1');
  expect([first.filter((key) => live.has(key)), live.size]).toEqual([[], first.length]);
});

test('the land stays while its plugin is off, and keeps the version and the options that it was made with', async () => {
  const old = generatedMap(flatland, 0);
  const game = await endless({ ...old, generator: { ...old.generator, version: 1 } });
  await game.run('set flatland.breaks far out', 'plugin flatland off');
  expect([old.generator.version, await get(game, 9000, -1, 0), game.faults]).toEqual([2, 'sand', []]);
});

test.for([
  ['far out', 'It is too far.'],
  ['with a stray block', '9999'],
])('a generator that breaks %s is named once, and the game goes on', async ([breaks, message]) => {
  const game = await endless(generatedMap(flatland, 0, { breaks }));
  expect([await get(game, 6400, 0, 0), await get(game, 9600, 0, 0), await get(game, 64, 0, 0)]).toEqual([
    'air',
    'air',
    'post',
  ]);
  expect(game.faults).toMatchObject([
    { plugin: 'flatland', phase: 'generate', message: expect.stringContaining(message) },
  ]);
  expect((await game.run('tick 5', 'player')).grounded).toBe(true);
  expect(await game.context.voxels.edit({ cell: [6400, 0, 0], block: 'brick', force: true })).toMatchObject({
    changed: 0,
    refused: expect.stringContaining('"flatland" has failed'),
  });
});

test.for([
  [{ generator: { plugin: 'moon', version: 1 } }, '"moon", which is not in this build'],
  [
    { generator: { plugin: 'worldgen', version: 9 } },
    'version 9 of the generator "worldgen", and this build has version 1 and 2',
  ],
  [{ generator: { plugin: 'worldgen', version: 1, options: { hils: 1 } } }, 'Did you mean "hills"?'],
  [{ generator: { plugin: 'worldgen', version: 1 }, edits: [[0, 0, 0, btoa('\x05\x02\x00\x06\x01\x00')]] }, 'overlap'],
  [{ generator: { plugin: 'worldgen', version: 1 }, edits: [[0, 0, 0, btoa('\x05\x02\x07')]] }, 'block 7'],
  [{ edits: [] }, 'no "generator"'],
  [{ version: 1, generator: { plugin: 'worldgen', version: 1 }, edits: [] }, 'Set its "version" to 2'],
])('a world that this build cannot make is refused, and the open one stays: %j', async ([fields, cause]) => {
  const game = await endless(generatedMap(flatland, 0));
  game.files.contents.set(
    'other.gable',
    JSON.stringify({ format: 'gable-map', version: 2, palette: [], chunks: [], ...fields }),
  );
  await expect(game.run('load other.gable')).rejects.toThrow(cause);
  expect(await get(game, 0, 0, 0)).toBe('post');
});

test('a generator that hangs is stopped, and the edits can still be saved', async () => {
  const game = await endless(generatedMap(flatland, 0, { breaks: 'by hanging' }), { watchdog: 2000 });
  await game.run('fill 1 -2 1 2 -1 2 air');
  expect([await get(game, 6400, 0, 0), game.faults]).toEqual([
    'air',
    [expect.objectContaining({ plugin: 'flatland', phase: 'generate' })],
  ]);
  await game.run('fill 5 -1 5 5 -1 5 brick', 'save mine.gable', 'load mine.gable');
  expect([await game.run('voxels'), await get(game, 1, -1, 1), await get(game, 5, -1, 5)]).toEqual([
    { count: 8 },
    'air',
    'stone',
  ]);
});

test('redefining a block changes land that is out of memory too', async () => {
  const game = await endless(generatedMap(flatland, 0));
  await game.run('tick 5');
  await churn(game);
  await game.inWorker((ctx) => {
    ctx.grid.get(5, 5, 5);
    ctx.cells.entityOf([5, 5, 5]);
  });
  await game.context.voxels.define({ name: 'stone', solid: false });
  expect(await game.inWorker((ctx) => ctx.cells.find([5, 5, 5]))).toBeDefined();
  expect((await game.feet('tick 30'))[1]).toBeLessThan(-1);
});
