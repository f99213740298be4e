import { randomUUID } from 'node:crypto';
import { HOST, eachPacked } from '@gable/core';
import { startServer } from '@gable/net/server';
import navigation from '@gable/plugin-navigation';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dial } from '../../packages/net/dist/client/socket.js';
import { folderWith } from '../support/command.js';
import { ENTER, LightClient, button, flatMap, host, hostedGame, move, request } from '../support/hosted.js';
import { mischief } from '../support/mischief.js';
import { BUNDLED } from '../support/plugins.js';

const PLUGINS = [...BUNDLED, navigation];
const PACKETS = 200;
const PATIENTLY = { timeout: 60_000, interval: 5 };
/** What the server logs when its own code, or a bundled plugin's handler, has thrown. */
const TROUBLE = /failed|because of an error|refused a message/;
const SEED = Number(process.env.GABLE_SEED ?? 1);

/** Ada walks and jumps, far from where guests enter. `meanwhile` is called before each of her packets. */
async function walk(meanwhile) {
  const faults = [];
  const hosted = await host({ plugins: PLUGINS, failed: (fault) => faults.push(fault) });
  const ada = await hosted.join('Ada');
  ada.send(request(1, 'teleport', [-30, 1, -30], 'character'));
  const path = [];
  for (let packet = 0; packet < PACKETS; packet++) {
    await meanwhile?.(hosted);
    ada.ticks(3, move(Math.cos(packet / 5), Math.sin(packet / 5)), button('jump', packet % 20 < 5));
    await hosted.world.step(3);
    if (packet % 10 === 0) path.push(await hosted.feetOf(ada));
  }
  return { ...hosted, ada, path, faults };
}

test("a guest's malformed and forbidden packets change nothing for another player", async () => {
  const alone = await walk();

  const visits = [];
  let packet;
  const disturbed = await walk(async ({ world, join }) => {
    packet ??= mischief(SEED, world.supervisor.contracts, [HOST, 'nobody']);
    const isOut = !visits.at(-1) || visits.at(-1).ending;
    if (isOut) visits.push(await join(`Mallory ${visits.length}`));
    const mallory = visits.at(-1);
    if (isOut) mallory.send(ENTER);
    for (let count = 0; count < 20; count++) mallory.sendBytes(packet(mallory.welcome.epoch, isOut && count === 0));
  });

  const { ada, world, faults, seen } = disturbed;
  expect(disturbed.path).toEqual(alone.path);
  expect([faults, ada.ending, ada.welcome.epoch, ada.of('rules'), ada.of('notice')]).toEqual([
    [],
    undefined,
    1,
    [],
    [],
  ]);
  expect([seen.records, seen.workers.length]).toEqual([[], 1]);
  expect(seen.log.filter((line) => TROUBLE.test(line))).toEqual([]);
  expect(world.supervisor.optionsOf('physics')).toEqual(alone.world.supervisor.optionsOf('physics'));

  // So that the test cannot pass because nothing got past the decoder.
  const answers = visits.flatMap(({ answers: own }) => [...own.values()]);
  expect(answers.filter(({ kind }) => kind === 'answer').length).toBeGreaterThan(10);
  expect(visits.flatMap(({ refusals }) => refusals).length).toBeGreaterThan(1000);
  expect(visits[0].ending.code).toBe('removed');
});

test('nor do they over real sockets, to a server on loopback', async () => {
  const { game } = await hostedGame(PLUGINS);
  const contracts = game.plugins.map(({ contract }) => contract);
  const log = [];
  const firstMap = async () => flatMap();
  const server = await startServer({
    game,
    firstMap,
    data: folderWith(),
    port: 0,
    hostKey: 'key',
    log: (text) => log.push(text),
  });
  onTestFinished(() => server.close());
  async function join(name, hostKey) {
    const client = new LightClient(contracts);
    const caller = { server: server.url, world: 'main', name, hostKey, token: randomUUID(), build: game.build.id };
    const channel = await dial(caller, client);
    onTestFinished(() => channel.close());
    client.sendBytes = (bytes) => channel.send(bytes);
    await vi.waitFor(() => expect(client.snapshot).toBeDefined(), PATIENTLY);
    return client;
  }

  const ada = await join('Ada', 'key');
  ada.send(request(0, 'teleport', [-30, 1, -30], 'character'));
  const packet = mischief(SEED + 1, contracts, [HOST]);
  const visits = [];
  for (let round = 1; round <= 30; round++) {
    const isOut = !visits.at(-1) || visits.at(-1).ending;
    if (isOut) visits.push(await join('Mallory'));
    const mallory = visits.at(-1);
    if (isOut) mallory.send(ENTER);
    for (let count = 0; count < 60; count++) mallory.sendBytes(packet(mallory.welcome.epoch, isOut && count === 0));
    const cell = [round - 30, 5, -35];
    ada.ticks(3, move(1, 0), request(round, 'edit', { box: { min: cell, max: cell }, block: 'stone' }, 'physics'));
    await vi.waitFor(() => expect(ada.snapshot.ack).toBe(ada.sent), PATIENTLY);
  }
  await ada.order('flush');

  let cells = 0;
  const { chunks } = await ada.order('fetch', { session: false });
  for (const [key, chunk] of chunks) eachPacked(key, chunk, () => cells++);
  expect(cells).toBe(81 * 81 + 30);
  expect([ada.ending, ada.welcome.epoch, ada.of('rules'), ada.of('notice')]).toEqual([undefined, 1, [], []]);
  expect(log.filter((line) => TROUBLE.test(line))).toEqual([]);
  expect(visits.flatMap(({ refusals }) => refusals).length).toBeGreaterThan(50);
  expect((await fetch(new URL('health', server.url))).status).toBe(200);
});
