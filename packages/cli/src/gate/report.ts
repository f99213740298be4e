/** Turns times into the figures that the command `profile` gives too. */
import type { Budgets, Lane, ProfileReport, ProfileRow } from '@gable/core';
import { JOB_SLACK } from '@gable/core/host';
import type { LaneTimes, Series, Times } from './samples.ts';
import { leastBy, percentile, round, sum } from './statistics.ts';

export function laneBudget(lane: Lane, budgets: Budgets): number {
  if (lane === 'jobs') return budgets.jobs * JOB_SLACK;
  return lane === 'worker' ? budgets.tick : budgets.frame;
}

export function pluginBudget(lane: Lane, plugin: string, budgets: Budgets): number {
  if (lane === 'jobs' || !Object.hasOwn(budgets.plugins, plugin)) return Infinity;
  return budgets.plugins[plugin]!;
}

/** Milliseconds of all plugins together in each frame. */
export const wholeFrames = ({ frames, series }: LaneTimes): number[] =>
  Array.from({ length: frames }, (_, frame) => sum(series.map(({ times }) => times[frame]!)));

export function reportOf(times: Times, budgets: Budgets, counters: ProfileReport['counters']): ProfileReport {
  const worker = laneReport('worker', times.worker, budgets);
  const main = laneReport('main', times.main, budgets);
  const jobs = laneReport('jobs', times.jobs, budgets);
  return {
    worker: worker.rows,
    main: main.rows,
    jobs: jobs.rows,
    totals: { worker: worker.total, main: main.total, jobs: jobs.total },
    counters,
  };
}

function laneReport(lane: Lane, { frames, series }: LaneTimes, budgets: Budgets) {
  const whole = wholeFrames({ frames, series });
  const slowestIn = (frame: number) => leastBy(series, ({ times }) => -times[frame]!);
  // A frame that is over is blamed on the plugin that took the most of it.
  const blamed = whole.map((ms, frame) => (ms > laneBudget(lane, budgets) ? slowestIn(frame) : undefined));

  function rowOf(one: Series): ProfileRow {
    const budget = pluginBudget(lane, one.plugin, budgets);
    const overruns = one.times.filter((ms, frame) => ms > budget || blamed[frame] === one).length;
    const parts = one.parts.toSorted(([, a], [, b]) => b - a).map(([label, ms]) => [label, round(ms / frames)]);
    return { plugin: one.plugin, ...spreadOf(one.times), overruns, parts: Object.fromEntries(parts) };
  }
  const rows = series.map(rowOf).sort((a, b) => b.p95 - a.p95 || b.max - a.max);
  return { rows, total: { ...spreadOf(whole), overruns: blamed.filter(Boolean).length, frames } };
}

function spreadOf(times: readonly number[]) {
  const at = (share: number) => round(percentile(times, share));
  return { p50: at(0.5), p95: at(0.95), p99: at(0.99), max: at(1) };
}
