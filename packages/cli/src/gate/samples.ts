/** Keeps what the gate needs of a play's frames. It runs in Node and on the page, so all that it gives is JSON. */
import { type Lane, type ProfiledFrame, SPAN } from '@gable/core';

/** One plugin's time on one lane. */
export interface Series {
  readonly plugin: string;
  /** Milliseconds in each of the lane's frames. */
  readonly times: readonly number[];
  /** Milliseconds in all frames together, by phase, job or port. */
  readonly parts: readonly (readonly [label: string, ms: number])[];
}

export interface LaneTimes {
  readonly frames: number;
  readonly series: readonly Series[];
}

export type Times = Readonly<Record<Lane, LaneTimes>>;

export const LANES: readonly Lane[] = ['worker', 'jobs', 'main'];

export class Samples {
  readonly #ticks: ProfiledFrame[] = [];
  readonly #slices: ProfiledFrame[] = [];
  /** For each tick, the slowest frame before the next one. A page may draw several while the worker is busy. */
  readonly #frames: ProfiledFrame[] = [];

  add(frame: ProfiledFrame): void {
    if (frame.lane === 'worker') this.#ticks.push(frame);
    else if (frame.lane === 'jobs') this.#slices.push(frame);
    else this.#addMain(frame);
  }

  /** The times of the last so many ticks and slices. What came before them belongs to an earlier world. */
  times(ticks: number, slices: number): Times {
    const firstTick = Math.max(0, this.#ticks.length - ticks);
    const firstSlice = Math.max(0, this.#slices.length - slices);
    const frames = this.#ticks.map((_, index) => this.#frames[index]);
    return {
      worker: byPlugin(this.#ticks.slice(firstTick)),
      main: byPlugin(frames.slice(firstTick)),
      jobs: byPlugin(this.#slices.slice(firstSlice)),
    };
  }

  #addMain(frame: ProfiledFrame): void {
    const index = this.#ticks.length - 1;
    if (index < 0) return;
    const toBeat = this.#frames[index]?.duration ?? -1;
    if (frame.duration > toBeat) this.#frames[index] = frame;
  }
}

function byPlugin(frames: readonly (ProfiledFrame | undefined)[]): LaneTimes {
  const plugins = new Map<string, { times: number[]; parts: Map<string, number> }>();
  for (const [index, frame] of frames.entries()) {
    if (!frame) continue;
    for (let at = 0; at < frame.spans.length; at += SPAN) {
      const { plugin, label } = frame.rows[frame.spans[at]!]!;
      const own = frame.spans[at + 3]!;
      if (!plugins.has(plugin)) plugins.set(plugin, { times: frames.map(() => 0), parts: new Map() });
      const { times, parts } = plugins.get(plugin)!;
      times[index]! += own;
      parts.set(label, (parts.get(label) ?? 0) + own);
    }
  }
  const series = [...plugins].map(([plugin, { times, parts }]) => ({ plugin, times, parts: [...parts] }));
  return { frames: frames.length, series };
}
