import type { Thread } from '../plugin/contract.ts';
import { type LaneTally, MOST_WORST, type Tally } from './tally.ts';
import type { Lane, PortTraffic, ProfiledFrame, Row } from './timings.ts';

/** Milliseconds in one frame. */
export interface Spread {
  readonly p50: number;
  readonly p95: number;
  readonly max: number;
  /** The frame that `max` is of. */
  readonly worst: ProfiledFrame | undefined;
  readonly overruns: number;
}

export interface PartSummary extends Omit<Row, 'plugin'> {
  /** Milliseconds in all, less those of the spans inside it. */
  readonly ms: number;
  readonly calls: number;
}

/** One plugin on one thread. On the worker, `p50` and `p95` are of ticks, and the rest counts slices of jobs too. */
export interface PluginSummary extends Spread {
  readonly plugin: string;
  readonly thread: Thread;
  /** Its part of all the thread's time, idle time included, from 0 to 1. */
  readonly share: number;
  /** Largest first. */
  readonly parts: readonly PartSummary[];
}

export interface LaneSummary extends Spread {
  readonly frames: number;
  /** Its part of all the thread's time. */
  readonly share: number;
}

/** A budget that was overrun. */
export interface Breach {
  readonly lane: Lane;
  /** The plugin over its own budget or, for a lane's, the one that is most to blame. */
  readonly plugin: string;
  readonly budgetOf: 'plugin' | 'lane';
  readonly budget: number;
  /** The number of frames that were over, and the milliseconds by which they were in all. */
  readonly count: number;
  readonly excess: number;
}

/** Where the time of a run of frames went, in more detail than a report gives. */
export interface ProfileSummary {
  /** The milliseconds of play that it covers on each thread. Pauses are left out. */
  readonly elapsed: Readonly<Record<Thread, number>>;
  /** The largest share first. */
  readonly plugins: readonly PluginSummary[];
  readonly lanes: Readonly<Record<Lane, LaneSummary>>;
  /** The largest excess first. */
  readonly breaches: readonly Breach[];
  /** The longest frames of all lanes, longest first. */
  readonly worst: readonly ProfiledFrame[];
  /** Messages are measured only while a plugin listens to frames. */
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
