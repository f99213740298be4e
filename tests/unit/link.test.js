import { emptyMap } from '@gable/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Link } from '../../packages/core/dist/supervisor/link.js';
import { breathe, fakeIntervals, scriptedWorker } from '../support/scripted-worker.js';

const PATIENCE = 800;
const startAt = (tick) => ({
  start: { map: { ...emptyMap(), tick }, options: {}, active: ['a', 'b'], jobBudget: 3 },
  begun() {},
});
const order = (payload) => ({ kind: 'command', plugin: 'a', port: 'order', payload });
const dial = (payload) => ({ kind: 'input', plugin: 'a', port: 'dial', payload });

/** A link to scripted workers, whose checkpoint is always at tick 77. */
function linked(workerOptions) {
  const seen = { workers: [], replies: [], losses: [], end: undefined };
  const link = new Link({
    connect() {
      seen.workers.push(scriptedWorker(workerOptions));
      return seen.workers.at(-1);
    },
    watchdog: { patience: PATIENCE },
    revival: () => startAt(77),
    receive: (_, reply) => seen.replies.push(reply.tick),
    lost(error) {
      seen.losses.push(error);
      return error.row?.plugin;
    },
    dead(error) {
      seen.end = error;
    },
  });
  onTestFinished(() => link.close());
  async function exchange(ticks = 0) {
    link.send({ ticks });
    await link.flying;
  }
  const restart = (tick) => link.restart(startAt(tick));
  return { link, seen, exchange, restart, worker: () => seen.workers.at(-1) };
}

/** A link whose world has begun, and whose worker has stopped answering the batch in flight. */
async function stalled(workerOptions, ...acknowledged) {
  const rig = linked(workerOptions);
  rig.restart(0);
  for (const message of acknowledged) rig.link.post(message);
  await rig.exchange();
  rig.worker().stalled = true;
  rig.link.post(order('in flight'));
  rig.link.send({ ticks: 3 });
  await breathe();
  return rig;
}

test('nothing is sent until the worker says that it is ready', async () => {
  const { link, restart, worker } = linked({ ready: false });
  restart(0);
  link.send({ ticks: 0 });
  await breathe();
  expect(worker().batches).toEqual([]);
  worker().signal({ gable: 'ready' });
  await link.flying;
  expect(worker().batches).toHaveLength(1);
});

test('what is posted before the first world waits for it', async () => {
  const { link, exchange, restart, worker } = linked();
  link.post(order(1));
  expect(link.hasMail).toBe(false);
  restart(0);
  await exchange();
  expect(worker().batches).toMatchObject([{ start: {}, messages: [order(1)] }]);
});

test('what is posted before a restart goes to the old world', async () => {
  const { link, exchange, restart, worker } = linked();
  restart(0);
  await exchange();
  link.post(order('old'));
  restart(50);
  link.post(order('new'));
  expect(link.backedUp).toBe(true);
  await exchange();
  await exchange();
  const sent = worker().batches.map(({ start, messages }) => [start?.map.tick, messages]);
  expect(sent.slice(1)).toEqual([
    [undefined, [order('old')]],
    [50, [order('new')]],
  ]);
});

test('what is posted after the end of a setup goes in a batch of its own', async () => {
  const { link, exchange, restart, worker } = linked();
  restart(0);
  link.post(order('setup'));
  link.endSetup();
  link.post(order('edit'));
  await exchange();
  await exchange();
  expect(worker().batches).toMatchObject([{ start: {}, messages: [order('setup')] }, { messages: [order('edit')] }]);
});

test('a new worker gets the checkpoint and the held input, and then the batch that was in flight', async () => {
  const jump = { kind: 'button', name: 'jump', down: true };
  const { link, seen, worker } = await stalled({}, dial(1), order('done with'), dial(2), jump);
  worker().crash('out of memory');
  await link.flying;
  expect(seen.workers[0].terminated).toBe(true);
  expect(worker().batches).toMatchObject([
    { start: { map: { tick: 77 } }, messages: [dial(2), { ...jump, already: true }], ticks: 0 },
    { messages: [order('in flight')], ticks: 3, announce: true },
  ]);
  expect(seen.replies).toEqual([0, 77, 80]);
});

