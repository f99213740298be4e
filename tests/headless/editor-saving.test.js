// The editor makes these parts only on a page. Here they are given a real game without one.
import { readMap } from '@gable/core';
import { expect, test } from 'vitest';
import { Level } from '../../packages/plugins/editor/dist/level.js';
import { addPlaytest } from '../../packages/plugins/editor/dist/playtest.js';
import { Saving } from '../../packages/plugins/editor/dist/saving.js';
import { EditorState } from '../../packages/plugins/editor/dist/state.js';
import { memoryFiles, play } from '../support/headless.js';
import { GROUND } from '../support/scenes.js';

/** A game whose open level was read from the project's "cave.gable". `peers` are the other plugins that the parts find. */
async function inProject(peers = {}) {
  const files = memoryFiles();
  files.list = async () => [...files.contents.keys()];
  files.saveInProject = files.write;
  const game = await play({ files });
  await game.run(GROUND, 'save cave.gable', 'load cave.gable');
  const ctx = Object.create(game.context, {
    find: { value: (id) => peers[id] },
    options: { value: { historyMegabytes: 64 } },
    when: { value: () => {} },
  });
  const state = new EditorState(ctx);
  const level = new Level(ctx, state);
  return { ...game, ctx, state, level, saving: new Saving(ctx, level) };
}

test('a Save while another world is opening does not write that world over the level before it', async () => {
  const { ctx, files, saving } = await inProject();
  const cave = files.contents.get('cave.gable');
  await Promise.all([ctx.map.open(), saving.save()]);
  expect(files.contents.get('cave.gable')).toEqual(cave);
  expect(saving.asking.value).toBe(true);
});

test("a file from the user's disk never replaces its namesake unasked, also after the editor has been off", async () => {
  const { ctx, level, saving } = await inProject();
  saving.markForeign();
  const restarted = new Saving(ctx, level);
  await restarted.save();
  expect(restarted.asking.value).toBe(true);
});

test('a game can save that has a plugin of its own by the name of "levels"', async () => {
  const { run, files, saving } = await inProject({ levels: { service: undefined, options: {} } });
  await run('fill 0 40 0 0 40 0 sand');
  const before = readMap(await files.read('cave.gable')).chunks.size;
  await saving.save();
  expect(readMap(await files.read('cave.gable')).chunks.size).toBe(before + 1);
});

test('a test that is stopped while a replay is watched ends on the return, and gives the history back', async () => {
  const { run, ctx, state, level } = await inProject();
  const buttons = [];
  const parts = { ctx, state, level, ui: { panel() {} }, tools: { add() {} } };
  addPlaytest(parts, { addButton: (button) => buttons.push(button) });
  state.tools.value = [{ name: 'place' }];
  state.editing.value = true;
  await state.change((changes) => changes.edit({ box: { min: [0, 5, 0], max: [0, 5, 0] }, block: 'sand' }));
  const { world } = ctx.map;

  await buttons[0].run();
  await run('record start', 'tick 5', 'record stop a.gablerec', 'record watch');
  state.editing.value = true;
  await run('tick 1');
  await expect(buttons[0].run()).rejects.toThrow('Return to the game first');
  await run('record return');
  await expect.poll(() => ctx.map.world).toBe(world);
  await expect.poll(() => state.history.state.undo).toBe(1);
});
