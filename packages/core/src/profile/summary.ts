import type { Thread } from '../plugin/contract.ts';
import { type LaneTally, MOST_WORST, type Tally } from './tally.ts';
import type { Lane, PortTraffic, ProfiledFrame, Row } from './timings.ts';

/** How long something takes in one frame or tick. */
export interface Spread {
  /** The median, in milliseconds. */
  readonly p50: number;
  /** The milliseconds that 95% of frames stay within. */
  readonly p95: number;
  /** The milliseconds of the slowest frame. */
  readonly max: number;
  /** The slowest frame, with its timings. */
  readonly worst: ProfiledFrame | undefined;
  /** The number of frames that were over a budget because of it. */
  readonly overruns: number;
}

/** The time of one of a plugin's systems, listeners, jobs or spans. */
export interface PartSummary extends Omit<Row, 'plugin'> {
  /** The milliseconds that it took over all frames, without those of the spans inside it. */
  readonly ms: number;
  /** The number of times that it ran. */
  readonly calls: number;
}

/** One plugin on one thread. On the worker, `p50` and `p95` are of ticks, and the rest counts slices of jobs too. */
export interface PluginSummary extends Spread {
  /** The id of the plugin, or of a part of the engine. */
  readonly plugin: string;
  /** The thread that these times are from. */
  readonly thread: Thread;
  /** Its part of all the thread's time, idle time included, from 0 to 1. */
  readonly share: number;
  /** Its systems, listeners, jobs and spans, with the one that took longest first. */
  readonly parts: readonly PartSummary[];
}

/** The times of the whole frames of one lane. */
export interface LaneSummary extends Spread {
  /** The number of frames that were measured. */
  readonly frames: number;
  /** Its part of all the thread's time, idle time included, from 0 to 1. */
  readonly share: number;
}

/** A budget that was overrun. */
export interface Breach {
  /** Whether it was overrun by frames, ticks or slices of jobs. */
  readonly lane: Lane;
  /** The plugin over its own budget or, for a lane's, the one that is most to blame. */
  readonly plugin: string;
  /** Whether the budget is the plugin's own, or that of the whole lane. */
  readonly budgetOf: 'plugin' | 'lane';
  /** The milliseconds that are allowed. */
  readonly budget: number;
  /** The number of frames that were over. */
  readonly count: number;
  /** The milliseconds by which those frames were over, added up. */
  readonly excess: number;
}

/** Where the time of a run of frames went, in more detail than a report gives. */
export interface ProfileSummary {
  /** The milliseconds of play that it covers on each thread. Pauses are left out. */
  readonly elapsed: Readonly<Record<Thread, number>>;
  /** Each plugin on each thread, with the largest share first. */
  readonly plugins: readonly PluginSummary[];
  /** The times of whole frames, ticks and slices of jobs. */
  readonly lanes: Readonly<Record<Lane, LaneSummary>>;
  /** The budgets that were overrun, with the largest excess first. */
  readonly breaches: readonly Breach[];
  /** The longest frames of all lanes, longest first. */
  readonly worst: readonly ProfiledFrame[];
  /** The messages on each port. They are measured only while a plugin listens with `ctx.profile.onFrame`. */
  readonly traffic: readonly PortTraffic[];
}

type Lanes = Readonly<Record<Lane, LaneTally>>;

/** Percentiles are taken on the first of a thread's lanes. */
const LANES_OF = { worker: ['worker', 'jobs'], main: ['main'] } as const;

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

function elapsedOn(lanes: Lanes, thread: Thread): number {
  const own = LANES_OF[thread].map((lane) => lanes[lane]);
  const busy = sum(own.map(({ whole }) => whole.times.total));
  return Math.max(busy, ...own.map(({ elapsed }) => elapsed));
}

function partsOf(tallies: readonly Tally[]): PartSummary[] {
  const parts = new Map<string, PartSummary>();
  for (const [label, { kind, total, calls }] of tallies.flatMap((tally) => [...tally.parts])) {
    const known = parts.get(label) ?? { ms: 0, calls: 0 };
    parts.set(label, { label, kind, ms: known.ms + total, calls: known.calls + calls });
  }
  return [...parts.values()].sort((a, b) => b.ms - a.ms);
}

function pluginsOn(lanes: Lanes, thread: Thread): PluginSummary[] {
  const own = LANES_OF[thread].map((lane) => lanes[lane]);
  const paced = own[0]!;
  const elapsed = elapsedOn(lanes, thread);
  const names = new Set(own.flatMap((lane) => [...lane.plugins.keys()]));
  return [...names].map((plugin) => {
    const tallies = own.flatMap((lane) => lane.plugins.get(plugin) ?? []);
    const longest = tallies.reduce((a, b) => (b.times.max > a.times.max ? b : a));
    const at = (share: number) => paced.plugins.get(plugin)?.times.percentile(share, paced.whole.times.count) ?? 0;
    return {
      plugin,
      thread,
      share: elapsed && sum(tallies.map(({ times }) => times.total)) / elapsed,
      p50: at(0.5),
      p95: at(0.95),
      max: longest.times.max,
      worst: longest.worst,
      overruns: sum(tallies.map(({ overruns }) => overruns)),
      parts: partsOf(tallies),
    };
  });
}

function wholeOf({ whole, worst }: LaneTally, elapsed: number): LaneSummary {
  const { times, overruns } = whole;
  return {
    frames: times.count,
    share: elapsed && times.total / elapsed,
    p50: times.percentile(0.5),
    p95: times.percentile(0.95),
    max: times.max,
    worst: worst[0],
    overruns,
  };
}

/** `budgetOf` gives a plugin's budget on a lane, or with no plugin the lane's own. */
export function summaryOf(
  lanes: Lanes,
  traffic: readonly PortTraffic[],
  budgetOf: (lane: Lane, plugin?: string) => number,
): ProfileSummary {
  function breachesOn(lane: Lane): Breach[] {
    const plugins = [...lanes[lane].plugins].sort(([, a], [, b]) => b.blame - a.blame);
    const figuresOf = ({ ownOverruns, excess }: Tally) => ({ lane, count: ownOverruns, excess });
    const breaches = plugins.map(([plugin, tally]): Breach => {
      return { ...figuresOf(tally), plugin, budgetOf: 'plugin', budget: budgetOf(lane, plugin) };
    });
    const [culprit = ''] = plugins[0] ?? [];
    breaches.push({ ...figuresOf(lanes[lane].whole), plugin: culprit, budgetOf: 'lane', budget: budgetOf(lane) });
    return breaches.filter(({ count }) => count > 0);
  }
  const all = ['worker', 'main', 'jobs'] as const;
  const elapsed = { worker: elapsedOn(lanes, 'worker'), main: elapsedOn(lanes, 'main') };
  const worst = all.flatMap((lane) => lanes[lane].worst).sort((a, b) => b.duration - a.duration);
  return {
    elapsed,
    plugins: [...pluginsOn(lanes, 'worker'), ...pluginsOn(lanes, 'main')].sort((a, b) => b.share - a.share),
    lanes: {
      worker: wholeOf(lanes.worker, elapsed.worker),
      main: wholeOf(lanes.main, elapsed.main),
      jobs: wholeOf(lanes.jobs, elapsed.worker),
    },
    breaches: all.flatMap(breachesOn).sort((a, b) => b.excess - a.excess),
    worst: worst.slice(0, MOST_WORST),
    traffic,
  };
}
