/** Makes, from a seed, the packets that a broken or dishonest guest might send to a server of our own. */
import { seededRandom } from '@gable/core';
import { encodeUp } from '@gable/net/host';

const NUMBERS = [0, 1, 2, 3, -1, 0.5, 8, 9, 1e6, -1e6, 1e30, 2 ** 53, NaN, Infinity, -0];
const TEXTS = ['', 'host', 'stone', '__proto__', 'constructor', '../..', '\u0000', '<img>', 'x'.repeat(300)];
const FIELDS = ['cell', 'normal', 'from', 'to', 'holder', 'slot', 'count', 'entity', 'origin', 'direction', 'box'];
const ACTIONS = ['move', 'jump', 'build', 'character.look', 'character.crouch', 'cursor.interact', '', 'waiting'];

/** `contracts` are the server's, and `players` the ids that orders are aimed at. */
export function mischief(seed, contracts, players) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const some = (most, make) => Array.from({ length: 1 + below(most) }, make);
  const ports = contracts.flatMap(({ id, ports: own }) =>
    Object.entries(own).map(([port, { kind, route }]) => ({ plugin: id, port, kind, route })),
  );
  const openPorts = ports.filter(({ route }) => route?.from === 'anyone');

  const number = () => (random() < 0.7 ? below(6) : pick(NUMBERS));
  const vector = () => [number(), number(), number()];
  const slot = () => ({ holder: number(), slot: number() });
  const junk = (depth = 0) =>
    pick([
      number,
      vector,
      () => pick(TEXTS),
      () => pick([null, undefined, true, 1n, new Map([[1, 2]]), new Uint8Array(3), new Date(0)]),
      () => (depth > 2 ? null : some(3, () => junk(depth + 1))),
      () => (depth > 2 ? null : Object.fromEntries(some(4, () => [pick(FIELDS), junk(depth + 1)]))),
    ])();
  /** Many of these pass a bundled plugin's schema, and so reach its handler. */
  const plausible = () =>
    pick([
      number,
      () => undefined,
      () => ({ cell: vector(), normal: pick([[0, 1, 0], [0, 0, 0], [1, 1, 1], vector()]) }),
      () => ({ origin: vector(), direction: vector() }),
      () => ({ from: slot(), to: pick([slot(), number(), null]), count: number() }),
    ])();

  function portMessage() {
    const { plugin, port, kind } = pick(random() < 0.5 ? openPorts : ports);
    const isSendable = kind !== 'state' && kind !== 'event';
    const sentAs = isSendable && random() < 0.9 ? kind : pick(['input', 'command', 'request']);
    const payload = random() < 0.6 ? plausible() : junk();
    return { kind: sentAs, id: below(50), plugin: random() < 0.97 ? plugin : pick(TEXTS), port, payload };
  }

  function message() {
    const chance = random();
    if (chance < 0.1) return { kind: 'button', name: pick(ACTIONS), down: random() < 0.5 };
    if (chance < 0.2) return { kind: 'vector', name: pick(ACTIONS), value: vector() };
    return portMessage();
  }

  function order() {
    const player = pick(players);
    const { id: plugin } = pick(contracts);
    return pick([
      { kind: pick(['remove', 'ban', 'unban']), player },
      { kind: 'role', player, role: pick(['host', 'guest', 'king']) },
      { kind: 'switch', plugin, on: false },
      { kind: 'options', plugin: 'physics', values: { gravity: [0, 50, 0] }, where: 'running' },
      { kind: 'open', map: junk(), play: true, level: false },
      { kind: 'fetch', session: true, hold: true },
      { kind: 'lock', locked: true },
      { kind: pick(['flush', 'profile', 'start-recording', 'stop-recording', 'release', 'welcome']) },
      { kind: 'chat', text: junk() },
      junk(),
    ]);
  }

  function damaged(bytes) {
    const copy = bytes.slice(0, random() < 0.3 ? below(bytes.length) : undefined);
    for (let flips = 1 + below(3); flips > 0; flips--) copy[below(copy.length)] ^= 1 << below(8);
    return copy;
  }

  let first = 1;
  let lastEpoch;
  /** Gives the next packet of a connection whose last welcome had this epoch. Pass `fresh` for a new connection. */
  return function packet(epoch, fresh = false) {
    if (fresh || epoch !== lastEpoch) first = 1;
    lastEpoch = epoch;
    const chance = random();
    if (chance < 0.04) return Uint8Array.from(some(60, () => below(256)));
    if (chance < 0.045) return new Uint8Array(70_000);
    if (chance < 0.2) return encodeUp({ kind: 'order', id: 1000 + below(1000), order: order() ?? {} });
    const steps = some(3, () => ({ tick: random() < 0.3, messages: some(3, message) }));
    const bytes = encodeUp({ kind: 'steps', epoch, first, steps });
    first += steps.length;
    return chance < 0.3 ? damaged(bytes) : bytes;
  };
}
