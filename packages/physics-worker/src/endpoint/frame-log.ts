import type { Lane, TimedFrame } from '@gable/core';
import type { Reply, Timings } from '@gable/core/host';

/** The worker's profile: the timed frames that wait for a reply to carry them. */
export class FrameLog {
  readonly #timings: Timings;
  #frames: TimedFrame[] = [];
  #rowsSent = 0;

  constructor(timings: Timings) {
    this.#timings = timings;
  }

  get size(): number {
    return this.#frames.length;
  }

  /** Gathers the spans since the last frame into one, and returns its place for `extend`. */
  close(lane: Lane, tick: number): number {
    this.#frames.push(this.#timings.close(lane, tick));
    return this.#frames.length - 1;
  }

  /** Adds the spans since the last frame to an earlier one. */
  extend(place: number): void {
    const frame = this.#frames[place]!;
    const more = this.#timings.close(frame.lane, frame.tick);
    this.#frames[place] = { ...frame, duration: frame.duration + more.duration, spans: frame.spans.concat(more.spans) };
  }

  /** A new world starts with none of the last one's counters. */
  clearCounters(): void {
    const { counters } = this.#timings;
    for (const name in counters) delete counters[name];
  }

  take(engineCounters: Readonly<Record<string, number>>): Reply['profile'] {
    const { rows, counters } = this.#timings;
    const profile = {
      frames: this.#frames,
      rows: rows.slice(this.#rowsSent),
      counters: { ...counters, ...engineCounters },
    };
    this.#frames = [];
    this.#rowsSent = rows.length;
    return profile;
  }
}
