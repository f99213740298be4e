import { MemoryStore, type Options, ipKeyGenerator } from 'express-rate-limit';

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
