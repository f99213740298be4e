import { GableError, messageOf } from '@gable/core';
import type { RowWriter } from './held-world.ts';
import { type RedisConnection, argumentsOf } from './redis-connection.ts';
import { RELEASE, RENEW, WRITE } from './redis-scripts.ts';
import type { RowChanges, Rows } from './rows.ts';
import { STORE_VERSION, WorldLost, quote } from './store.ts';

/** A lease is renewed this many times within its length, so that a few late renewals do no harm. */
const RENEWALS = 5;

export interface LeaseTerms {
  readonly id: string;
  readonly fence: number;
  readonly milliseconds: number;
  /** Another process has opened the world. */
  lost(): void;
  released(): void;
}

/** One process's hold on one world in Redis, through which it writes. */
export class RedisLease implements RowWriter {
  readonly #connection: RedisConnection;
  readonly #terms: LeaseTerms;
  readonly #timer: NodeJS.Timeout;
  #serial = 0;
  #confirmed = 0;

  constructor(connection: RedisConnection, terms: LeaseTerms) {
    this.#connection = connection;
    this.#terms = terms;
    this.#timer = setInterval(() => void this.#renew(), terms.milliseconds / RENEWALS).unref();
  }

  async write(changed: RowChanges, all: Rows): Promise<void> {
    let answer = await this.#send(changed, this.#confirmed);
    if (answer === 'behind') answer = await this.#send(all, 'whole');
    if (answer === 'lost') {
      this.#terms.lost();
      throw new WorldLost(this.#terms.id);
    }
    this.#confirmed = this.#serial;
  }

  async release(): Promise<void> {
    clearInterval(this.#timer);
    await this.#tell(RELEASE);
    this.#terms.released();
  }

  async #send(rows: RowChanges, confirmed: number | 'whole'): Promise<string> {
    const { id, fence, milliseconds } = this.#terms;
    this.#serial++;
    const values = [fence, milliseconds, id, STORE_VERSION, this.#serial, confirmed, ...argumentsOf(rows)];
    try {
      return await this.#connection.run(WRITE, id, values);
    } catch (error) {
      throw new GableError(`Cannot save the world ${quote(id)}. ${messageOf(error)}`, { cause: error });
    }
  }

  async #renew(): Promise<void> {
    if ((await this.#tell(RENEW)) === 'lost') this.#terms.lost();
  }

  /** If Redis is out of reach, the lease runs out by itself, and it is the writes that report the outage. */
  #tell(script: string): Promise<unknown> {
    const { id, fence, milliseconds } = this.#terms;
    return this.#connection.run(script, id, [fence, milliseconds]).catch(() => undefined);
  }
}