test('the inputs of a plugin that was switched off are not repeated', async () => {
  const { link, worker } = await stalled({}, dial(1), { kind: 'switch', plugin: 'a', on: false });
  worker().crash('out of memory');
  await link.flying;
  expect(worker().batches[0].messages).toEqual([]);
});

test('a start that killed the worker is sent again without the plugin that was running', async () => {
  const { link, restart, worker } = linked({ stalled: true });
  restart(0);
  link.send({ ticks: 0 });
  await breathe();
  worker().signal({ gable: 'fatal', message: 'it trapped', row: { plugin: 'b', label: 'setup' } });
  await breathe();
  expect(worker().batches).toMatchObject([{ start: { active: ['a'] } }]);
});

test('a silent worker is replaced, and signs of life put that off', async () => {
  fakeIntervals();
  const { link, seen, worker } = await stalled();
  for (let round = 0; round < 10; round++) {
    vi.advanceTimersByTime(PATIENCE * 0.75);
    worker().signal({ gable: 'alive' });
  }
  await breathe();
  expect(seen.losses).toEqual([]);
  vi.advanceTimersByTime(PATIENCE);
  await link.flying;
  expect(seen.losses).toMatchObject([{ message: 'it did not answer for 0.8 s' }]);
});

test('a new world is told what is held, and not what was let go', async () => {
  const { link, exchange, restart, worker } = linked();
  const button = (name, down) => ({ kind: 'button', name, down });
  restart(0);
  for (const message of [button('jump', true), button('build', true), button('build', false)]) link.post(message);
  restart(50);
  await exchange();
  await exchange();
  expect(worker().batches[1].messages).toEqual([{ ...button('jump', true), already: true }]);
});

test('a new worker starts with the guests who are there, and with nothing of those who left', async () => {
  const join = (from) => ({ kind: 'join', from, name: from });
  const dialOf = (from) => ({ ...dial(1), from });
  const { link, worker } = await stalled({}, join('a'), join('b'), dialOf('a'), dialOf('b'), {
    kind: 'leave',
    from: 'a',
  });
  worker().crash('out of memory');
  await link.flying;
  expect(worker().batches[0]).toMatchObject({ start: { guests: [{ id: 'b' }] }, messages: [dialOf('b')] });
});

test.for([
  ['a whole processor', 1, 1],
  ['a tenth of a processor', 0.1, 10],
  ['no processor time at all', 0, 16],
])('a silent worker that gets %s is given up only when it has had its time', async ([, share, times]) => {
  fakeIntervals();
  let used = 0;
  function processorTime() {
    used += (PATIENCE / 8) * share;
    return used;
  }
  const { seen } = await stalled({ processorTime });
  vi.advanceTimersByTime(PATIENCE * (times - 0.25));
  await breathe();
  expect(seen.losses).toHaveLength(0);
  vi.advanceTimersByTime(PATIENCE / 2);
  await breathe();
  expect(seen.losses).toHaveLength(1);
});

test('a worker with nothing to answer may be silent for ever', async () => {
  fakeIntervals();
  const { seen, exchange, restart } = linked();
  restart(0);
  await exchange();
  vi.advanceTimersByTime(PATIENCE * 100);
  await exchange();
  expect(seen.workers).toHaveLength(1);
});

test('the fifth loss in a minute ends the link', async () => {
  const { link, seen, restart, worker } = linked({ stalled: true });
  restart(0);
  link.send({ ticks: 0 });
  for (let count = 0; count < 5; count++) {
    await breathe();
    worker().crash('out of memory');
  }
  await link.flying;
  expect(seen.end.message).toContain('stopped after crashing 5 times (out of memory)');
  expect(seen.workers).toHaveLength(5);
});

test('a worker that never loaded is not tried again', async () => {
  const { seen, exchange, restart, worker } = linked({ ready: false });
  restart(0);
  worker().crash('');
  await exchange();
  expect(seen.end.message).toBe("The simulation's worker could not start: its script could not be loaded.");
});
