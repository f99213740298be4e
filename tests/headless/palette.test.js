import { generatedMap } from '@gable/core';
import { describe, expect, test } from 'vitest';
import latecomer from '../fixtures/plugins/latecomer/contract.js';
import { play } from '../support/headless.js';
import { EVERYTHING } from '../support/plugins.js';

const names = (game) => game.context.voxels.palette.map(({ name }) => name);
const namesInWorker = (game) => game.inWorker(({ grid }) => grid.palette.blocks.map(({ name }) => name));

describe('asking never adds a block', () => {
  test.each(['#123456', 'stairs@3'])('vetoOf leaves %s out, on either thread', async (block) => {
    const game = await play();
    const before = names(game);
    await game.inWorker((ctx, given) => ctx.voxels.vetoOf({ cell: [9, 9, 9], block: given }), block);
    await game.context.voxels.vetoOf({ cell: [9, 9, 9], block });
    expect(await namesInWorker(game)).toEqual(before);
    expect(names(game)).toEqual(before);
  });

  test('a veto sees a block that is not yet in the palette as it would be', async () => {
    const game = await play();
    await game.inWorker(({ voxels, grid }) => {
      voxels.veto(({ blockAt }) => `No ${grid.palette.blocks[blockAt(9, 9, 9)].colour}.`);
    });
    expect(await game.context.voxels.vetoOf({ cell: [9, 9, 9], block: '#123456' })).toBe('No #123456.');
  });

  test('a veto may name new blocks while it answers a job, and they do not stay', async () => {
    const game = await play();
    const before = names(game);
    const answer = await game.inWorker(({ voxels, job }) => {
      voxels.veto(({ blockAt }) => (blockAt(9, 9, 9) === voxels.resolve('#ff0000') ? 'Red.' : null));
      return new Promise((done) => {
        const ask = (block) => voxels.vetoOf({ cell: [9, 9, 9], block });
        job('ask', function* () {
          yield done([ask('#ff0000'), ask('#00ff00')]);
        }).start();
      });
    });
    expect(answer).toEqual(['Red.', null]);
    expect(await namesInWorker(game)).toEqual(before);
  });

  test('a job resolves a block that is there, and is refused one that is not', async () => {
    const game = await play();
    const before = names(game);
    const answers = await game.inWorker(({ voxels, job }) => {
      function resolve(block) {
        try {
          return voxels.resolve(block);
        } catch (error) {
          return error.message;
        }
      }
      return new Promise((done) => {
        job('resolve', function* () {
          yield done(['stone', 'stone@3', '#123456'].map(resolve));
        }).start();
      });
    });
    expect(answers).toEqual([1, 1, expect.stringMatching(/#123456.*may only read/)]);
    expect(await namesInWorker(game)).toEqual(before);
  });

  test("the main thread's edit adds no block if it is refused, and the worker's adds its own at the call", async () => {
    const game = await play();
    const before = names(game);
    await game.inWorker(({ voxels }) => {
      voxels.veto(({ blockAt }) => (blockAt(9, 9, 9) ? 'Not there.' : null));
      voxels.edit({ cell: [9, 9, 9], block: '#111111' });
      voxels.edit({ cell: [8, 9, 9], block: '#222222' });
    });
    await game.context.voxels.edit({ cell: [9, 9, 9], block: '#333333' });
    expect(names(game)).toEqual([...before, '#111111', '#222222']);
  });

  test('a veto can put the new block that it refuses somewhere else', async () => {
    const game = await play();
    await game.inWorker(({ voxels }) => {
      voxels.veto(({ blockAt }) => {
        voxels.edit({ cell: [9, 20, 9], block: blockAt(9, 9, 9), force: true });
        return 'Moved.';
      });
    });
    await game.context.voxels.edit({ cell: [9, 9, 9], block: '#123456' });
    const index = await game.context.voxels.get([9, 20, 9]);
    expect(names(game)[index]).toBe('#123456');
  });

  test('another spelling of a colour does not redefine it', async () => {
    const game = await play();
    const { voxels } = game.context;
    const index = await voxels.define({ name: '#abcdef', colour: '#abcdef', glow: 1 });
    await voxels.vetoOf({ cell: [9, 9, 9], block: '#ABCDEF' });
    await voxels.resolve('#ABCDEF');
    expect(voxels.palette[index].glow).toBe(1);
  });
});

test('a generator that adds blocks as it fills keeps its land, and is warned once', async () => {
  const game = await play({ plugins: [...EVERYTHING, latecomer] });
  await game.context.map.open(generatedMap(latecomer, 0));
  await game.context.voxels.vetoOf({ cell: [6400, -1, 0], block: '#123456' });
  const index = await game.context.voxels.get([6400, -1, 0]);
  expect(names(game)[index]).toBe('#0000ff');
  expect(game.log.filter((line) => line.includes('added a block while it filled'))).toHaveLength(1);
});

describe('a redefined block', () => {
  async function heardBy(listen) {
    const game = await play();
    const { voxels } = game.context;
    await voxels.edit({ cell: [40, 0, 0], block: 'stairs@2' });
    await game.inWorker(listen);
    await voxels.define({ name: 'stairs', shape: 'stairs', colour: '#000000' });
    return { game, heard: await game.inWorker((ctx, given, kept) => kept.heard) };
  }

  test('is told to onRedefine with its rotations, and then not to onEdit', async () => {
    const { game, heard } = await heardBy(({ voxels }, given, kept) => {
      kept.heard = [];
      voxels.onEdit(() => kept.heard.push('edit'));
      voxels.onRedefine(({ blocks }) => kept.heard.push(blocks));
    });
    expect(heard).toEqual([['stairs', 'stairs@2'].map((name) => names(game).indexOf(name))]);
  });

  test('is an edit with an empty undo to a plugin that listens only for edits', async () => {
    const { heard } = await heardBy(({ voxels }, given, kept) => {
      kept.heard = [];
      voxels.onEdit((edit) => kept.heard.push(edit));
    });
    expect(heard).toEqual([{ by: 'physics', boxes: [{ min: [32, 0, 0], max: [63, 31, 31] }], undo: new Map() }]);
  });
});
