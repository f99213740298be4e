import { type Frame, TICK, clamp } from '@gable/core';
import { LONGEST_LIFE } from './effect.ts';

/** The most seconds by which the clock may run ahead of the simulation, or behind it. */
const SLACK = 0.1;
/** The share of that gap that it closes in a second. */
const CATCHING_UP = 2;

/** The particles' time. It runs smoothly from frame to frame, but only as far as the simulation does. */
export class ParticleClock {
  /** In seconds. It starts late enough that no birth is dated before 0. */
  time = LONGEST_LIFE;
  /** The time that the ticks so far add up to. */
  #due = LONGEST_LIFE;
  #tick: number | undefined;

  /** The next frame's tick has nothing to do with the last one's. */
  jump(): void {
    this.#tick = undefined;
  }

  advance({ dt, tick }: Frame, stopped: boolean): void {
    const ticked = Math.max(0, tick - (this.#tick ?? tick)) * TICK;
    this.#tick = tick;
    if (stopped) {
      this.time += ticked;
      this.#due = this.time;
      return;
    }
    this.#due += ticked;
    const ahead = this.time + dt - this.#due;
    const eased = ahead * Math.max(0, 1 - CATCHING_UP * dt);
    this.time = Math.max(this.time, this.#due + clamp(eased, -SLACK, SLACK));
  }
}
