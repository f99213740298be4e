import { TICK_RATE } from '@gable/core';
import { TICKS_A_PACKET } from '../protocol.ts';

/** The most ticks that are made up for at once. Time beyond them is given up, so a slow world never fast-forwards. */
const MOST_TICKS_DUE = 4 * TICKS_A_PACKET;
const TICK_MS = 1000 / TICK_RATE;

/** The server's clock for one world. It is stepped by hand until `run`, and follows real time from then on. */
export class Metronome {
  /** Ticks since the world was opened, whether the world ran them or not. */
  readonly now = (): number => {
    return this.#origin === undefined ? this.#counted : Math.floor((performance.now() - this.#origin) / TICK_MS);
  };
  /** The ticks that have been handed out or given up. */
  #counted = 0;
  /** The moment of tick 0, once time is real. */
  #origin: number | undefined;
  #beat: ((ticks: number) => Promise<void>) | undefined;
  #isWanted: () => boolean = () => false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isBeating = false;

  get isReal(): boolean {
    return this.#origin !== undefined;
  }

  step(ticks: number): void {
    this.#counted += ticks;
  }

  /** Calls `beat` for each packet's worth of ticks, never twice at once, for as long as it is wanted. It must not reject. */
  run(beat: (ticks: number) => Promise<void>, isWanted: () => boolean): void {
    if (this.isReal) return;
    this.#origin = performance.now() - this.#counted * TICK_MS;
    this.#beat = beat;
    this.#isWanted = isWanted;
    this.wake();
  }

  /** It may be wanted again. */
  wake(): void {
    if (!this.isReal || this.#isBeating) return;
    this.#isBeating = true;
    this.#counted = this.now();
    this.#schedule();
  }

  stop(): void {
    this.#isWanted = () => false;
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    this.#isBeating = this.#isWanted();
    if (!this.#isBeating) return;
    const next = this.#origin! + (this.#counted + TICKS_A_PACKET) * TICK_MS;
    this.#timer = setTimeout(() => void this.#strike(), Math.ceil(next - performance.now()));
  }

  async #strike(): Promise<void> {
    // A timer may be a little early. The ticks are whole packets, so that each snapshot covers as many as the last.
    const packets = Math.max(1, Math.floor((this.now() - this.#counted) / TICKS_A_PACKET));
    this.#counted += packets * TICKS_A_PACKET;
    await this.#beat!(Math.min(packets * TICKS_A_PACKET, MOST_TICKS_DUE));
    this.#schedule();
  }
}
