import { MemoryStore, type Options, ipKeyGenerator } from 'express-rate-limit';

const LOOPBACK = /^(::1$|(::ffff:)?127\.)/;

/** What the limits on places count an address as. Bots, and all players behind a proxy that is not trusted, have none. */
export const networkOf = (address: string): string | undefined =>
  LOOPBACK.test(address) ? undefined : ipKeyGenerator(address);

/** Counts how often each address has done something. The addresses of one IPv6 network count as one. */
export class Rate {
  readonly #counts = new MemoryStore();
  readonly #most: number;

  constructor(most: number, windowMs: number) {
    this.#most = most;
    this.#counts.init({ windowMs } as Options);
  }

  /** Counts one more, and resolves to whether that is still within the limit. */
  async take(address: string): Promise<boolean> {
    const { totalHits } = await this.#counts.increment(ipKeyGenerator(address));
    return totalHits <= this.#most;
  }

  giveBack(address: string): Promise<void> {
    return this.#counts.decrement(ipKeyGenerator(address));
  }

  close(): void {
    this.#counts.shutdown();
  }
}
