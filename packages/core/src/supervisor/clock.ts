import { TICK_RATE } from '../math.ts';

/** The most ticks that may be owed. Beyond it time is dropped, so a slow worker never causes a fast-forward. */
export const MOST_TICKS_DUE = 8;
/** A frame that took longer, in seconds, was a hidden tab or a debugger, and counts as one tick. */
const LONGEST_FRAME = 1;
/** Seconds over which the worst lag is remembered. */
const LAG_WINDOW = 0.5;

/**
 * Turns frames of any length into whole ticks, and says which moment to draw. All times are in ticks.
 *
 * The picture runs a little behind the ticks that are due, by as much as replies have lately lagged. It then always
 * has a snapshot on either side, and advances by exactly each frame's length, at any frame rate.
 */
export class Clock {
  paused = false;
  /** How many are keeping it still, besides a pause. */
  holds = 0;
  /** While a server keeps the time, the share of real time at which this clock runs, whatever is paused or held. */
  pace: number | undefined;
  dropped = 0;
  /** Ticks that the worker has finished. */
  done = 0;
  /** The moment to draw; never past `done`. */
  shown = 0;
  #time = 0;
  #sent = 0;
  #delay = 0;
  #worstLag = 0;
  #earlierWorstLag = 0;
  #windowAge = 0;

  get stopped(): boolean {
    if (this.pace !== undefined) return this.pace === 0;
    return this.paused || this.holds > 0;
  }

  /** Returns the seconds that the frame counts for. */
  advance(seconds: number): number {
    if (seconds > LONGEST_FRAME) seconds = 1 / TICK_RATE;
    if (this.stopped) {
      this.shown = this.done;
      return seconds;
    }
    const ticks = seconds * TICK_RATE * (this.pace ?? 1);
    const excess = Math.max(0, Math.floor(this.#time + ticks) - this.#sent - MOST_TICKS_DUE);
    this.dropped += excess;
    this.#time += ticks - excess;

    const lag = this.#time - this.done;
    this.#windowAge += seconds;
    if (this.#windowAge > LAG_WINDOW) {
      this.#earlierWorstLag = this.#worstLag;
      this.#worstLag = 0;
      this.#windowAge = 0;
    }
    this.#worstLag = Math.max(this.#worstLag, lag);
    // After a stall, give up the extra delay gently. The margin keeps ordinary jitter from moving it at all.
    const spare = this.#delay - Math.max(this.#worstLag, this.#earlierWorstLag) - 0.5;
    this.#delay = Math.max(lag, this.#delay - Math.max(0, spare) * Math.min(1, ticks * 0.04));
    this.shown = Math.max(this.shown, this.#time - this.#delay);
    return seconds;
  }

  /** The ticks that are due now. The time of those beyond `most` is given up. */
  take(most = Infinity): number {
    const due = this.stopped ? 0 : Math.max(0, Math.floor(this.#time) - this.#sent);
    const taken = Math.min(due, most);
    this.#sent += taken;
    this.#time -= due - taken;
    return taken;
  }

  /** Accounts for ticks that were asked for outright, which are shown without blending. */
  force(ticks: number): void {
    this.#sent += ticks;
    this.#time += ticks;
  }
}
