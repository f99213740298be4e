import { GableError, messageOf } from '@gable/core';
import { Redis } from 'ioredis';
import { keysOf } from './redis-scripts.ts';
import type { RowChanges } from './rows.ts';

export type Argument = string | number | Buffer;

/** A connection on which no answer has come for this long is given up, and made again. */
const SILENCE_MS = 15_000;
const RECONNECT_MS = 250;

/** Rows as a script takes them. */
export const argumentsOf = (rows: RowChanges): Argument[] =>
  [...rows].flatMap(([key, row]) => [key, row ? Buffer.from(row.buffer, row.byteOffset, row.length) : '']);

/** A connection that comes back by itself. While it is down, each call fails at once and none is queued. */
export class RedisConnection {
  /** How messages name it, without the password. */
  readonly title: string;
  readonly #redis: Redis;
  #lastError: unknown;

  static async open(url: string): Promise<RedisConnection> {
    const address = URL.canParse(url) ? new URL(url) : undefined;
    if (address?.protocol !== 'redis:' && address?.protocol !== 'rediss:')
      throw new GableError('The address of Redis must look like redis://localhost:6379, or begin with rediss://.');
    const connection = new RedisConnection(url, `Redis at ${address.host}`);
    await connection.#connect();
    return connection;
  }

  private constructor(url: string, title: string) {
    this.title = title;
    this.#redis = new Redis(url, {
      lazyConnect: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      socketTimeout: SILENCE_MS,
      retryStrategy: () => RECONNECT_MS,
    });
    this.#redis.on('error', (error) => {
      this.#lastError = error;
    });
  }

  /** Runs one of the store's scripts on a world. */
  run<T>(script: string, id: string, values: readonly Argument[]): Promise<T> {
    const { rows, state, lease, all } = keysOf(id);
    return this.ask((redis) => redis.call('EVAL', [script, 4, rows, state, lease, all, ...values]) as Promise<T>);
  }

  async rowsOf(id: string): Promise<Map<string, Uint8Array>> {
    const rows = await this.ask((redis) => redis.hgetallBuffer(keysOf(id).rows));
    return new Map(Object.entries(rows).map(([key, row]) => [key, new Uint8Array(row)]));
  }

  async ask<T>(call: (redis: Redis) => Promise<T>): Promise<T> {
    try {
      return await call(this.#redis);
    } catch (error) {
      const isRefusal = (error as Error).name === 'ReplyError';
      const text = isRefusal ? `has refused: ${messageOf(error)}` : 'does not answer.';
      throw new GableError(`${this.title} ${text}`, { cause: error });
    }
  }

  close(): void {
    this.#redis.disconnect();
  }

  async #connect(): Promise<void> {
    try {
      await this.#redis.connect();
      // ioredis goes on with the first database if it cannot have the one that was named.
      if (this.#lastError) throw this.#lastError;
    } catch (error) {
      this.close();
      throw new GableError(`Cannot reach ${this.title} (${messageOf(this.#lastError ?? error)}).`);
    }
  }
}
