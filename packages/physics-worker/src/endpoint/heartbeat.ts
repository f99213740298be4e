import type { Row } from '@gable/core';
import type { Signal, Timings } from '@gable/core/host';

/** Milliseconds between the signs of life that long work sends. */
const INTERVAL = 200;

/** Tells the watchdog that work is getting on. Only the engine's own loops do so, so a plugin that loops for ever falls silent. */
export class Heartbeat {
  readonly #timings: Timings;
  readonly #signal: (signal: Signal) => void;
  #lastBeat = 0;
  #announcing = false;

  constructor(timings: Timings, signal: (signal: Signal) => void) {
    this.#timings = timings;
    this.#signal = signal;
    timings.onEnter = (row, depth, now) => {
      if (this.#announcing) this.#announce(row);
      else if (depth === 0) this.#beatAt(now);
    };
  }

  /** Call it as often as is handy. It sends nothing until the interval has passed. */
  readonly beat = (): void => this.#beatAt(this.#timings.now());

  /** A batch has come. With `announcing`, each callback's owner is named before it runs, so that a hang can be blamed. */
  beginBatch(announcing: boolean): void {
    if (this.#announcing && !announcing) this.#announce(undefined);
    this.#lastBeat = this.#timings.now();
    this.#announcing = announcing;
    this.#timings.onLeave = announcing ? this.#announce : undefined;
  }

  readonly #announce = (row: Row | undefined): void => this.#signal({ gable: 'running', row });

  #beatAt(now: number): void {
    if (now - this.#lastBeat < INTERVAL) return;
    this.#lastBeat = now;
    this.#signal({ gable: 'alive' });
  }
}
