import { defineMain, definePlugin, port } from '@gable/core';
import { createGame } from '@gable/core/host';
import { expect, onTestFinished, test } from 'vitest';
import { breathe, scriptedWorker } from '../support/scripted-worker.js';

const FRAME = 1000 / 60;
const contract = definePlugin({ id: 'probe', source: import.meta.url, ports: { order: port.command() } });

/** A game on a scripted worker. `frames` runs some at 60 Hz, and `phases` lists those that ran. */
async function driven() {
  const worker = scriptedWorker();
  const phases = [];
  const half = defineMain(contract, (ctx) => {
    for (const phase of ['draw', 'send', 'update', 'input', 'receive']) ctx.system(phase, () => phases.push(phase));
  });
  const game = createGame({ plugins: [{ contract, options: {}, half }], connect: () => worker, files: {} });
  onTestFinished(game.dispose);
  await game.ready;
  // Half a tick ahead, so that rounding never moves a tick to another frame.
  let now = FRAME / 2;
  game.frame(0);
  await breathe();
  game.frame(now);
  await breathe();
  worker.batches.length = 0;
  phases.length = 0;
  async function frames(count) {
    for (let done = 0; done < count; done++) {
      now += FRAME;
      game.frame(now);
      await breathe();
    }
  }
  return { game, worker, phases, frames, ticks: () => worker.batches.map(({ ticks }) => ticks) };
}

test('a frame runs the phases in order, and without a canvas draws nothing', async () => {
  const { phases, frames } = await driven();
  await frames(1);
  expect(phases).toEqual(['receive', 'input', 'update', 'send']);
});

test('each frame sends one batch with the ticks that are due', async () => {
  const { frames, ticks } = await driven();
  await frames(4);
  expect(ticks()).toEqual([1, 1, 1, 1]);
});

test('frames go on while a batch is in flight, and the next carries 8 ticks at most', async () => {
  const { worker, phases, frames, ticks } = await driven();
  worker.stalled = true;
  await frames(30);
  expect(phases.filter((phase) => phase === 'update')).toHaveLength(30);
  worker.answer();
  await breathe();
  await frames(1);
  expect(ticks()).toEqual([1, 8]);
});

test('while the clock is paused, frames carry messages and no ticks', async () => {
  const { game, worker, frames } = await driven();
  game.context.clock.pause();
  game.use(contract).ports.order.send(5);
  await frames(1);
  expect(worker.batches).toMatchObject([{ ticks: 0, messages: [{ payload: 5 }] }]);
});

test('a long run of ticks goes in batches of 120, and finishes the jobs with the last', async () => {
  const { game, worker, ticks } = await driven();
  await game.run('tick 300');
  expect(ticks()).toEqual([120, 120, 60]);
  expect(worker.batches.map(({ finishJobs }) => finishJobs === true)).toEqual([false, false, true]);
});

test('frames send nothing while a run of ticks has the worker', async () => {
  const { game, worker, frames, ticks } = await driven();
  worker.stalled = true;
  const ticking = game.run('tick 130');
  await expect.poll(ticks).toEqual([120]);
  await frames(5);
  worker.stalled = false;
  worker.answer();
  await ticking;
  expect(ticks()).toEqual([120, 10]);
});

test('mail goes by itself when no frame comes', async () => {
  const { game, worker } = await driven();
  game.use(contract).ports.order.send(5);
  await expect.poll(() => worker.batches, { timeout: 60_000 }).toMatchObject([{ messages: [{ payload: 5 }] }]);
});
