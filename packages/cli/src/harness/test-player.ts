import { createHash } from 'node:crypto';
import type { Network, net } from '@gable/net';
import type { OnlineGame } from '@gable/net/client';
import type { HostedWorld } from '@gable/net/host';
import { type HeadlessOptions, startHeadless } from '../node/host.ts';
import { Cable } from './cable.ts';
import { WorkerCalls } from './calls.ts';
import type { HarnessCalls } from './launcher.ts';
import type { Stepper } from './stepper.ts';
import { LAUNCHER, testGameOf } from './test-game.ts';
import type { PlayerOptions, TestPlayer } from './together.ts';

/** What the players of one server share. */
export interface Venue {
  readonly folder: string;
  readonly world: HostedWorld;
  readonly stepper: Stepper;
  readonly headless: Pick<HeadlessOptions, 'files' | 'play' | 'launcher'>;
}

/** `number` counts the players who have joined, from 1. */
export async function joinAsPlayer(venue: Venue, number: number, options: PlayerOptions): Promise<TestPlayer> {
  const { folder, world, stepper } = venue;
  const { name = `Player ${number}`, role = 'guest', token = `the token of player ${number}` } = options;
  const { lag = 0, jitter = 0, wrapWorker = (worker) => worker } = options;
  const identity = createHash('sha256').update(token).digest('hex');
  const visitor = { identity, name, hasKey: role === 'host', ...(role === 'editor' && { role }) };
  const cable = new Cable(world, visitor, stepper, { lag, jitter, seed: number });
  const log: string[] = [];
  const calls = new WorkerCalls<HarnessCalls>();
  const headless: HeadlessOptions = {
    launcher: LAUNCHER,
    ...venue.headless,
    log: (text) => log.push(text),
    wrapWorker: (worker) => wrapWorker(calls.watch(worker)),
  };
  const game = (await startHeadless(folder, headless, { dialler: () => cable.dial, time: stepper })) as OnlineGame;
  const { client } = game;
  const until = <T>(promise: Promise<T>) => stepper.until(promise, [client]);
  const network = withTime(game.use<typeof net>('net').service, until);

  function dispose(): void {
    stepper.clients.delete(client);
    game.dispose();
  }
  stepper.clients.add(client);
  try {
    await network.join();
    // What the main halves send to a new world, such as the wish to enter it, is then done too.
    await until(client.orders.settle());
  } catch (error) {
    dispose();
    throw error;
  }

  const timed = { ...game, run: (line: string) => until(game.run(line)) };
  return {
    ...testGameOf(timed, calls, log, () => client.page.supervisor.pacer.settle()),
    get id() {
      return client.stage.me;
    },
    token,
    network,
    dispose,
    drop: (ticks = 0) => cable.drop(ticks),
    stall: (ticks) => cable.stall(ticks),
    async leave() {
      await until(client.orders.settle());
      dispose();
      await stepper.ticks(lag + jitter + 1);
    },
  };
}

function withTime(network: Network, until: (promise: Promise<unknown>) => Promise<unknown>): Network {
  return new Proxy(network, {
    get(target, name: keyof Network) {
      const member: unknown = target[name];
      if (typeof member !== 'function') return member;
      return (...args: unknown[]) => {
        const result: unknown = member(...args);
        return result instanceof Promise ? until(result) : result;
      };
    },
  });
}
