// One run: a server and its players, each in a process of their own, on loopback.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';

/** The players spread out in this time. */
const WARMING_MS = 8000;
const MEASURED_MS = 15_000;
/** No process of a run lives longer. */
const LONGEST_MS = 240_000;

/** Starts a script of this folder. `ask` sends it a message if there is one, and gives its next. */
function start(script, ...args) {
  const child = fork(join(process.cwd(), 'bench/net', script), args, { timeout: LONGEST_MS, killSignal: 'SIGKILL' });
  const exited = once(child, 'exit');
  async function ask(message) {
    if (message) child.send(message);
    const died = exited.then(() => assert.fail(`${script} has ended too early.`));
    const [answer] = await Promise.race([once(child, 'message'), died]);
    return answer;
  }
  async function stop() {
    if (child.connected) child.disconnect();
    await exited;
  }
  return { ask, stop };
}

const minus = (after, before) => Object.fromEntries(Object.keys(after).map((key) => [key, after[key] - before[key]]));

/**
 * Gives the server's `cpu` in milliseconds, the `bytes` that it wrote, and what one player was told, over `seconds`.
 * With `balls`, `awake` is how many bodies a spectator then sees moving.
 */
export async function run(side, scene) {
  const data = mkdtempSync(join(tmpdir(), 'gable-bench-'));
  const server = start(`${side}-server.js`, data);
  const players = start('players.js');
  const read = async () => ({ ...(await server.ask('read')), ...(await players.ask({ task: 'tally' })) });
  try {
    const [address] = await Promise.all([server.ask(), players.ask()]);
    await players.ask({ task: 'walk', side, address, scene });
    await wait(scene.warming ?? WARMING_MS);
    const before = await read();
    await wait(MEASURED_MS);
    const measured = minus(await read(), before);
    if (!scene.balls) return measured;
    const { moves, snapshots } = await players.ask({ task: 'spectate', address });
    return { ...measured, awake: moves / snapshots - scene.count };
  } finally {
    await players.stop();
    await server.stop();
    rmSync(data, { recursive: true, force: true });
  }
}
