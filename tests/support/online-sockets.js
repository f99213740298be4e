import { randomUUID } from 'node:crypto';
import { emptyMap } from '@gable/core';
import { decodeDown, encodeUp } from '@gable/net/host';
import { startServer } from '@gable/net/server';
import online from '@gable/plugin-online';
import { expect, onTestFinished } from 'vitest';
import { bundleForTest } from '../../packages/cli/dist/harness/bundle.js';
import { serverGameOf } from '../../packages/cli/dist/node/server-game.js';
import { createWorld, dial } from '../../packages/net/dist/client/socket.js';
import { folderWith } from './command.js';

export const PATIENTLY = { timeout: 60_000 };
export const KEY = 'open sesame';

let bundling;

/** A server in this process, which ends with the test. `threads` has the workers of its open worlds. */
export async function serve(options = {}) {
  bundling ??= bundleForTest({ plugins: [online] }, {});
  const game = await serverGameOf((await bundling).folder);
  const log = [];
  const threads = new Set();
  function connectWorker() {
    const worker = game.connect();
    threads.add(worker);
    return { ...worker, terminate: () => threads.delete(worker) && worker.terminate() };
  }
  const data = options.data ?? folderWith();
  const server = await startServer({
    game: { ...game, connect: connectWorker },
    firstMap: async () => emptyMap(),
    port: 0,
    hostKey: KEY,
    log: (text) => log.push(text),
    ...options,
    data,
  });
  onTestFinished(() => server.close());
  const caller = (more) => ({
    server: server.url,
    world: 'main',
    name: 'Ada',
    token: randomUUID(),
    build: game.build.id,
    ...more,
  });
  return {
    ...server,
    log,
    data,
    threads,
    caller,
    join: (more) => play(caller(more)),
    create: (more) => createWorld(caller(more)),
    health: async () => (await fetch(`${server.url}health`)).json(),
    post: (path, body, headers) =>
      fetch(server.url + path, { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } }),
  };
}

/** Joins, and resolves once the welcome has come. */
async function play(options) {
  const player = { heard: [], ending: undefined };
  player.channel = await dial(options, {
    received: (bytes) => player.heard.push(decodeDown(bytes)),
    closed(ending) {
      player.ending = ending;
    },
  });
  onTestFinished(() => player.channel.close());
  async function next(passes) {
    await expect.poll(() => player.heard.some(passes), { ...PATIENTLY, interval: 5 }).toBe(true);
    return player.heard.find(passes);
  }
  let orders = 0;
  player.order = (order) => {
    orders++;
    const id = orders;
    player.channel.send(encodeUp({ kind: 'order', id, order }));
    return next((down) => down.id === id);
  };
  player.welcome = await next(({ kind }) => kind === 'welcome');
  player.me = player.welcome.members.find(({ id }) => id === player.welcome.me);
  return player;
}
