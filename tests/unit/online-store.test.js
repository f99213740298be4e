import { copyFileSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { chunkKey, emptyMap } from '@gable/core';
import { openFolderStore } from '@gable/net/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkpointOf, chunkOf } from '../support/checkpoint.js';
import { churn, recordOf, stripedChunk } from '../support/churn.js';
import { folderWith } from '../support/command.js';
import { opened, storeSuite, stored } from '../support/store-suite.js';

async function storeIn(folder = folderWith()) {
  const store = await openFolderStore(folder);
  onTestFinished(() => store.close());
  return store;
}

const filesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.world'))
    .map((name) => join(folder, name));

/** An open world in a folder of its own, after a few writes. */
async function playedWorld(runs) {
  const folder = folderWith();
  const store = await storeIn(folder);
  const source = churn(3, runs);
  const world = await opened(store);
  for (let step = 0; step < 3; step++) await world.write(source.step());
  return { folder, store, source, world, file: filesIn(folder)[0] };
}

/** Has the file calls with this name fail as on a full disk, while `fails` says so. */
async function fillDisk(file, method, fails) {
  const handle = await open(file);
  const methods = Object.getPrototypeOf(handle);
  await handle.close();
  const real = methods[method];
  const spy = vi.spyOn(methods, method).mockImplementation(async function (...args) {
    if (fails(...args)) throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    return real.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

storeSuite(storeIn);

test('no id leads out of the folder, and no two files differ in case alone', async () => {
  const parent = folderWith();
  const store = await storeIn(join(parent, 'data'));
  for (const id of ['cave', 'Cave', '../cave']) await store.create(recordOf(id), emptyMap());
  await store.close();
  expect(readdirSync(parent)).toEqual(['data']);
  expect(readdirSync(join(parent, 'data'))).toEqual(Array(3).fill(expect.stringMatching(/^cave-[\da-f]+\.world$/)));
});

test('a write costs what has changed, also when the change set is whole', async () => {
  const folder = folderWith();
  const chunks = new Map(Array.from({ length: 500 }, (_, x) => [chunkKey(x, 0, 0), stripedChunk(512, 1)]));
  const world = await opened(await storeIn(folder), 'main', { ...emptyMap(), chunks });
  const size = () => statSync(filesIn(folder)[0]).size;
  const before = size();
  const { checkpoint, reply } = checkpointOf(world.map);
  reply({ chunks: [[chunkKey(7, 0, 0), chunkOf(2)]] });
  await world.write(checkpoint.changesSince(undefined, true), world.record);
  expect(before).toBeGreaterThan(1_000_000);
  expect(size() - before).toBeLessThan(100);
});

test('the log is compacted, also across many short visits', async () => {
  const { store, source, world, file } = await playedWorld(4096);
  await world.release();
  for (let visit = 0; visit < 40; visit++) {
    const again = await store.open('main');
    await again.write(source.step());
    await again.release();
    expect(statSync(file).size).toBeLessThan(500_000);
  }
  expect((await stored(store)).map).toEqual(source.map());
});

test('a write that was cut off at any byte leaves the state before it, and the next one follows on', async () => {
  const { store, source, world, file } = await playedWorld(2);
  const before = { bytes: readFileSync(file), map: source.map() };
  const changes = source.step();
  await world.write(changes);
  await world.release();
  const added = readFileSync(file).subarray(before.bytes.length);
  for (let length = added.length; length > 0; length -= 7) {
    writeFileSync(file, Buffer.concat([before.bytes, added.subarray(0, length)]));
    expect((await stored(store)).map).toEqual(before.map);
  }
  const again = await store.open('main');
  await again.write(changes);
  await again.release();
  expect((await stored(store)).map).toEqual(source.map());
});

test('a file that is changed or cut short anywhere is refused, and is left as it is', async () => {
  const { store, world, file } = await playedWorld(2);
  await world.release();
  const sound = readFileSync(file);
  for (let at = 0; at < sound.length; at += at < 48 ? 1 : 41) {
    const changed = Buffer.from(sound);
    changed[at] ^= 1;
    for (const bytes of [changed, sound.subarray(0, at)]) {
      writeFileSync(file, bytes);
      await expect(store.open('main')).rejects.toThrow(/^Cannot open the world "main" in .* (damaged|Update Gable)/);
      await expect(store.create(recordOf('main'), emptyMap())).rejects.toThrow('already');
      expect(readFileSync(file).equals(bytes)).toBe(true);
    }
  }
});

test('a file of a newer version is refused', async () => {
  const { store, world, file } = await playedWorld();
  await world.release();
  const bytes = readFileSync(file);
  bytes.writeUInt32LE(2, 12);
  writeFileSync(file, bytes);
  await expect(store.open('main')).rejects.toThrow('version 2, and this Gable reads up to version 1. Update Gable.');
});

test("one world's file is not taken for another's", async () => {
  const { folder, store, file } = await playedWorld();
  await store.create(recordOf('other'), emptyMap());
  copyFileSync(file, filesIn(folder)[1]);
  await expect(store.open('other')).rejects.toThrow('It holds another world, "main".');
});

test.each([
  ['the rows', 'write', 1],
  ['the header', 'write', 2],
  ['the first sync', 'datasync', 1],
  ['the second sync', 'datasync', 2],
])('a disk that is full at %s is reported, and the next write makes up for it', async (_, method, call) => {
  const { store, source, world, file } = await playedWorld();
  let calls = 0;
  const makeRoom = await fillDisk(file, method, () => {
    calls++;
    return calls >= call;
  });
  await expect(world.write(source.step())).rejects.toThrow(/^Cannot save the world "main" in .* The disk is full\.$/);
  await expect(world.write(source.step())).rejects.toThrow('The disk is full.');
  makeRoom();
  await world.write(source.step());
  await world.release();
  expect((await stored(store)).map).toEqual(source.map());
});

test('with no room to compact, the log goes on growing', async () => {
  const { folder, store, source, world, file } = await playedWorld(4096);
  // Only a new file has its first frame written right after the header.
  await fillDisk(file, 'write', (_bytes, _offset, _length, position) => position === 28);
  for (let step = 0; step < 30; step++) await world.write(source.step());
  await world.release();
  expect(statSync(file).size).toBeGreaterThan(500_000);
  expect(readdirSync(folder).filter((name) => name.endsWith('.draft'))).toEqual([]);
  expect((await stored(store)).map).toEqual(source.map());
});

test('a file that is deleted while its world is open is written anew', async () => {
  const { store, source, world, file } = await playedWorld();
  rmSync(file);
  await world.write(source.step());
  await world.release();
  expect((await stored(store)).map).toEqual(source.map());
});

test.each(['near', 'deep-'.repeat(30)])(
  'a second server is refused the folder %s until the first stops',
  async (name) => {
    const folder = join(folderWith(), name);
    const first = await storeIn(folder);
    await expect(openFolderStore(folder)).rejects.toThrow('Another server is using it.');
    await expect(openFolderStore(folder)).rejects.toThrow('Another server is using it.');
    await first.close();
    expect(readdirSync(folder)).toEqual([]);
    expect(await (await storeIn(folder)).count()).toBe(0);
  },
);

test('of servers that start together, at most one gets the folder', async () => {
  const folder = folderWith();
  const results = await Promise.allSettled([1, 2, 3, 4].map(() => storeIn(folder)));
  expect(results.filter(({ status }) => status === 'fulfilled').length).toBeLessThanOrEqual(1);
});

test('a folder that cannot be made is refused with the cause', async () => {
  const parent = folderWith({ file: '' });
  await expect(openFolderStore(join(parent, 'file', 'data'))).rejects.toThrow(
    /^Cannot keep worlds in .*not a directory/,
  );
});
