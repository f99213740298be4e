// What every store of worlds must do.
import { readFileSync } from 'node:fs';
import { MAP_VERSION, chunkKey, emptyMap, readMap, writeMap } from '@gable/core';
import { WorldBusy, WorldExists, WorldLost } from '@gable/net/store';
import { expect, test, vi } from 'vitest';
import { checkpointOf, chunkOf } from './checkpoint.js';
import { churn, recordOf } from './churn.js';
import { inRepository } from './command.js';

export const mapFixture = (version) =>
  readFileSync(inRepository(`tests/fixtures/maps/version-${version}.gable`), 'utf8');

/** Makes a world and opens it. */
export async function opened(store, id = 'main', map = emptyMap()) {
  await store.create(recordOf(id), map);
  return store.open(id);
}

/** What is stored of a world that nobody has open. */
export async function stored(store, id = 'main') {
  const world = await store.open(id);
  await world.release();
  return world;
}

/** `newStore` gives an empty store that is closed when the test ends. */
export function storeSuite(newStore) {
  test('a map of each version comes back as it was', async () => {
    const store = await newStore();
    for (let version = 1; version <= MAP_VERSION; version++) {
      await store.create(recordOf(`v${version}`), readMap(mapFixture(version)));
      expect(writeMap((await stored(store, `v${version}`)).map)).toBe(mapFixture(version));
    }
    expect(await store.count()).toBe(MAP_VERSION);
  });

  test('change sets add up to the world with its session, however often it is reopened', async () => {
    const store = await newStore();
    const source = churn(1);
    let world = await opened(store);
    for (let step = 1; step <= 40; step++) {
      await world.write(source.step(), recordOf('main', `After ${step}`));
      if (step % 8 !== 0) continue;
      await world.release();
      world = await store.open('main');
      expect(world.map).toEqual(source.map());
      expect(world.record.name).toBe(`After ${step}`);
    }
  });

  test('a whole change set leaves nothing of the map before it, and keeps the record', async () => {
    const store = await newStore();
    await store.create(recordOf('main', 'Ours'), emptyMap());
    for (const version of [4, 2, 5, 1]) {
      const world = await store.open('main');
      const { checkpoint } = checkpointOf(readMap(mapFixture(version)));
      await world.write(checkpoint.changesSince(undefined, true));
      await world.release();
      expect(writeMap((await stored(store)).map)).toBe(mapFixture(version));
    }
    expect((await stored(store)).record.name).toBe('Ours');
  });

  test('writes that overlap are stored in order, and releasing waits for them', async () => {
    const store = await newStore();
    const source = churn(2);
    const world = await opened(store);
    const writes = Array.from({ length: 10 }, () => world.write(source.step()));
    await world.release();
    expect((await stored(store)).map).toEqual(source.map());
    await Promise.all(writes);
    await expect(world.write(source.step())).rejects.toThrow(WorldLost);
  });

  test('any text is an id of its own', async () => {
    const store = await newStore();
    const ids = ['cave', 'Cave', 'cave.', '../cave', '/cave', 'a\\b', 'con', '', '\0', 'é', 'e\u0301', 'x'.repeat(999)];
    for (const [seed, id] of ids.entries()) await store.create(recordOf(id), { ...emptyMap(), seed });
    for (const [seed, id] of ids.entries()) expect((await stored(store, id)).map.seed).toBe(seed);
    expect(await store.count()).toBe(ids.length);
  });

  test('a world is made once, and is open to one holder at a time', async () => {
    const store = await newStore();
    expect(await store.has('main')).toBe(false);
    expect(await store.open('main')).toBeUndefined();
    const made = await Promise.allSettled(
      [1, 2].map((seed) => store.create(recordOf('main'), { ...emptyMap(), seed })),
    );
    expect(made[1].reason).toBeInstanceOf(WorldExists);
    expect(await store.has('main')).toBe(true);
    const [first, second] = await Promise.allSettled([store.open('main'), store.open('main')]);
    expect(first.value.map.seed).toBe(1);
    expect(second.reason).toBeInstanceOf(WorldBusy);
  });

  test('a map that could not be opened again is not made a world', async () => {
    const store = await newStore();
    const map = { ...emptyMap(), chunks: new Map([[chunkKey(0, 0, 0), chunkOf(60_000)]]) };
    await expect(store.create(recordOf('main'), map)).rejects.toThrow('it uses block 60000');
    expect(await store.has('main')).toBe(false);
  });

  test('closing the store tells the holders of its worlds', async () => {
    const store = await newStore();
    const world = await opened(store);
    const lost = vi.fn();
    world.onLost(lost);
    await store.close();
    expect(lost).toHaveBeenCalledOnce();
    await expect(world.write(churn(1).step())).rejects.toThrow(WorldLost);
  });
}
