// Real `gable serve` processes are killed and frozen, and their players get their world back.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readMap } from '@gable/core';
import { readFolder, readRedis } from '@gable/net/store';
import { gridOf } from '@gable/physics-worker';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { randomFrom } from '../support/churn.js';
import { folderWith, gable } from '../support/command.js';
import { gablePlayer, gableServe } from '../support/online-server.js';
import { hasRedis, startRedis } from '../support/redis.js';

const KEY = ['--host-key', 'sesame'];
const ADA = [...KEY, '--token', 'the token of Ada, who is the host'];
/** A layer lies in 16 chunks, so a save that was torn would leave a part of one. */
const LAYER = 101 * 101;
const layer = (depth) => `fill -50 ${-depth} -50 50 ${-depth} 50 stone`;

const eventually = (work) => vi.waitFor(work, { timeout: 180_000, interval: 100 });
const layersOf = ({ map }) => gridOf(map).count / LAYER;

/** Ada builds the ground, fills her bag and walks off. Gives what she should find again. */
async function settleIn(ada) {
  await ada(layer(0), 'enter', 'teleport 0.5 1 0.5', 'walk 1 0', 'tick 20', 'walk 0 0', 'tick 40');
  // The server answers this after her walk, so her place is then its word and no prediction.
  await ada('give stone 7');
  return belongingsOf(ada);
}

async function belongingsOf(ada) {
  const { feet } = await ada('player');
  return { feet: feet.map((part) => Math.round(part * 10) / 10 + 0), bag: await ada('items') };
}

async function expectBack(ada, belongings, layers) {
  // Only a server answers a flush, and her character enters its world a moment later.
  await eventually(() => ada('flush'));
  await eventually(async () => expect(await ada('player')).not.toBeNull());
  expect((await ada('voxels')).count).toBe(layers * LAYER);
  expect(await belongingsOf(ada)).toEqual(belongings);
}

test('a server that is killed while it saves comes back with its last whole save', async () => {
  const folder = folderWith();
  const reader = readFolder(join(folder, 'gable-worlds'));
  const random = randomFrom(21);
  let server = await gableServe(folder, KEY);
  const ada = gablePlayer(folder, server.url, ...ADA);
  const belongings = await settleIn(ada);
  // Nobody flushes here. The walk is saved by itself.
  await eventually(async () => {
    const places = Object.values((await reader.read('main')).map.sections).flatMap(({ entities = [] }) => entities);
    expect(places.find(({ components }) => components.Focus).components.Transform.x).toBeCloseTo(belongings.feet[0], 0);
  });

  let layers = 1;
  for (let round = 0; round < 2; round++) {
    await ada(layer(layers), 'flush', layer(layers + 1));
    const flushed = layers + 1;
    // A flush takes a round trip and a write, and the kill falls somewhere in that.
    const flushing = ada('flush').catch(() => {});
    await sleep(random(25));
    await server.stop();
    layers = layersOf(await reader.read('main'));
    expect([flushed, flushed + 1]).toContain(layers);

    server = await gableServe(folder, [...KEY, '--port', server.port]);
    await flushing;
    await expectBack(ada, belongings, layers);
  }

  const run = (...words) => gable(folder, words);
  expect(run('serve', '--port', '0').stderr).toContain('Another server is using it.');
  expect(run('export').stdout).toBe('main\t"main"\n');
  expect(run('export', 'main', 'out.gable').status).toBe(0);
  expect(layersOf({ map: readMap(readFileSync(join(folder, 'out.gable'))) })).toBe(layers);

  await expect(reader.read('main', true)).rejects.toThrow('never been replaced');
  await ada('new', 'flush');
  expect(layersOf(await reader.read('main'))).toBe(0);
  expect(layersOf(await reader.read('main', true))).toBe(layers);
});

describe.skipIf(!hasRedis)('of two servers on one Redis', () => {
  /** The world runs in the first. Ada has come through the second, as a load balancer might send her. */
  async function twoServers() {
    const redis = await startRedis();
    const folder = folderWith();
    const [first, second] = await Promise.all([1, 2].map(() => gableServe(folder, [...KEY, '--redis', redis.url])));
    await gablePlayer(folder, first.url)('players');
    const ada = gablePlayer(folder, second.url, ...ADA);
    const belongings = await settleIn(ada);
    await ada('flush');
    expect((await first.health()).players).toBe(2);
    const reader = await readRedis(redis.url);
    onTestFinished(reader.close);
    return { folder, first, second, ada, belongings, reader };
  }

  async function expectMoved({ second, ada, belongings }) {
    await eventually(async () => expect(await second.health()).toMatchObject({ worlds: 1, players: 1 }));
    await expectBack(ada, belongings, 1);
  }

  test('one is killed, and its players get their world back through the other', async () => {
    const both = await twoServers();
    await both.first.stop();
    await expectMoved(both);
  });

  test('one is frozen, and when it wakes it gives the world up without writing', async () => {
    const both = await twoServers();
    const { folder, first, second, ada, reader } = both;
    first.child.kill('SIGSTOP');
    await expectMoved(both);
    await ada('fill -50 0 -50 50 0 50 air', layer(1), layer(2), 'flush');
    first.child.kill('SIGCONT');
    await eventually(() => expect(first.printed.stderr).toContain('no longer holds it'));
    await eventually(async () => expect((await first.health()).worlds).toBe(0));
    expect(layersOf(await reader.read('main'))).toBe(2);
    expect((await gablePlayer(folder, first.url)('tick 2', 'voxels')).count).toBe(2 * LAYER);
    expect((await second.health()).worlds).toBe(1);
  });
});
