import { emptyMap, generatedMap } from '@gable/core';
import { describe, expect, test } from 'vitest';
import flatland from '../fixtures/plugins/flatland/contract.js';
import { play } from '../support/headless.js';
import { EVERYTHING } from '../support/plugins.js';

const stopped = async (game) => Object.entries(await game.states()).filter(([, state]) => state !== 'on');

test('a line through 32,769 chunks is saved and opened', async () => {
  const game = await play();
  await game.run('fill -524288 0 0 524288 0 0 stone', 'save line.gable', 'load line.gable');
  expect(await game.run('voxels')).toMatchObject({ count: 1_048_577 });
  expect(await game.context.voxels.get([-524_288, 0, 0])).toBe(1);
});

test('an endless world with the most markers is saved and opened, with its own spawn', async () => {
  const game = await play({ plugins: [...EVERYTHING, flatland] });
  const markers = Array.from({ length: 100_000 }, () => ({ kind: 'note', position: [0, 0, 0] }));
  await game.context.map.open({ ...generatedMap(flatland, 0), markers });
  await game.run('save full.gable', 'load full.gable');
  expect(game.context.map.markers).toHaveLength(100_001);
});

test.each([null, 1e30, -1e300])('a map with %s for any number of a body stops no plugin', async (value) => {
  const game = await play();
  await game.run('fill -4 0 -4 4 0 4 stone', 'spawn dynamic 0 9 0 1 1 1', 'tick 3', 'save falling.gable');
  const text = game.files.contents.get('falling.gable');
  for (const field of ['x', 'y', 'qx', 'qw', 'vx', 'vy', 'wy', 'width']) {
    const damaged = text.replace(new RegExp(`"${field}":[^,}]*`), `"${field}":${value}`);
    game.files.contents.set('damaged.gable', damaged);
    await game.run('load damaged.gable', 'tick 3');
  }
  expect(game.faults).toEqual([]);
  expect(await stopped(game)).toEqual([]);
});

test('a plugin that reads in a loop for ever is caught', async () => {
  const game = await play({ watchdog: 2000 });
  await game.context.map.open(emptyMap());
  await game.inWorker((ctx) => {
    ctx.system('simulate', () => {
      for (;;) ctx.voxels.read({ min: [0, 0, 0], max: [255, 255, 255] });
    });
  });
  await game.run('tick 1').catch(() => {});
  expect(game.log.join('\n')).toMatch(/restarted/);
});

describe('hidden over the largest box', () => {
  const BOX = '-256 -256 -256 255 255 255';

  test('is empty where no room is open', async () => {
    const game = await play({ watchdog: 2000 });
    await game.run(`fill ${BOX} stone`);
    expect(await game.run(`hidden ${BOX}`)).toEqual([]);
    expect(game.log.join('\n')).not.toMatch(/restarted/);
  });

  test('lists what is above a slice, and refuses too many', async () => {
    const game = await play({ watchdog: 2000 });
    await game.run(`fill ${BOX} stone`, 'set occlusion.mode slice', 'set occlusion.sliceLevel 254');
    expect(await game.run(`hidden ${BOX}`)).toHaveLength(512 * 512);
    await game.run('set occlusion.sliceLevel 0');
    await expect(game.run(`hidden ${BOX}`)).rejects.toThrow('More than 5000000 cells are hidden');
    expect(game.log.join('\n')).not.toMatch(/restarted/);
  });
});
