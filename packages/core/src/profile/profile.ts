import { Hooks } from '../plugin/hooks.ts';
import { Histogram } from './histogram.ts';
import { type Lane, type Row, SPAN, type TimedFrame } from './timings.ts';

/** Milliseconds. */
export interface Budgets {
  /** A whole tick of the worker. */
  readonly tick: number;
  /** The script of one frame on the main thread. */
  readonly frame: number;
  /** How long jobs may keep the worker before it looks for the next exchange. */
  readonly jobs: number;
  /** A plugin's share of a tick, and of a frame. */
  readonly plugins: Readonly<Record<string, number>>;
}

export const DEFAULT_BUDGETS: Budgets = { tick: 8, frame: 8, jobs: 3, plugins: {} };

export interface Overrun {
  readonly lane: Lane;
  readonly tick: number;
  /** The plugin over its own budget or, when the whole frame is over, the one that took most of it. */
  readonly plugin: string;
  readonly budgetOf: 'plugin' | 'lane';
  readonly budget: number;
  readonly took: number;
}

export interface ProfileRow {
  readonly plugin: string;
  readonly p50: number;
  readonly p95: number;
  readonly p99: number;
  readonly max: number;
  readonly overruns: number;
  /** Mean milliseconds a frame in each of the plugin's phases, jobs and ports, largest first. */
  readonly parts: Readonly<Record<string, number>>;
}

export interface ProfileReport extends Readonly<Record<Lane, readonly ProfileRow[]>> {
  /** Each lane's whole frames. */
  readonly totals: Readonly<Record<Lane, Omit<ProfileRow, 'plugin' | 'parts'> & { readonly frames: number }>>;
  readonly counters: Readonly<Record<string, number>>;
}

/** A frame with the table that its spans' row numbers refer to. */
export interface ProfiledFrame extends TimedFrame {
  readonly rows: readonly Row[];
}

interface Part {
  readonly tally: Tally;
  total: number;
}

class Tally {
  readonly times = new Histogram();
  readonly parts = new Map<string, Part>();
  overruns = 0;
  inFrame = 0;

  summary(frames: number) {
    const at = (share: number) => round(this.times.percentile(share, frames));
    return { p50: at(0.5), p95: at(0.95), p99: at(0.99), max: round(this.times.max), overruns: this.overruns };
  }
}

const round = (ms: number) => Math.round(ms * 1000) / 1000;
const newLane = () => ({ whole: new Tally(), plugins: new Map<string, Tally>(), parts: new Map<Row, Part>() });

/** A slice of jobs ends at the first yield after its budget, so it is only over when it has far outrun it. */
const JOB_SLACK = 2;

/** While nobody listens, each thread gathers this many frames before they are added up. */
export const UNWATCHED_FRAMES = 6;

/** Adds up both threads' frames, and holds them against the budgets. */
export class Profile {
  readonly budgets: Budgets;
  readonly counters: Record<string, number>;
  readonly frameHooks = new Hooks<[ProfiledFrame]>('profile frame');
  readonly overrunHooks = new Hooks<[Overrun]>('overrun');
  #lanes = { main: newLane(), worker: newLane(), jobs: newLane() };

  #deferred: TimedFrame[] = [];
  #deferredRows: readonly Row[] = [];

  constructor(budgets: Budgets, counters: Record<string, number> = {}) {
    this.budgets = budgets;
    this.counters = counters;
  }

  /** Whether any plugin listens. If none does, frames are added up several at a time, which takes a fraction of the time. */
  get watched(): boolean {
    return this.frameHooks.size + this.overrunHooks.size > 0;
  }

  get due(): boolean {
    return this.watched || this.#deferred.length >= UNWATCHED_FRAMES;
  }

  defer(frame: TimedFrame, rows: readonly Row[]): void {
    this.#deferred.push(frame);
    this.#deferredRows = rows;
  }

  flush(): void {
    for (const frame of this.#deferred.splice(0)) this.add(frame, this.#deferredRows);
  }

  reset(): void {
    this.#deferred = [];
    this.#lanes = { main: newLane(), worker: newLane(), jobs: newLane() };
  }

  add(frame: TimedFrame, rows: readonly Row[]): void {
    const { lane, spans, tick, duration } = frame;
    const { whole, plugins, parts } = this.#lanes[lane];
    for (let i = 0; i < spans.length; i += SPAN) {
      const row = rows[spans[i]!]!;
      let part = parts.get(row);
      if (!part) {
        if (!plugins.has(row.plugin)) plugins.set(row.plugin, new Tally());
        const tally = plugins.get(row.plugin)!;
        if (!tally.parts.has(row.label)) tally.parts.set(row.label, { tally, total: 0 });
        part = tally.parts.get(row.label)!;
        parts.set(row, part);
      }
      part.tally.inFrame += spans[i + 3]!;
      part.total += spans[i + 3]!;
    }

    let slowest = '';
    let slowestTime = 0;
    let slowestBlamed = false;
    plugins.forEach((tally, plugin) => {
      const took = tally.inFrame;
      if (took === 0) return;
      tally.inFrame = 0;
      tally.times.add(took);
      const budget =
        lane === 'jobs' || !Object.hasOwn(this.budgets.plugins, plugin) ? Infinity : this.budgets.plugins[plugin]!;
      if (took > budget) {
        tally.overruns++;
        this.overrunHooks.call({ lane, tick, plugin, budgetOf: 'plugin', budget, took });
      }
      if (took <= slowestTime) return;
      slowest = plugin;
      slowestTime = took;
      slowestBlamed = took > budget;
    });

    whole.times.add(duration);
    const budget = lane === 'main' ? this.budgets.frame : lane === 'worker' ? this.budgets.tick : this.budgets.jobs;
    if (slowest && duration > budget * (lane === 'jobs' ? JOB_SLACK : 1)) {
      whole.overruns++;
      if (!slowestBlamed) plugins.get(slowest)!.overruns++;
      this.overrunHooks.call({ lane, tick, plugin: slowest, budgetOf: 'lane', budget, took: duration });
    }
    if (this.frameHooks.size > 0) this.frameHooks.call({ ...frame, rows });
  }

  report(): ProfileReport {
    this.flush();
    const rowsOf = (lane: Lane): ProfileRow[] => {
      const { whole, plugins } = this.#lanes[lane];
      const frames = whole.times.count;
      const rows = [...plugins].map(([plugin, tally]) => {
        const parts = [...tally.parts]
          .sort((a, b) => b[1].total - a[1].total)
          .map(([label, { total }]) => [label, round(total / frames)]);
        return { plugin, ...tally.summary(frames), parts: Object.fromEntries(parts) };
      });
      return rows.sort((a, b) => b.p95 - a.p95 || b.max - a.max);
    };
    const totalOf = (lane: Lane) => {
      const { whole } = this.#lanes[lane];
      return { ...whole.summary(whole.times.count), frames: whole.times.count };
    };
    return {
      worker: rowsOf('worker'),
      main: rowsOf('main'),
      jobs: rowsOf('jobs'),
      totals: { worker: totalOf('worker'), main: totalOf('main'), jobs: totalOf('jobs') },
      counters: { ...this.counters },
    };
  }
}
