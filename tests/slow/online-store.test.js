import { readdirSync } from 'node:fs';
import { emptyMap } from '@gable/core';
import {
  WorldBusy,
  WorldLost,
  deleteFromFolder,
  deleteFromRedis,
  openFolderStore,
  openRedisStore,
  readFolder,
  readRedis,
} from '@gable/net/store';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { churn, recordOf } from '../support/churn.js';
import { folderWith } from '../support/command.js';
import { hasRedis, startRedis } from '../support/redis.js';
import { expectWholeStep, startSaver } from '../support/saver.js';
import { opened, storeSuite, stored } from '../support/store-suite.js';

const eventually = (work) => vi.waitFor(work, { timeout: 120_000, interval: 20 });

describe('in a folder', () => {
  test('a process that is killed while it saves leaves its last whole save, and no lock', async () => {
    const folder = folderWith();
    for (let seed = 1; seed <= 12; seed++) {
      const { child, ended, lines } = await startSaver(folder, seed);
      child.kill('SIGKILL');
      await ended;
      const store = await openFolderStore(folder);
      const step = expectWholeStep(await stored(store, String(seed)), seed);
      expect([lines.length, lines.length + 1]).toContain(step);
      await store.close();
      expect(readdirSync(folder)).toHaveLength(seed);
    }
  });

  test('a process that is frozen keeps its folder', async () => {
    const folder = folderWith();
    const { child } = await startSaver(folder, 1);
    child.kill('SIGSTOP');
    await expect(openFolderStore(folder)).rejects.toThrow('Another server is using it.');
  });

  test('a world is not deleted under its process, but is once that has been killed', async () => {
    const folder = folderWith();
    const { child, ended } = await startSaver(folder, 1);
    await expect(deleteFromFolder(folder, '1')).rejects.toThrow('is open');
    child.kill('SIGKILL');
    await ended;
    await deleteFromFolder(folder, '1');
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a world that is being saved can be read whole at any moment', async () => {
    const folder = folderWith();
    const { child, ended } = await startSaver(folder, 2);
    const worlds = [];
    for (let look = 0; look < 30; look++) worlds.push(await readFolder(folder).read('2'));
    child.kill('SIGKILL');
    await ended;
    for (const world of worlds) expectWholeStep(world, 2);
  });
});

