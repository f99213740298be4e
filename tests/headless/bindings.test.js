import { startGame } from '@gable/cli/testing';
import camera from '@gable/plugin-camera';
import character from '@gable/plugin-character';
import cursor from '@gable/plugin-cursor';
import editor from '@gable/plugin-editor';
import inventory from '@gable/plugin-inventory';
import mining from '@gable/plugin-mining';
import pointing from '@gable/plugin-pointing';
import { expect, onTestFinished, test } from 'vitest';
import config from '../../apps/game/gable.config.ts';
import { play } from '../support/headless.js';

const overlapsIn = ({ log }) => log.filter((line) => line.includes('are bound to the same control'));

test('no two of the bundled actions share a control', async () => {
  const game = await play({ builds: { all: { add: [camera.with({ extraBindings: true })] } } });
  await game.run('tick 1');
  expect(overlapsIn(game)).toEqual([]);
});

test('no two actions of the bundled game share a control', async () => {
  const game = await startGame(config);
  onTestFinished(game.dispose);
  await game.run('set editor.inPlay true', 'tick 1');
  expect(overlapsIn(game)).toEqual([]);
});

test("the editor leaves play's controls to a game of items, in either order, unless it is told not to", async () => {
  const game = await play({ plugins: [editor, cursor, character, pointing, inventory, mining] });
  const contexts = () => game.context.input.actions.find(({ name }) => name === 'use').contexts;
  await game.run('tick 1', 'plugin mining off', 'plugin inventory off');
  expect(contexts()).toContain('play');
  await game.run('plugin inventory on', 'plugin mining on', 'plugin editor off', 'plugin editor on', 'tick 1');
  expect(contexts()).toEqual(['edit']);
  expect(overlapsIn(game)).toEqual([]);
  await game.run('set editor.besideItems true');
  expect(contexts()).toContain('play');
});

test('two actions on one control get one warning, which names both and their plugins', async () => {
  const game = await play();
  const { input } = game.context;
  input.button('hop', { bindings: ['Space', 'PadA'] });
  await game.run('tick 1', 'plugin character off', 'plugin character on', 'tick 1');
  expect(overlapsIn(game)).toEqual([
    expect.stringMatching(/"jump" of plugin "character" and "hop" of plugin "\w+" .*\(Space\) in the context "play"/),
  ]);
});

test.for([
  [{ bindings: ['KeyV'] }, '(v and KeyV)'],
  [{ bindings: ['F3'], contexts: ['boat'] }, 'in the context "boat"'],
  [{ bindings: ['Mouse2'] }, 'Mouse2Click and Mouse2Drag can share the button.'],
  [{ bindings: ['Mouse2Click'] }],
  [{ bindings: ['Space'], contexts: ['boat'] }],
  [{ bindings: ['Space'], shared: true }],
])('an action with %j is warned of only if one press would work two', async ([options, words]) => {
  const game = await play();
  game.context.input.button('mine', options);
  await game.run('tick 1');
  expect(overlapsIn(game)).toEqual(words ? [expect.stringContaining(words)] : []);
});

test('a swap of two keys gets no warning, and a rebinding onto a used key does', async () => {
  const game = await play();
  const { input } = game.context;
  input.rebind('jump', ['KeyF']);
  input.rebind('build', ['Space']);
  await game.run('tick 1');
  expect(overlapsIn(game)).toEqual([]);
  input.rebind('build', null);
  await game.run('tick 1');
  expect(overlapsIn(game)).toHaveLength(1);
});

test('a recording holds a click as the action that it pressed', async () => {
  const game = await play();
  const { input } = game.context;
  input.rebind('build', ['Mouse2Click']);
  await game.run('fill -9 0 -9 9 0 9 stone', 'teleport 0 1 0', 'tick 5', 'record start');
  input.feed('Mouse2', 1);
  input.feed('Mouse2', 0);
  expect(await game.run('tick 5', 'platforms')).toHaveLength(1);
  await game.run('record stop click.gablerec', 'new');
  input.rebind('build', null);
  expect(await game.run('replay click.gablerec', 'platforms')).toHaveLength(1);
});

test('a drag that a program feeds turns the camera in the same frame', async () => {
  const game = await play();
  const { input } = game.context;
  await game.run('camera 0 -30 10', 'tick 1');
  input.feed('Mouse2', 1);
  input.motion.x += 100;
  await game.run('tick 1');
  input.feed('Mouse2', 0);
  await game.run('tick 30');
  expect(game.context.view.yaw).toBeLessThan(-0.1);
});
