import { describe, expect, test } from 'vitest';
import config from '../../apps/game/gable.config.ts';
import { closeTo, memoryFiles, play } from '../support/headless.js';
import {
  autosaveIn,
  digestOfCells,
  payloads,
  releasedFile,
  releasedJson,
  releasedStorage,
  report,
} from '../support/released.js';

const filesWith = (name, contents) => memoryFiles(new Map([[name, contents]]));

async function open(contents, options) {
  const game = await play({ ...options, files: filesWith('old.gable', contents) });
  await game.run('load old.gable');
  return game;
}

describe.for(['map-1', 'map-2'])('the released %s', (name) => {
  const contents = releasedFile(`${name}.gable`);
  const file = JSON.parse(contents);
  const { entities } = file.sections.script;
  const having = (component) => entities.filter(({ components }) => component in components);

  test('has the cells, blocks, markers, platforms and options that the release saw in it', async () => {
    const game = await open(contents);
    const seen = { ...(await report(game.run)), cells: await digestOfCells(game) };
    expect(seen).toMatchObject(releasedJson(`${name}.report.json`));
    expect(game.log).toEqual([]);
  });

  test('loses nothing when it is saved again', async () => {
    const game = await open(contents);
    await game.run('save new.gable');
    const { version: _, ...held } = file;
    expect(JSON.parse(game.files.contents.get('new.gable'))).toMatchObject(held);
  });

  test('gives plugins their state, their components and the data on their cells', async () => {
    const game = await open(contents);
    const state = await game.inWorker((ctx) => ctx.saved({ version: 3, initial: null }).value);
    const notes = await game.inWorker((ctx, _, { Note }) =>
      ctx
        .store(Note)
        .all()
        .map((id) => ctx.store(Note).get(id)),
    );
    const onCell = await game.inWorker((ctx, _, { Note }) => ctx.store(Note).get(ctx.cells.find([1, 100, 1])));
    expect(state).toEqual(file.sections.script.state);
    expect(notes).toEqual(having('Note').map(({ components }) => components.Note));
    expect(onCell).toEqual({ count: 3, text: 'on a cell' });
  });

  test('has each body where it was, and moving as it was', async () => {
    const game = await open(contents);
    for (const { id, components } of having('Body')) {
      const { x, y, z } = components.Transform;
      expect((await game.run(`body ${id}`)).position).toEqual(closeTo([x, y, z]));
    }
    const [thrown] = having('Motion');
    const velocity = await game.inWorker((ctx, id) => ctx.physics.velocityOf(id), thrown.id);
    expect([velocity[0], velocity[2]]).toEqual(closeTo([1, 3], 2));
  });

  test('plays on, with joints that hold and a player who stands at the spawn point', async () => {
    const game = await open(contents);
    await game.run('enter', 'tick 120');
    expect(having('Joint')).toHaveLength(3);
    for (const { components } of having('Joint')) {
      const { a, b } = components.Joint.spec;
      const { position: anchor } = await game.run(`body ${a}`);
      const { position: weight } = await game.run(`body ${b}`);
      expect(Math.hypot(...weight.map((part, axis) => part - anchor[axis]))).toBeCloseTo(3, 1);
    }
    expect(await game.feet()).toEqual(closeTo([0.5, 101, 0.5], 1));
    expect(game.faults).toEqual([]);
  });
});

test('a released save with a player in it has that player, who can walk and take back a platform', async () => {
  const game = await open(autosaveIn(releasedStorage('lab')).previous.text);
  expect(await game.feet()).toEqual(closeTo([0.5, 101, 0.5], 1));
  expect((await game.feet('walk -1 0', 'tick 30'))[0]).toBeLessThan(-0.5);
  expect(await game.run('press unbuild', 'tick 2', 'platforms')).toMatchObject([{ id: 20 }]);
});

test("the released game's progress is whole", async () => {
  const game = await open(autosaveIn(releasedStorage('game')).current.text.blob, config);
  const seen = { progress: await game.run('stars'), ...(await report(game.run)) };
  expect(seen).toMatchObject(releasedJson('game.report.json'));
});

test("the released game's village has fences that hold and water to swim in", async () => {
  const game = await open(autosaveIn(releasedStorage('game')).current.text.blob, config);
  expect((await game.feet('teleport 33 8 2.5', 'walk 0 1', 'tick 60'))[2]).toBeLessThan(4.5);
  expect((await game.feet('teleport 35 3 7', 'walk 0 0', 'hold jump', 'tick 120'))[1]).toBeCloseTo(3.7, 1);
});

describe('the released recording', () => {
  const contents = releasedFile('play.gablerec');

  async function replayed() {
    const game = await play({ files: filesWith('old.gablerec', contents) });
    return { game, result: await game.run('replay old.gablerec') };
  }

  // Another build may compute another state, so the hashes are not compared.
  test('plays to its end without a fault', async () => {
    const { game, result } = await replayed();
    expect(result.ticks).toBe(JSON.parse(contents).hashes.length);
    expect(game.faults).toEqual([]);
  });

  test('walks, builds and edits as it did', async () => {
    const { game } = await replayed();
    expect((await game.feet())[0]).toBeGreaterThan(2);
    expect(await game.run('platforms')).toHaveLength(3);
    // It fills four cells, and places one more with a click.
    expect((await game.run('voxels')).count).toBe(releasedJson('map-1.report.json').voxels.count + 5);
  });

  test('hands the worker each payload as it was sent', async () => {
    const { game } = await replayed();
    expect(await game.inWorker(() => globalThis.received)).toStrictEqual(payloads());
  });
});