describe.skipIf(!hasRedis)('in Redis', () => {
  async function storeOn({ url }, options) {
    const store = await openRedisStore(url, { lease: 600_000, ...options });
    onTestFinished(() => store.close());
    return store;
  }

  async function playedWorld(...settings) {
    const redis = await startRedis(...settings);
    const store = await storeOn(redis);
    const source = churn(4);
    const world = await opened(store);
    for (let step = 0; step < 3; step++) await world.write(source.step());
    return { redis, store, source, world };
  }

  test('a world is deleted only while it is closed, and its id can then be used again', async () => {
    const { redis, store, world } = await playedWorld();
    await expect(deleteFromRedis(redis.url, 'main')).rejects.toThrow('is open');
    await world.release();
    await deleteFromRedis(redis.url, 'main');
    expect([await store.has('main'), await store.count()]).toEqual([false, 0]);
    await expect(deleteFromRedis(redis.url, 'main')).rejects.toThrow('There is no world "main"');
    expect((await opened(store)).map.chunks.size).toBe(0);
  });

  storeSuite(async () => storeOn(await startRedis()));

  test('a world is busy for others until it is released', async () => {
    const { redis, source, world } = await playedWorld();
    const other = await storeOn(redis);
    const refusal = await other.open('main').catch((error) => error);
    expect(refusal).toBeInstanceOf(WorldBusy);
    expect(refusal.retryAfter).toBeGreaterThan(0);
    await world.release();
    expect((await stored(other)).map).toEqual(source.map());
  });

  test('a lease is renewed while nothing is written', async () => {
    const redis = await startRedis();
    await opened(await storeOn(redis, { lease: 500 }));
    await redis.call('DEL', 'gable:lease:main');
    await eventually(async () => expect(await redis.call('EXISTS', 'gable:lease:main')).toBe(1));
  });

  test('a holder whose lease ran out can neither write over the next nor release its world', async () => {
    const { redis, source, world } = await playedWorld();
    const before = source.map();
    const lost = vi.fn();
    world.onLost(lost);
    await redis.call('DEL', 'gable:lease:main');
    const other = await storeOn(redis);
    const newer = await other.open('main');
    await expect(world.write(source.step())).rejects.toThrow(WorldLost);
    await world.release();
    expect(lost).toHaveBeenCalledOnce();
    await expect((await storeOn(redis)).open('main')).rejects.toThrow(WorldBusy);
    await newer.release();
    expect((await stored(other)).map).toEqual(before);
  });

  test('a holder that writes nothing also hears that it has lost the world', async () => {
    const redis = await startRedis();
    const world = await opened(await storeOn(redis, { lease: 500 }));
    const lost = new Promise((resolve) => world.onLost(() => resolve('lost')));
    const other = await storeOn(redis);
    await eventually(async () => {
      await redis.call('DEL', 'gable:lease:main');
      await other.open('main');
    });
    expect(await lost).toBe('lost');
  });

  test('a process that is killed while it saves leaves its last whole save', async () => {
    const redis = await startRedis();
    const store = await storeOn(redis);
    for (let seed = 1; seed <= 4; seed++) {
      const { child, ended, lines } = await startSaver(redis.url, seed);
      child.kill('SIGKILL');
      await ended;
      const step = expectWholeStep(await eventually(() => stored(store, String(seed))), seed);
      expect([lines.length, lines.length + 1]).toContain(step);
    }
  });

  test('a process that was frozen while it saved writes nothing when it wakes', async () => {
    const redis = await startRedis();
    const store = await storeOn(redis);
    const { child, ended, lines } = await startSaver(redis.url, 5);
    child.kill('SIGSTOP');
    const taken = await eventually(() => stored(store, '5'));
    child.kill('SIGCONT');
    await ended;
    expect(lines.at(-1)).toBe('WorldLost');
    expect(expectWholeStep(await stored(store, '5'), 5)).toBe(taken.map.tick);
  });

  test.each([
    ['all its data', ['--appendonly', 'yes', '--appendfsync', 'always'], false],
    ['an older copy of its data', [], true],
    ['no data', [], false],
  ])('an outage is reported, and nothing is lost when Redis comes back with %s', async (_, settings, saves) => {
    const { redis, store, source, world } = await playedWorld(...settings);
    if (saves) await redis.call('SAVE');
    await world.write(source.step());
    await redis.kill();
    await expect(world.write(source.step())).rejects.toThrow(/^Cannot save the world "main". Redis at .* not answer/);
    await redis.restart();
    await eventually(() => world.write(undefined));
    await world.release();
    expect((await stored(store)).map).toEqual(source.map());
    expect(await store.count()).toBe(1);
  });

  test('a Redis that is out of memory is reported, and takes no part of the write', async () => {
    const { redis, store, source, world } = await playedWorld();
    const before = source.map();
    await redis.call('CONFIG', 'SET', 'maxmemory', '1');
    await expect(world.write(source.step())).rejects.toThrow(/has refused: .*OOM/);
    const reader = await readRedis(redis.url);
    onTestFinished(reader.close);
    expect((await reader.read('main')).map).toEqual(before);
    expect(await reader.list()).toEqual([{ id: 'main', name: 'main', usedAt: expect.any(Number) }]);
    await redis.call('CONFIG', 'SET', 'maxmemory', '0');
    await world.write(source.step());
    await world.release();
    expect((await stored(store)).map).toEqual(source.map());
  });

  test('a write costs what has changed', async () => {
    const { redis, source, world } = await playedWorld();
    await redis.call('CONFIG', 'RESETSTAT');
    source.reply();
    await world.write(source.checkpoint.changesSince(undefined, true), world.record);
    // One sets the serial, and one the clock's row.
    expect(await redis.call('INFO', 'commandstats')).toContain('cmdstat_hset:calls=2,');
  });

  test.each([
    [['HSET', 'gable:state:main', 'version', '2'], 'version 2, and this Gable reads up to version 1. Update Gable.'],
    [['HSET', 'gable:rows:main', 'palette', '[{'], 'Its row "palette" is damaged'],
    [['HDEL', 'gable:rows:main', 'clock'], 'its row "clock" is missing'],
  ])('after %j the world is refused, and left as it is', async (words, message) => {
    const { redis, store, world } = await playedWorld();
    await world.release();
    await redis.call(...words);
    const rows = await redis.call('HGETALL', 'gable:rows:main');
    await expect(store.open('main')).rejects.toThrow(message);
    await expect(store.open('main')).rejects.toThrow(message);
    await expect(store.create(recordOf('main'), emptyMap())).rejects.toThrow('already');
    expect(await redis.call('HGETALL', 'gable:rows:main')).toEqual(rows);
  });

  test('a Redis that cannot be used is refused at once, and its password is not shown', async () => {
    const redis = await startRedis('--requirepass', 'right');
    const withPassword = (password) => redis.url.replace('//', `//:${password}@`);
    await expect(openRedisStore(withPassword('hunter2'))).rejects.toThrow(/^Cannot reach Redis at [\d.:]+ \(WRONGPASS/);
    await expect(openRedisStore(`${withPassword('right')}/99`)).rejects.toThrow('DB index is out of range');
    await expect(openRedisStore('localhost:6379')).rejects.toThrow('must look like redis://');
    await redis.kill();
    await expect(openRedisStore(redis.url)).rejects.toThrow(/^Cannot reach Redis at /);
  });
});
