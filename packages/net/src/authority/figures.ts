import { TICK_RATE } from '@gable/core';
import type { Supervisor } from '@gable/core/host';
import type { ServerProfile, ServerProfileRow } from '../api.ts';
import type { Now } from './allowance.ts';

const WINDOW = 5 * TICK_RATE;
/** A window that has only just begun says too little, so the last whole one is given in its place. */
const SHORTEST_WINDOW = TICK_RATE;

/** Adds up a world's times and bytes, a few seconds at a time. */
export class Figures {
  readonly #profile: Supervisor['profile'];
  readonly #takeBytesOut: () => ReadonlyMap<string, number>;
  readonly #now: Now;
  readonly #bytesIn = new Map<string, number>();
  readonly #bytesOut = new Map<string, number>();
  #since: number;
  #ticks = 0;
  #last: ServerProfile | undefined;

  constructor(profile: Supervisor['profile'], takeBytesOut: () => ReadonlyMap<string, number>, now: Now) {
    this.#profile = profile;
    this.#takeBytesOut = takeBytesOut;
    this.#now = now;
    this.#since = now();
  }

  noteIn(plugin: string, bytes: number): void {
    add(this.#bytesIn, plugin, bytes);
  }

  noteOut(plugin: string, bytes: number): void {
    add(this.#bytesOut, plugin, bytes);
  }

  noteTicks(ticks: number): void {
    this.#ticks += ticks;
    if (this.#now() - this.#since < WINDOW) return;
    this.#last = this.#measure();
    this.#reset();
  }

  /** The world has lain idle, and that time is not to count. */
  restart(): void {
    this.#last = undefined;
    this.#reset();
  }

  read(): ServerProfile {
    const isYoung = this.#now() - this.#since < SHORTEST_WINDOW;
    return isYoung && this.#last ? this.#last : this.#measure();
  }

  #reset(): void {
    this.#profile.reset();
    this.#takeBytesOut();
    this.#bytesIn.clear();
    this.#bytesOut.clear();
    this.#since = this.#now();
    this.#ticks = 0;
  }

  #measure(): ServerProfile {
    for (const [plugin, bytes] of this.#takeBytesOut()) this.noteOut(plugin, bytes);
    const seconds = Math.max(1, this.#now() - this.#since) / TICK_RATE;
    const { worker, totals } = this.#profile.report();
    const times = new Map(worker.map(({ plugin, parts }) => [plugin, sum(Object.values(parts))]));
    const ids = new Set([...times.keys(), ...this.#bytesIn.keys(), ...this.#bytesOut.keys()]);
    const rowOf = (id: string): ServerProfileRow => ({
      id,
      milliseconds: times.get(id) ?? 0,
      bytesOut: Math.round((this.#bytesOut.get(id) ?? 0) / seconds),
      bytesIn: Math.round((this.#bytesIn.get(id) ?? 0) / seconds),
    });
    return {
      tickRate: Math.min(TICK_RATE, this.#ticks / seconds),
      tick: { p50: totals.worker.p50, p99: totals.worker.p99 },
      plugins: [...ids].map(rowOf).sort((a, b) => b.milliseconds - a.milliseconds),
    };
  }
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

function add(totals: Map<string, number>, key: string, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}
