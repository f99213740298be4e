import { join } from 'node:path';
import { type Fault, type GableMap, TICK_RATE, emptyMap, readMap } from '@gable/core';
import type { WorkerLike } from '@gable/core/host';
import type { Plan } from '../config/plan.ts';
import { diskFiles } from '../node/files.ts';
import { startWorker } from '../node/host.ts';
import { serverGameOf } from '../node/server-game.ts';
import { bundleForTest } from './bundle.ts';
import { WorkerCalls } from './calls.ts';
import type { HarnessCalls } from './launcher.ts';
import { Stepper } from './stepper.ts';
import { LAUNCHER, callInWorker } from './test-game.ts';
import { joinAsPlayer } from './test-player.ts';
import type { ServerOptions, TestPlayer, TestServer } from './together.ts';

/** Ticks in which what has stopped moving is sent exactly, and the players' pictures catch up with it. */
const COMING_TO_REST = TICK_RATE / 2;

/**
 * Starts a world as a server runs it, which any number of players can join. The server and each player have a real
 * worker thread, and real packets pass between them in memory. Time passes only when the test lets it. It needs the
 * package `@gable/net`, which `gable add online` installs.
 *
 * @example
 * ```ts
 * const server = await startServer({ ...config, play: true });
 * onTestFinished(server.dispose);
 * const ada = await server.join({ name: 'Ada', role: 'host' });
 * const bob = await server.join({ name: 'Bob', lag: 9 });
 * await ada.run('fill 0 5 0 0 5 0 stone');
 * await server.settle();
 * expect(await bob.context.voxels.get([0, 5, 0])).not.toBe(0);
 * ```
 */
export async function startServer(options: ServerOptions): Promise<TestServer> {
  const {
    files,
    wrapWorker = (worker: WorkerLike) => worker,
    build,
    without,
    play = false,
    world: given,
    ...config
  } = options;
  const [{ net }, { HostedWorld, MAIN_WORLD, newRecord }] = await Promise.all([
    import('@gable/net'),
    import('@gable/net/host'),
  ]);
  const hasNet = config.plugins.some((entry) => ('contract' in entry ? entry.contract : entry).id === net.id);
  const plugins = hasNet ? config.plugins : [net, ...config.plugins];
  const { plan, folder } = await bundleForTest({ ...config, plugins }, { build, without });

  const log: string[] = [];
  const faults: Fault[] = [];
  const calls = new WorkerCalls<HarnessCalls>();
  const connect = () => wrapWorker(calls.watch(startWorker(join(folder, 'worker.mjs'), LAUNCHER)));
  const world = await HostedWorld.open({
    game: { ...(await serverGameOf(folder)), connect },
    map: given ?? (play ? await firstMap(plan, files) : emptyMap()),
    record: newRecord({ id: MAIN_WORLD, owner: null }),
    log: (text) => log.push(text),
    failed: (fault) => faults.push(fault),
  });
  const stepper = new Stepper(() => world.step(1));
  const venue = { folder, world, stepper, headless: { play, ...(files && { files }) } };
  const players: TestPlayer[] = [];
  let joins = 0;
  let slowest = 0;

  return {
    log,
    faults,
    async join(player = {}) {
      joins++;
      slowest = Math.max(slowest, (player.lag ?? 0) + 2 * (player.jitter ?? 0));
      const joined = await joinAsPlayer(venue, joins, player);
      players.push(joined);
      return joined;
    },
    tick: (count) => stepper.ticks(count),
    until: (promise) => stepper.until(promise),
    async settle() {
      await stepper.until(Promise.all([...stepper.clients].map(({ orders }) => orders.settle())));
      await stepper.ticks(slowest + COMING_TO_REST);
    },
    async inWorker(plugin, work, ...args) {
      await world.gather();
      try {
        return await callInWorker(calls, plugin, work, args);
      } finally {
        await world.gather();
      }
    },
    async map() {
      await world.gather();
      return world.supervisor.worlds.checkpoint.snapshot(true);
    },
    async dispose() {
      for (const player of players) player.dispose();
      await world.close({ code: 'failed', text: 'The server has stopped.' });
    },
  };
}

async function firstMap({ game }: Plan, files = diskFiles): Promise<GableMap> {
  return game.map === undefined ? emptyMap() : readMap(await files.read(game.map));
}
