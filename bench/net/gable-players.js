// Light players: each has a real socket and sends real steps, but has no replica.
import assert from 'node:assert/strict';
import { dial } from '../../packages/net/dist/client/socket.js';
import { SnapshotReader, decodeDown, encodeUp } from '../../packages/net/dist/host.js';
import { CONTRACTS } from './contracts.js';
import { TICKS_A_PACKET, keepSending, wayOf } from './walk.js';

/** A builder makes a platform and sets a block once in this many ticks, and takes both away halfway through. */
const BUILDING_CYCLE = 240;

const press = (name, down) => ({ kind: 'button', name, down });
const ask = (id, port, payload) => ({ kind: 'request', id, plugin: 'physics', port, payload });

/** Resolves once the player has been welcomed. `onSnapshot` is given the bytes of each snapshot. */
async function join({ url, build }, name, role, onSnapshot) {
  let welcomed;
  const welcome = new Promise((resolve) => {
    welcomed = resolve;
  });
  const caller = { server: url, world: 'main', name, token: name.padEnd(32, '.'), credentials: role, build };
  const channel = await dial(caller, {
    received(bytes) {
      const down = decodeDown(bytes);
      assert.notEqual(down.kind, 'refused', down.text);
      if (down.kind === 'welcome') welcomed(down);
      if (down.kind === 'snapshot') onSnapshot?.(down.bytes);
    },
    closed: (ending) => assert.fail(`${name} was put out: ${ending?.text}`),
  });
  const { epoch } = await welcome;
  let first = 1;
  function send(steps) {
    channel.send(encodeUp({ kind: 'steps', epoch, first, steps }));
    first += steps.length;
  }
  return { send, leave: () => channel.close() };
}

/** The block hangs above the walkers' heads. The platform is built under the feet, at the top of a jump. */
function building(player, tick) {
  const cell = [(player % 8) * 8 - 32, 8, Math.floor(player / 8) * 8 - 32];
  const messages = {
    0: [press('jump', true)],
    20: [press('jump', false), press('build', true)],
    24: [press('build', false)],
    60: [ask(tick, 'edit', { cell, block: 'brick' })],
    120: [press('unbuild', true)],
    124: [press('unbuild', false)],
    180: [ask(tick, 'edit', { cell, block: 'air' })],
  };
  return messages[(tick + player * 37) % BUILDING_CYCLE] ?? [];
}

/** Counts what one player is told, so that the benchmark can check that the work was done. */
function newTally() {
  const reader = new SnapshotReader(CONTRACTS);
  const tally = { tick: 0, moves: 0, platforms: 0, edits: 0, snapshots: 0 };
  function read(bytes) {
    const { first, tick, entities, edits = new Map() } = reader.read(bytes);
    const countOf = (component) => entities.components.find(({ name }) => name === component)?.count ?? 0;
    tally.tick = tick;
    if (first) return;
    tally.snapshots++;
    tally.moves += countOf('Transform');
    tally.platforms += countOf('Platform');
    for (const runs of edits.values()) tally.edits += runs.length / 3;
  }
  return { tally, read };
}

/** Sets the players walking. It gives the first one's tally, which goes on counting. */
export async function walkInGable(address, { count, builds }) {
  const { tally, read } = newTally();
  const role = builds ? 'editor' : 'guest';
  const players = [];
  for (let at = 0; at < count; at++)
    players.push(await join(address, `Walker ${at}`, role, at === 0 ? read : undefined));

  players.forEach(({ send }, player) => {
    let sent = [];
    function stepOf(tick) {
      const messages = tick === 0 ? [{ kind: 'command', plugin: 'character', port: 'enter' }] : [];
      const [x, z] = wayOf(player, count, tick);
      if (x !== sent[0] || z !== sent[1]) messages.push({ kind: 'vector', name: 'move', value: [x, 0, z] });
      sent = [x, z];
      if (builds) messages.push(...building(player, tick));
      return { messages, tick: true };
    }
    keepSending(player, count, (tick) => send(Array.from({ length: TICKS_A_PACKET }, (_, at) => stepOf(tick + at))));
  });
  return tally;
}

/** Sets balls bouncing far from the walkers. */
export async function dropBalls(address, count) {
  const { send, leave } = await join(address, 'Host', 'host');
  const spawns = Array.from({ length: count }, (_, at) => {
    const position = [405 + (at % 32) * 2, 3 + (at % 7) / 2, 5 + Math.floor(at / 32) * 2];
    const body = { kind: 'dynamic', shape: { type: 'ball', radius: 0.4 }, position, restitution: 1, linearDamping: 0 };
    return ask(at + 1, 'spawn', { owner: 'physics', body });
  });
  send([{ messages: spawns, tick: false }]);
  return leave;
}

/** A player with no character follows motion at any distance. It gives their tally. */
export async function spectate(address) {
  const { tally, read } = newTally();
  await join(address, 'Spectator', 'guest', read);
  return tally;
}
