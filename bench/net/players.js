// The process of a run's players. It is told what to do by messages, and answers each.
import { setTimeout as wait } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import { dropBalls, spectate, walkInGable } from './gable-players.js';
import { keepSending, wayOf } from './walk.js';

/** Sets the peer's players walking. It gives the first one's tally, which goes on counting. */
async function walkInPeer({ url }, { count }) {
  const rooms = [];
  for (let at = 0; at < count; at++) rooms.push(await new Client(url).joinOrCreate('points'));
  rooms.forEach((room, player) => keepSending(player, count, (tick) => room.send(0, wayOf(player, count, tick))));

  const tally = { moves: 0, snapshots: 0 };
  const places = new Map();
  rooms[0].onStateChange(({ points }) => {
    tally.snapshots++;
    for (const [id, { x, z }] of points) {
      if (places.get(id) !== `${x} ${z}`) tally.moves++;
      places.set(id, `${x} ${z}`);
    }
  });
  return tally;
}

let tally;

const TASKS = {
  async walk({ side, address, scene }) {
    tally = await (side === 'gable' ? walkInGable : walkInPeer)(address, scene);
    if (!scene.balls) return;
    const leave = await dropBalls(address, scene.balls);
    await wait(2000);
    leave();
  },
  tally: () => tally,
  async spectate({ address }) {
    const seen = await spectate(address);
    while (seen.snapshots < 10) await wait(50);
    return seen;
  },
};

process.on('message', async (message) => process.send((await TASKS[message.task](message)) ?? null));
process.on('disconnect', () => process.exit(0));
process.send('ready');
