import { TICK_RATE } from '@gable/core';

/** How much of something may be used in each second, and how much may be saved up. */
export interface Rate {
  readonly perSecond: number;
  readonly burst: number;
}

/** Gives the server's time, in ticks. It goes on while the world stands still. */
export type Now = () => number;

/** A token bucket on the server's clock. It begins full. */
export class Allowance {
  readonly #now: Now;
  #used = 0;
  #since: number;

  constructor(now: Now) {
    this.#now = now;
    this.#since = now();
  }

  /** Uses that much if it is there, and says whether it was. The rate is given each time, since a role can change it. */
  take({ perSecond, burst }: Rate, amount = 1): boolean {
    const now = this.#now();
    const earned = ((now - this.#since) * perSecond) / TICK_RATE;
    this.#since = now;
    this.#used = Math.min(burst, Math.max(0, this.#used - earned));
    if (this.#used + amount > burst) return false;
    this.#used += amount;
    return true;
  }
}

/** One player's allowances, by name. */
export class Allowances {
  /** These three are used for every packet, and so are not looked up by name. */
  readonly packets: Allowance;
  readonly bytes: Allowance;
  readonly messages: Allowance;
  readonly #now: Now;
  readonly #byName = new Map<string, Allowance>();

  constructor(now: Now) {
    this.#now = now;
    this.packets = new Allowance(now);
    this.bytes = new Allowance(now);
    this.messages = new Allowance(now);
  }

  take(name: string, rate: Rate, amount = 1): boolean {
    let allowance = this.#byName.get(name);
    if (!allowance) {
      allowance = new Allowance(this.#now);
      this.#byName.set(name, allowance);
    }
    return allowance.take(rate, amount);
  }
}
