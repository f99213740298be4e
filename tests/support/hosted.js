/** A real world of a server, with clients so light that a test decides every packet. Time passes only when it is stepped. */
import { join } from 'node:path';
import { MapBuilder } from '@gable/core';
import { HostedWorld, SnapshotReader, decodeDown, encodeUp, newRecord } from '@gable/net/host';
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import { afterAll, onTestFinished } from 'vitest';
import { bundleForTest } from '../../packages/cli/dist/harness/bundle.js';
import { WorkerCalls } from '../../packages/cli/dist/harness/calls.js';
import { startWorker } from '../../packages/cli/dist/node/host.js';
import { serverGameOf } from '../../packages/cli/dist/node/server-game.js';
import booth from '../fixtures/plugins/booth/contract.js';

const LAUNCHER = new URL('../../packages/cli/dist/harness/launcher.js', import.meta.url);

const OVER = { code: 'dropped', text: 'The test is over.' };

/** V8 shares Rapier's compiled code among threads for as long as one holds it, so a file's first world is kept to its end. */
let keeper;
afterAll(() => keeper?.close(OVER));

export const HOSTED_PLUGINS = [character, builder, booth];

export const command = (port, payload, plugin = 'booth') => ({ kind: 'command', plugin, port, payload });
export const input = (port, payload, plugin = 'booth') => ({ kind: 'input', plugin, port, payload });
export const request = (id, port, payload, plugin = 'booth') => ({ kind: 'request', id, plugin, port, payload });
export const button = (name, down = true) => ({ kind: 'button', name, down });
export const move = (x, z) => ({ kind: 'vector', name: 'move', value: [x, 0, z] });
export const ENTER = command('enter', undefined, 'character');

/** The ground's top is at y = 1. */
export function flatMap(reach = 40) {
  const map = new MapBuilder();
  for (let x = -reach; x <= reach; x++) for (let z = -reach; z <= reach; z++) map.set(x, 0, z, 'stone');
  return { ...map.build(), markers: [{ kind: 'spawn', position: [0.5, 1, 0.5] }] };
}

export async function hostedGame(plugins = HOSTED_PLUGINS) {
  const { folder } = await bundleForTest({ plugins }, {});
  return { folder, game: { ...(await serverGameOf(folder)), watchdog: 30_000 } };
}

/** One player's end of a connection. It keeps what it is sent, unless it is told to forget. */
export class LightClient {
  /** All but snapshots. */
  downs = [];
  /** The answers to requests, by id. */
  answers = new Map();
  /** The last welcome, the last snapshot, the last list of members, and why the server closed the connection. */
  welcome;
  snapshot;
  members;
  ending;
  forgets = false;
  /** Sends bytes to the server. */
  sendBytes;
  #contracts;
  #reader;
  #nextStep = 1;
  #nextOrder = 1;
  #orders = new Map();

  constructor(contracts) {
    this.#contracts = contracts;
  }

  get id() {
    return this.welcome.me;
  }

  /** The number of the last step that it has sent. */
  get sent() {
    return this.#nextStep - 1;
  }

  of(kind) {
    return this.downs.filter((down) => down.kind === kind);
  }

  get refusals() {
    return this.of('refused').map(({ text }) => text);
  }

  received = (bytes) => {
    const down = decodeDown(bytes);
    if (down.kind === 'snapshot') return this.#read(down.bytes);
    if (!this.forgets) this.downs.push(down);
    if (down.members) this.members = down.members;
    if (down.kind === 'answer') this.#orders.get(down.id)?.resolve(down.value);
    if (down.kind === 'refusal') this.#orders.get(down.id)?.reject(new Error(down.text));
    this.#orders.delete(down.id);
    if (down.kind !== 'welcome') return;
    this.welcome = down;
    this.#reader = new SnapshotReader(this.#contracts);
    this.#nextStep = 1;
  };

