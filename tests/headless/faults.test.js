import { readMap } from '@gable/core';
import { expect, test } from 'vitest';
import { faultSuite } from '../support/fault-suite.js';
import { play } from '../support/headless.js';
import { GROUND, standAt, stone } from '../support/scenes.js';

faultSuite(async () => {
  const game = await play({ watchdog: 2500 });
  return { run: game.run, faults: () => game.faults, notices: () => game.log };
});

test('a waiting request rejects when its plugin stops, or the world is replaced', async () => {
  const game = await play();
  for (const [line, why] of [
    ['new', 'the world was replaced'],
    ['set bad.fault "worker system"', 'plugin "bad" has stopped'],
  ]) {
    const waiting = game
      .use('bad')
      .ports.never.request()
      .catch((error) => error.message);
    await game.run('tick 1', line, 'tick 1');
    expect(await waiting).toContain(why);
  }
});

test('long work is not taken for a hang', async () => {
  const game = await play({ watchdog: 2500 });
  await game.run('set bad.burn 100', 'tick 40', 'set bad.burn 0', stone(0, 0, 0, 499, 299, 499), 'tick 1');
  expect(game.log).toEqual([]);
});

test('held input and the batch in flight reach the worker that replaces a dead one', async () => {
  let kill = false;
  const wrapWorker = (worker) => ({
    ...worker,
    postMessage(...args) {
      if (kill) {
        kill = false;
        worker.terminate();
      } else {
        worker.postMessage(...args);
      }
    },
  });
  const steady = await play();
  const shaken = await play({ wrapWorker });
  for (const game of [steady, shaken]) await game.run(GROUND, standAt(0.5, 0.5), 'walk 1 0', 'tick 10');
  kill = true;
  expect(await shaken.feet('tick 30')).toEqual(await steady.feet('tick 30'));
  expect(shaken.log).toEqual([expect.stringContaining('The simulation was restarted at tick 40')]);
});

test('repeated crashes end in a clear message and an offer to save', async () => {
  let doomed = false;
  const game = await play({
    wrapWorker: (worker) => ({
      ...worker,
      postMessage: (...args) => (doomed ? worker.terminate() : worker.postMessage(...args)),
    }),
  });
  await game.run(GROUND);
  doomed = true;
  await expect(game.run('tick 1')).rejects.toThrow('The simulation has stopped after crashing 5 times');
  await game.context.notices.shown.at(-1).actions[0].run();
  expect(readMap(game.files.contents.get('rescued.gable')).chunks.size).toBe(4);
});
