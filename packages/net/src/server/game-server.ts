import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { GableError, type GableMap } from '@gable/core';
import type { SupervisorOptions } from '@gable/core/host';
import express from 'express';
import type { ServerConfig } from '../server-config.ts';
import { openFolderStore } from '../store/folder-store.ts';
import { openRedisStore } from '../store/redis-store.ts';
import type { WorldStore } from '../store/store.ts';
import { MAIN_WORLD } from '../protocol.ts';
import { DEFAULT_SERVER_LIMITS } from './config.ts';
import { Door } from './door.ts';
import { type Log, logToStderr } from './log.ts';
import { Matchmaking } from './matchmaking.ts';
import { routes } from './routes.ts';
import { hasSeat, newTransport } from './transport.ts';
import { within } from './within.ts';
import { Worlds } from './worlds.ts';

export interface GameServerOptions extends ServerConfig {
  readonly game: SupervisorOptions;
  /** Gives the map that a new world begins with. */
  readonly firstMap: () => Promise<GableMap>;
  /** The folder of the worlds. It is not used with `redis`. */
  readonly data: string;
  /** The address of a Redis that holds the worlds and the matchmaking. */
  readonly redis?: string | undefined;
  /** The address at which players reach this process and no other. */
  readonly publicAddress?: string | undefined;
  readonly hostKey?: string | undefined;
  /** How many proxies stand before the server, whose `X-Forwarded-For` is believed. It is 0 by default. */
  readonly trustProxy?: number | undefined;
  /** Milliseconds to add to each round trip. */
  readonly lag?: number | undefined;
  /** Whether to let in a client whose build is not the game's. */
  readonly toleratesBuild?: ((id: string) => boolean) | undefined;
  /** By default it writes to standard error. */
  readonly log?: Log | undefined;
}

const LAST_SAVE_MS = 20_000;
const HEALTH_MS = 2000;

/** A game's worlds, for an HTTP server that someone else owns. A process can have one at a time. */
export class GameServer {
  /** Answers the server's own requests, and passes on all others. */
  readonly handle: (request: IncomingMessage, response: ServerResponse, next: () => void) => void;
  readonly #store: WorldStore;
  readonly #matchmaking: Matchmaking;
  readonly #door: Door;
  readonly #worlds: Worlds;
  readonly #transport = newTransport();
  #closing: Promise<void> | undefined;

  static async open(options: GameServerOptions): Promise<GameServer> {
    const { redis, data, publicAddress, log = logToStderr } = options;
    const store = await (redis === undefined ? openFolderStore(data) : openRedisStore(redis));
    try {
      return new GameServer(options, store, await Matchmaking.open(redis, publicAddress, log));
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  private constructor(options: GameServerOptions, store: WorldStore, matchmaking: Matchmaking) {
    const {
      game,
      firstMap,
      hostKey,
      authenticate,
      toleratesBuild,
      trustProxy = 0,
      lag = 0,
      log = logToStderr,
    } = options;
    const limits = { ...DEFAULT_SERVER_LIMITS, ...options.limits };
    const setting = { lag, log, uploads: { free: limits.uploads } };
    const worlds = new Worlds({ game, firstMap, store, matchmaking, limits, setting });
    const acceptsBuild = (id: string) => id === worlds.build || Boolean(toleratesBuild?.(id));
    const door = new Door({ hostKey, authenticate, limits, acceptsBuild, log });
    const app = express().disable('x-powered-by').disable('etag').set('trust proxy', trustProxy);
    app.use(routes({ door, worlds, checkHealth: () => this.#checkHealth(), log }));
    this.handle = app as GameServer['handle'];
    this.#store = store;
    this.#matchmaking = matchmaking;
    this.#door = door;
    this.#worlds = worlds;
  }

  /** Takes the sockets of players who have a seat, and leaves all others alone. `url` is where the HTTP server listens. */
  attach(http: Server, url?: string): void {
    this.#matchmaking.listeningAt = url;
    this.#transport.attachToServer(http, { filter: hasSeat });
  }

  /** Has the worlds go on with other code. Their players are dropped, and come back by themselves. */
  replaceGame(game: SupervisorOptions): Promise<void> {
    return this.#worlds.replaceGame(game);
  }

  /** Puts the players out and saves every world. It rejects if one could not be saved. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    const unsaved = () => new GableError('Not every world could be saved. The log says why.');
    try {
      await within(LAST_SAVE_MS, this.#worlds.close(), unsaved);
    } finally {
      await this.#store.close();
      await this.#matchmaking.close();
      this.#transport.shutdown();
      this.#door.close();
    }
  }

  async #checkHealth(): Promise<void> {
    if (this.#closing) throw new Error('The server is shutting down.');
    await within(HEALTH_MS, this.#store.has(MAIN_WORLD), () => new Error('The store does not answer.'));
  }
}
