import { applyMapChanges } from '@gable/core';
import { WorldKeeper, WorldLost } from '@gable/net/store';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Gold, checkpointOf } from '../support/checkpoint.js';
import { recordOf } from '../support/churn.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

/** A keeper between a checkpoint and a store in memory. `earn` is a change that only a gather brings in. */
function kept() {
  const { checkpoint, entities, reply } = checkpointOf();
  const player = entities.create('bank', { keep: 'session' });
  const gold = entities.store(Gold);
  gold.add(player);
  const open = {
    record: recordOf('main'),
    trouble: undefined,
    written: [],
    setAside: vi.fn(),
    release: vi.fn(async () => {}),
    onLost(listener) {
      open.lose = listener;
    },
    async write(changes, record) {
      if (open.trouble) throw open.trouble;
      open.written.push(changes);
      open.record = record;
    },
  };
  const source = {
    changesSince: (token) => checkpoint.changesSince(token, true),
    gather: async () => reply(),
    record: () => recordOf('main', 'Renamed'),
  };
  const events = { failed: vi.fn(), recovered: vi.fn(), lost: vi.fn() };
  return {
    keeper: new WorldKeeper(open, source, events),
    open,
    source,
    events,
    reply,
    earn: (coins) => gold.set(player, { coins }),
    stored: () => open.written.reduce(applyMapChanges, undefined).sections.bank.entities[0].components.Gold.coins,
  };
}

test('a change is stored within 2 s, as a change set and with the record', async () => {
  const { open, earn, stored } = kept();
  for (const coins of [1, 2, 3]) {
    earn(coins);
    await pass(1999);
    expect(stored()).toBe(coins);
  }
  expect(open.written.filter(({ whole }) => whole)).toHaveLength(1);
  expect(open.record.name).toBe('Renamed');
});

test.each([
  ['hangs', () => new Promise(() => {})],
  ['has gone', () => Promise.reject(new Error('gone'))],
])('what the checkpoint has is stored within 2 s while the worker %s', async (_, gather) => {
  const { source, earn, reply, stored } = kept();
  source.gather = gather;
  for (const coins of [1, 2]) {
    earn(coins);
    reply();
    await pass(1999);
    expect(stored()).toBe(coins);
  }
});

test('flushes that are asked for during a slow write share the next one, which has everything', async () => {
  const { keeper, open, earn, stored } = kept();
  const { write } = open;
  open.write = (...given) => new Promise((resolve) => setTimeout(resolve, 100)).then(() => write(...given));
  const first = keeper.flush();
  await pass(10);
  earn(5);
  const flushed = Promise.all([first, keeper.flush(), keeper.flush()]).then(stored);
  await pass(200);
  expect(await flushed).toBe(5);
  expect(open.written).toHaveLength(2);
});

test('a map that has been replaced is set aside once, also if the next save fails', async () => {
  const { keeper, open, source } = kept();
  await keeper.flush();
  expect(open.setAside).not.toHaveBeenCalled();
  source.world = () => 'another';
  open.trouble = new Error('The disk is full.');
  await pass(3000);
  expect(open.setAside).toHaveBeenCalledOnce();
});

test('a failure is reported once, and nothing is lost when it ends', async () => {
  const { keeper, open, events, earn, stored } = kept();
  await keeper.flush();
  open.trouble = new Error('The disk is full.');
  earn(7);
  await expect(keeper.flush()).rejects.toThrow('The disk is full.');
  await pass(5000);
  expect(events.failed).toHaveBeenCalledExactlyOnceWith(open.trouble);
  open.trouble = undefined;
  await pass(2000);
  expect(stored()).toBe(7);
  expect(events.recovered).toHaveBeenCalledOnce();
});

test('closing holds the world until its last save has worked', async () => {
  const { keeper, open, earn, stored } = kept();
  open.trouble = new Error('The disk is full.');
  earn(9);
  const closed = keeper.close();
  await pass(5000);
  expect(open.release).not.toHaveBeenCalled();
  open.trouble = undefined;
  await pass(1000);
  await closed;
  expect(stored()).toBe(9);
  expect(open.release).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});

test('a keeper that has lost its world says so once, and stops', async () => {
  const { keeper, open, events } = kept();
  open.trouble = new WorldLost('main');
  await pass(1000);
  open.lose();
  await expect(keeper.flush()).rejects.toThrow(WorldLost);
  await keeper.close();
  await pass(1000);
  expect(events.lost).toHaveBeenCalledOnce();
  expect(events.failed).not.toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
});
