// A large save is prepared over several tasks, and anything may happen between them.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import autosave from '@gable/plugin-autosave';
import { expect, onTestFinished, test, vi } from 'vitest';
import { play } from '../support/headless.js';
import { count, row } from '../support/saves.js';

/** Makes each look at the clock take so many milliseconds, until the result is called. */
function slowTheClock(milliseconds) {
  let time = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => {
    time += milliseconds;
    return time;
  });
  return () => clock.mockRestore();
}

/** Lets the timed save begin on a machine so slow that it must pause. It returns the function that ends the pause. */
function beginSlowSave() {
  const restore = slowTheClock(3);
  const timers = vi.spyOn(globalThis, 'setTimeout').mockImplementation(() => {});
  vi.advanceTimersByTime(200);
  const pauses = timers.mock.calls.map(([callback]) => callback);
  timers.mockRestore();
  restore();
  expect(pauses).toHaveLength(1);
  return pauses[0];
}

/** A kept world of one cell, whose timed save of 100 cells has paused until `goOn` is called. No other is timed. */
async function halfwayThroughSaving() {
  const folder = mkdtempSync(join(tmpdir(), 'gable-slices-'));
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => {
    vi.useRealTimers();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const plugins = [autosave.with({ folder, delay: 0 })];
  const game = await play({ plugins });
  const saves = game.use('autosave').service;
  await game.run(row(1));
  const { id } = await saves.save();
  await game.run(row(100));
  return { game, saves, id, folder, plugins, goOn: beginSlowSave() };
}

test('the save stores the moment at which it began, and a later edit goes into the next', async () => {
  const { game, saves, id, goOn } = await halfwayThroughSaving();
  const written = new Promise((resolve) => saves.onChange(resolve));
  await game.run(row(200));
  goOn();
  await written;
  const [{ earlier }] = await saves.list();
  const counts = [];
  for (const { serial } of earlier) {
    const copy = await saves.duplicate(id, serial);
    counts.push(await count(game, `open-save ${copy.id}`));
  }
  expect(counts).toEqual([100, 1]);
  expect(await count(game, `open-save ${id}`)).toBe(200);
});

test('a game that ends meanwhile loses neither what was being saved nor a later edit of the same chunk', async () => {
  const { game, plugins, goOn } = await halfwayThroughSaving();
  await game.run('fill 1 1 0 5 1 0 stone');
  game.dispose();
  goOn();
  const next = await play({ plugins });
  expect(await count(next)).toBe(105);
  expect(next.log).toEqual([]);
});

test('a world that makes way for another meanwhile is saved whole', async () => {
  const { game, id, goOn } = await halfwayThroughSaving();
  await game.run(row(200), 'new', row(3));
  goOn();
  expect(await count(game, `open-save ${id}`)).toBe(200);
  expect(game.log).toEqual([]);
});

test('a world that is deleted meanwhile stays deleted', async () => {
  const { saves, id, folder, goOn } = await halfwayThroughSaving();
  await saves.delete(id);
  goOn();
  expect(await saves.list()).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test('after a pause of over a second, as in a hidden tab, the rest is done with no other', async () => {
  const { saves, goOn } = await halfwayThroughSaving();
  const written = new Promise((resolve) => saves.onChange(resolve));
  const restore = slowTheClock(2000);
  const timers = vi.spyOn(globalThis, 'setTimeout');
  goOn();
  await Promise.resolve();
  const pauses = timers.mock.calls.length;
  timers.mockRestore();
  restore();
  expect(pauses).toBe(0);
  await written;
});
