import { GableError, type GableMap, messageOf } from '@gable/core';
import type { WorldRecord } from '../authority/record.ts';
import { HeldWorld } from './held-world.ts';
import { RedisConnection, argumentsOf } from './redis-connection.ts';
import { RedisLease } from './redis-lease.ts';
import { ALL_WORLDS, CREATE, OPEN, keysOf } from './redis-scripts.ts';
import { rowsOfWorld } from './rows.ts';
import { NewerStore, type OpenWorld, STORE_VERSION, WorldBusy, WorldExists, type WorldStore, quote } from './store.ts';

/** The options of {@link openRedisStore}. */
export interface RedisStoreOptions {
  /** Milliseconds after which the worlds of a process that has gone silent may be opened by another. It is 5,000 by default. */
  readonly lease?: number;
}

type Opening = [answer: 'missing' | 'newer' | 'busy' | 'opened', value: number];

/** Opens the worlds in a Redis database, which several processes may share. It rejects if Redis cannot be reached. */
export async function openRedisStore(url: string, { lease = 5000 }: RedisStoreOptions = {}): Promise<WorldStore> {
  return new RedisStore(await RedisConnection.open(url), lease);
}

class RedisStore implements WorldStore {
  readonly #connection: RedisConnection;
  readonly #leaseMs: number;
  readonly #held = new Map<string, HeldWorld>();

  constructor(connection: RedisConnection, leaseMs: number) {
    this.#connection = connection;
    this.#leaseMs = leaseMs;
  }

  async create(record: WorldRecord, map: GableMap): Promise<void> {
    const { id } = record;
    if (this.#held.has(id)) throw new WorldExists(id);
    const answer = await this.#connection.run(CREATE, id, [
      id,
      STORE_VERSION,
      ...argumentsOf(rowsOfWorld(record, map)),
    ]);
    if (answer === 'exists') throw new WorldExists(id);
  }

  async has(id: string): Promise<boolean> {
    const { state, rows } = keysOf(id);
    return (await this.#connection.ask((redis) => redis.exists(state, rows))) > 0;
  }

  count(): Promise<number> {
    return this.#connection.ask((redis) => redis.scard(ALL_WORLDS));
  }

  async open(id: string): Promise<OpenWorld | undefined> {
    if (this.#held.has(id)) throw new WorldBusy(id, this.#leaseMs);
    const [answer, value] = await this.#connection.run<Opening>(OPEN, id, [STORE_VERSION, this.#leaseMs]);
    if (answer === 'missing') return undefined;
    if (answer === 'busy') throw new WorldBusy(id, value);
    if (answer === 'newer') throw this.#refusal(id, new NewerStore(value));
    return this.#hold(id, value);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#held.values()].map((world) => world.lose()));
    this.#connection.close();
  }

  async #hold(id: string, fence: number): Promise<HeldWorld> {
    let world: HeldWorld | undefined;
    const lease = new RedisLease(this.#connection, {
      id,
      fence,
      milliseconds: this.#leaseMs,
      lost: () => void world?.lose(),
      released: () => {
        if (this.#held.get(id) === world) this.#held.delete(id);
      },
    });
    try {
      world = new HeldWorld(await this.#connection.rowsOf(id), lease);
    } catch (error) {
      await lease.release();
      throw this.#refusal(id, error);
    }
    this.#held.set(id, world);
    return world;
  }

  #refusal(id: string, error: unknown): GableError {
    const place = `the world ${quote(id)} in ${this.#connection.title}`;
    return new GableError(`Cannot open ${place}. ${messageOf(error)} It is left as it is.`, { cause: error });
  }
}
