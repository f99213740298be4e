import { TICK } from '../math.ts';
import { Histogram } from './histogram.ts';
import type { ProfiledFrame, Row, TimedFrame } from './timings.ts';

/** One label of one plugin. */
export interface Part {
  readonly tally: Tally;
  readonly kind: Row['kind'];
  total: number;
  calls: number;
}

export const MOST_WORST = 6;
/** A longer rest between two frames, in milliseconds, was a pause or a hidden tab. */
const LONGEST_REST = 1000;

export const round = (ms: number): number => Math.round(ms * 1000) / 1000;

/** The milliseconds of play that a frame stands for: the time since the lane's last one, with pauses left out. */
export function playTimeOf(frame: TimedFrame, before: TimedFrame | undefined): number {
  const rest = before ? frame.start - before.start - before.duration : Infinity;
  if (rest > LONGEST_REST) return Math.max(frame.duration, TICK * 1000);
  return frame.duration + Math.max(rest, 0);
}

/** The figures of one plugin on one lane, or of the lane's whole frames. */
export class Tally {
  readonly times = new Histogram();
  readonly parts = new Map<string, Part>();
  /** The frames in which it was over its own budget, or took most of a frame that was over. */
  overruns = 0;
  /** The frames in which it was over its own budget, and the milliseconds by which it was in all. */
  ownOverruns = 0;
  excess = 0;
  /** Its part of the milliseconds by which whole frames were over, counting those of which it took most. */
  blame = 0;
  inFrame = 0;
  /** The frame in which it took longest. */
  worst: ProfiledFrame | undefined;

  summary(frames: number) {
    const at = (share: number) => round(this.times.percentile(share, frames));
    return { p50: at(0.5), p95: at(0.95), p99: at(0.99), max: round(this.times.max), overruns: this.overruns };
  }
}

/** All the figures of one lane. */
export class LaneTally {
  readonly whole = new Tally();
  readonly plugins = new Map<string, Tally>();
  /** Longest first. */
  worst: readonly ProfiledFrame[] = [];
  /** The milliseconds of play that its frames stand for. */
  elapsed = 0;
  readonly #parts = new Map<Row, Part>();
  #last: TimedFrame | undefined;

  partOf(row: Row): Part {
    const known = this.#parts.get(row);
    if (known) return known;
    const tally = this.plugins.get(row.plugin) ?? new Tally();
    const part = tally.parts.get(row.label) ?? { tally, kind: row.kind, total: 0, calls: 0 };
    this.plugins.set(row.plugin, tally);
    tally.parts.set(row.label, part);
    this.#parts.set(row, part);
    return part;
  }

  addWhole(frame: ProfiledFrame): void {
    this.whole.times.add(frame.duration);
    this.elapsed += playTimeOf(frame, this.#last);
    this.#last = frame;
    const toBeat = this.worst[MOST_WORST - 1]?.duration ?? 0;
    if (frame.duration <= toBeat) return;
    this.worst = [...this.worst, frame].sort((a, b) => b.duration - a.duration).slice(0, MOST_WORST);
  }
}
