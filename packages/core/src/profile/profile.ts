import { Hooks } from '../plugin/hooks.ts';
import { type ProfileSummary, summaryOf } from './summary.ts';
import { LaneTally, type Tally, round } from './tally.ts';
import { type Lane, type PortTraffic, type ProfiledFrame, type Row, SPAN, type TimedFrame } from './timings.ts';

/** How long work may take before the profiler reports it, in milliseconds. Nothing is stopped for going over. */
export interface Budgets {
  /** The milliseconds for a whole tick of the worker, 8 by default. */
  readonly tick: number;
  /** The milliseconds for the script of one frame on the main thread, 8 by default. */
  readonly frame: number;
  /** The milliseconds for which jobs may keep the worker before it looks for the next exchange, 3 by default. */
  readonly jobs: number;
  /**
   * By plugin id, the milliseconds that it may take in one tick, and in one frame. By default no plugin has its own.
   */
  readonly plugins: Readonly<Record<string, number>>;
}

export const DEFAULT_BUDGETS: Budgets = { tick: 8, frame: 8, jobs: 3, plugins: {} };

/** One frame, tick or slice of jobs that went over a budget. */
export interface Overrun {
  /** Whether it was a frame, a tick or a slice of jobs. */
  readonly lane: Lane;
  /** The simulation's tick at the time. */
  readonly tick: number;
  /** The plugin over its own budget or, when the whole frame is over, the one that took most of it. */
  readonly plugin: string;
  /** Whether the budget was the plugin's own, or that of the whole lane. */
  readonly budgetOf: 'plugin' | 'lane';
  /** The milliseconds that were allowed. */
  readonly budget: number;
  /** The milliseconds that were taken. */
  readonly took: number;
}

/** The time that one plugin takes in each frame of one lane. */
export interface ProfileRow {
  /** The id of the plugin, or of a part of the engine. */
  readonly plugin: string;
  /** The median, in milliseconds. */
  readonly p50: number;
  /** The milliseconds that 95% of frames stay within. */
  readonly p95: number;
  /** The milliseconds that 99% of frames stay within. */
  readonly p99: number;
  /** The milliseconds of its slowest frame. */
  readonly max: number;
  /** The number of frames in which it was over its own budget, or took most of a frame that was over. */
  readonly overruns: number;
  /** Mean milliseconds a frame in each of the plugin's phases, jobs and ports, largest first. */
  readonly parts: Readonly<Record<string, number>>;
}

/** The times since the profile was last reset. `main`, `worker` and `jobs` each list the plugins, slowest first. */
export interface ProfileReport extends Readonly<Record<Lane, readonly ProfileRow[]>> {
  /** For each lane, the times of whole frames, and the number of `frames`. */
  readonly totals: Readonly<
    Record<
      Lane,
      Omit<ProfileRow, 'plugin' | 'parts'> & {
        /** The number of frames that were measured. */
        readonly frames: number;
      }
    >
  >;
  /** The latest value of each of the engine's counters, and of each `ctx.counter` as `plugin.name`. */
  readonly counters: Readonly<Record<string, number>>;
}

const newLanes = () => ({ main: new LaneTally(), worker: new LaneTally(), jobs: new LaneTally() });

/** A slice of jobs ends at the first yield after its budget, so it is only over when it has far outrun it. */
export const JOB_SLACK = 2;

/** While nobody listens, each thread gathers this many frames before they are added up. */
export const UNWATCHED_FRAMES = 6;

/** Adds up both threads' frames, and holds them against the budgets. */
export class Profile {
  readonly budgets: Budgets;
  readonly counters: Record<string, number>;
  readonly frameHooks = new Hooks<[ProfiledFrame]>('profile frame');
  readonly overrunHooks = new Hooks<[Overrun]>('overrun');
  readonly resetHooks = new Hooks('profile reset');
  #lanes = newLanes();
  /** By `plugin.port`. */
  readonly #traffic = new Map<string, PortTraffic>();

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
    this.#lanes = newLanes();
    this.#traffic.clear();
    this.resetHooks.call();
  }

  add(timed: TimedFrame, rows: readonly Row[], traffic?: readonly PortTraffic[]): void {
    const { lane, spans, tick, start, duration } = timed;
    const frame = { lane, tick, start, duration, spans, rows, ...(traffic && { traffic }) };
    const figures = this.#lanes[lane];
    for (let i = 0; i < spans.length; i += SPAN) {
      const part = figures.partOf(rows[spans[i]!]!);
      part.tally.inFrame += spans[i + 3]!;
      part.total += spans[i + 3]!;
      part.calls++;
    }

    let slowest = '';
    let slowestTime = 0;
    let slowestBlamed = false;
    figures.plugins.forEach((tally, plugin) => {
      const took = tally.inFrame;
      if (took === 0) return;
      tally.inFrame = 0;
      if (took > tally.times.max) tally.worst = frame;
      tally.times.add(took);
      const budget = this.#budgetOf(lane, plugin);
      if (took > budget) this.#overrun(tally, { lane, tick, plugin, budgetOf: 'plugin', budget, took });
      if (took <= slowestTime) return;
      slowest = plugin;
      slowestTime = took;
      slowestBlamed = took > budget;
    });

    figures.addWhole(frame);
    const budget = this.#budgetOf(lane);
    if (slowest && duration > budget * (lane === 'jobs' ? JOB_SLACK : 1)) {
      const culprit = figures.plugins.get(slowest)!;
      culprit.blame += duration - budget;
      if (!slowestBlamed) culprit.overruns++;
      this.#overrun(figures.whole, { lane, tick, plugin: slowest, budgetOf: 'lane', budget, took: duration });
    }
    if (traffic) this.#addTraffic(traffic);
    if (this.frameHooks.size > 0) this.frameHooks.call(frame);
  }

  summary(): ProfileSummary {
    this.flush();
    return summaryOf(this.#lanes, [...this.#traffic.values()], (lane, plugin) => this.#budgetOf(lane, plugin));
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

  /** A plugin's budget on a lane, or with no plugin the lane's own. */
  #budgetOf(lane: Lane, plugin?: string): number {
    const { tick, frame, jobs, plugins } = this.budgets;
    if (plugin !== undefined) return lane !== 'jobs' && Object.hasOwn(plugins, plugin) ? plugins[plugin]! : Infinity;
    if (lane === 'jobs') return jobs;
    return lane === 'main' ? frame : tick;
  }

  #overrun(tally: Tally, overrun: Overrun): void {
    tally.overruns++;
    tally.ownOverruns++;
    tally.excess += overrun.took - overrun.budget;
    this.overrunHooks.call(overrun);
  }

  #addTraffic(traffic: readonly PortTraffic[]): void {
    for (const { plugin, port, messages, bytes } of traffic) {
      const key = `${plugin}.${port}`;
      const known = this.#traffic.get(key) ?? { messages: 0, bytes: 0 };
      this.#traffic.set(key, { plugin, port, messages: known.messages + messages, bytes: known.bytes + bytes });
    }
  }
}

/** Adds up any run of frames, such as the last few seconds', as a profile does. Each lane's must be in their order. */
export function summariseFrames(frames: Iterable<ProfiledFrame>, budgets: Budgets): ProfileSummary {
  const profile = new Profile(budgets);
  for (const frame of frames) profile.add(frame, frame.rows, frame.traffic);
  return profile.summary();
}
