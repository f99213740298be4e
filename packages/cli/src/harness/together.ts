import type { Contract, Fault, GableMap, PlayerId } from '@gable/core';
/** @ts-ignore A project that plays alone lacks this package, and its type check must still pass. */
import type { Network, Role } from '@gable/net';
import type { WorkerContext } from '@gable/physics-worker';
import type { Selection } from '../config/plan.ts';
import type { GableConfig } from '../config/types.ts';
import type { HeadlessOptions } from '../node/host.ts';
import type { TestGame } from './test-game.ts';

/** A config, and how to start it as a server in a test. */
export interface ServerOptions extends GableConfig, Selection, Pick<HeadlessOptions, 'files'> {
  /**
   * Starts as `gable serve` does: in the config's `map` if it names one, and each player enters as on a page. The map is
   * read from `public` in the current folder, or from `files`. False by default.
   */
  readonly play?: boolean;
  /** The world to start in, such as one that an earlier server's `map` gave. */
  readonly world?: GableMap;
  /** Wraps each of the server's workers as it is started, to watch or disturb the exchange. */
  readonly wrapWorker?: HeadlessOptions['wrapWorker'];
}

/** Who joins a test's server, and over what connection. */
export interface PlayerOptions {
  /** It is `Player 1`, `Player 2` and so on by default. */
  readonly name?: string;
  /** It is `guest` by default. The first host has the id `HOST`. */
  readonly role?: Role;
  /** Who they are. One who comes with an earlier player's token is that player again. By default they are new. */
  readonly token?: string;
  /** Ticks that a round trip takes. 9 is 150 ms. It is 0 by default. */
  readonly lag?: number;
  /** Each packet takes up to this many ticks longer, by a seeded sequence. It is 0 by default. */
  readonly jitter?: number;
  /** Wraps each of this player's workers as it is started. */
  readonly wrapWorker?: HeadlessOptions['wrapWorker'];
}

/** A player of a test's server. Its `tick` moves the server and every player, and `run` lets time pass while it waits for the server. */
export interface TestPlayer extends TestGame {
  /** This player's id in the world. */
  readonly id: PlayerId;
  /** What makes this player again, in a later `join`. */
  readonly token: string;
  /** The page's connection. Its calls let time pass until they are answered. */
  readonly network: Network;
  /** Cuts the connection, with all that is on its way. The player reconnects after 6 ticks, or once `ticks` have passed. */
  drop(ticks?: number): void;
  /** Holds back all that the player sends in the next `ticks`, as a busy line does. It then arrives at once. */
  stall(ticks: number): void;
  /** Leaves the world, and ends this player's game. */
  leave(): Promise<void>;
}

/** A world on a server, as `startServer` returns it. */
export interface TestServer {
  /** Starts a player with a worker of their own, and resolves once they have the world. */
  join(options?: PlayerOptions): Promise<TestPlayer>;
  /** Runs that many ticks on the server and for every player. */
  tick(count: number): Promise<void>;
  /** Lets time pass until a promise that waits for the server has settled, such as that of a port's request. */
  until<T>(promise: Promise<T>): Promise<T>;
  /** Lets time pass until the server has all that the players have sent, and they have its effects. That is half a second and a round trip at least. */
  settle(): Promise<void>;
  /** Like a game's `inWorker`, in the server's worker. */
  inWorker<C extends Contract, const Args extends readonly unknown[], Result>(
    plugin: C | C['id'],
    work: (ctx: WorkerContext<C>, ...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>>;
  /** The whole world as the server would store it. */
  map(): Promise<GableMap>;
  /** The errors for which plugins have been stopped on the server, oldest first. */
  readonly faults: readonly Fault[];
  /** What the server would have printed. */
  readonly log: readonly string[];
  /** Ends the server and its players. */
  dispose(): Promise<void>;
}