  closed = (ending) => {
    this.ending = ending;
    for (const { reject } of this.#orders.values()) reject(new Error('The connection was closed.'));
  };

  steps(steps) {
    const first = this.#nextStep;
    this.#nextStep += steps.length;
    this.sendBytes(encodeUp({ kind: 'steps', epoch: this.welcome.epoch, first, steps }));
  }

  /** Sends messages in a step with no tick. */
  send(...messages) {
    this.steps([{ messages, tick: false }]);
  }

  /** Sends that many steps with a tick. The first has the messages. */
  ticks(count, ...messages) {
    this.steps(Array.from({ length: count }, (_, index) => ({ messages: index === 0 ? messages : [], tick: true })));
  }

  order(kind, fields) {
    const id = this.#nextOrder++;
    return new Promise((resolve, reject) => {
      this.#orders.set(id, { resolve, reject });
      this.sendBytes(encodeUp({ kind: 'order', id, order: { kind, ...fields } }));
    });
  }

  #read(bytes) {
    if (this.forgets) return;
    this.snapshot = this.#reader.read(bytes);
    for (const output of this.snapshot.outputs) if ('id' in output) this.answers.set(output.id, output);
  }
}

/** The world belongs to the identity "Ada", unless `owner` says otherwise. It ends with the test. */
export async function host({ owner = 'Ada', plugins, watchdog, ...options } = {}) {
  const { folder, game } = await hostedGame(plugins);
  const calls = new WorkerCalls();
  const seen = { log: [], records: [], emptied: 0, exchanges: 0, workers: [], stillborn: false };
  function connect() {
    const worker = calls.watch(startWorker(join(folder, 'worker.mjs'), LAUNCHER));
    seen.workers.push(worker);
    if (seen.stillborn) worker.terminate();
    function postMessage(message, transfer) {
      if (message.type === 'APPLY') seen.exchanges++;
      worker.postMessage(message, transfer);
    }
    return { ...worker, postMessage };
  }
  const world = await HostedWorld.open({
    game: { ...game, connect, ...(watchdog && { watchdog }) },
    map: flatMap(),
    record: newRecord({ id: 'test', owner }),
    log: (text) => seen.log.push(text),
    recordChanged: (record) => seen.records.push(record),
    emptied: () => seen.emptied++,
    ...options,
  });
  if (keeper) onTestFinished(() => world.close(OVER));
  else keeper = world;

  /** Connects, and does not wait for the welcome. */
  function knock(name, more = {}) {
    const client = new LightClient(world.supervisor.contracts);
    const channel = { buffered: 0, send: client.received, close: client.closed };
    const listener = world.admit({ identity: name, name, hasKey: false, ...more }, channel);
    client.sendBytes = (bytes) => listener.received(bytes);
    const drop = () => listener.closed({ code: 'dropped', text: 'The connection was lost.' });
    return Object.assign(client, { channel, drop, leave: () => listener.closed(undefined) });
  }

  const inWorker = (plugin, work, value) => calls.call('run', plugin, String(work), [{ value }]);
  return {
    world,
    seen,
    knock,
    inWorker,
    async join(name, more) {
      const client = knock(name, more);
      await world.step(0);
      return client;
    },
    /** Moves time on, while each of the clients sends a step for each tick. */
    async play(ticks, ...clients) {
      for (let done = 0; done < ticks; done += 3) {
        const count = Math.min(3, ticks - done);
        for (const client of clients) client.ticks(count);
        await world.step(count);
      }
    },
    /** What the plugin `booth` has noted. */
    async notes() {
      await world.step(0);
      return inWorker('booth', (ctx) => ctx.find('booth').service);
    },
    feetOf: ({ id }) =>
      inWorker(
        'character',
        (ctx, player) => {
          const characters = ctx.find('character').service;
          const entity = characters.characterOf(player);
          return entity === undefined ? undefined : characters.stateOf(entity).feet;
        },
        id,
      ),
  };
}
