import { clamp } from '@gable/core';

/** Ticks by which others are shown behind the snapshots that come latest. That is two snapshots, or 100 ms. */
const DELAY = 6;
/** A late snapshot lengthens the delay for this many more. */
const REMEMBERED = 40;
/** The share of its error that the time makes up in a tick, and the most that it loses and gains by that. */
const EASING = 0.05;
const MOST_LOST = 0.1;
const MOST_GAINED = 0.5;
/** Ticks. If the time is further behind the newest snapshot than this, it jumps. */
const FURTHEST_BEHIND = 60;

/** The server's time at which other things are shown. It runs evenly, however unevenly the snapshots come. */
export class Playback {
  /** In the server's ticks. It has a fraction. */
  time = 0;
  #newest = 0;
  #ownTicks = 0;
  /** For the latest snapshots: the count of own ticks at which each came, less its tick. */
  #arrivals: number[] = [];

  arrived(tick: number): void {
    this.#newest = tick;
    if (this.#arrivals.length === 0 || tick - this.time > FURTHEST_BEHIND) {
      this.time = tick - DELAY;
      this.#arrivals = [];
    }
    this.#arrivals.push(this.#ownTicks - tick);
    if (this.#arrivals.length > REMEMBERED) this.#arrivals.shift();
  }

  tick(): void {
    this.#ownTicks++;
    const wanted = this.#ownTicks - Math.max(...this.#arrivals) - DELAY;
    const next = this.time + 1;
    this.time = Math.min(next + clamp((wanted - next) * EASING, -MOST_LOST, MOST_GAINED), this.#newest);
  }

  /** For when no ticks are run: goes to the newest snapshot, and starts afresh with the next. */
  catchUp(): void {
    this.time = this.#newest;
    this.#arrivals = [this.#ownTicks - this.#newest];
  }
}
