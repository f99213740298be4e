/** Holds the figures against the budgets and the baseline. */
import type { Budgets, Lane, ProfileReport, ProfileRow } from '@gable/core';
import { type Baseline, scaleOf } from './baseline.ts';
import { MOST_QUIET_NOISE, type Machine } from './machine.ts';
import type { Play } from './play.ts';
import { laneBudget, pluginBudget } from './report.ts';
import { round, sum } from './statistics.ts';

export interface Standards {
  readonly baseline: Baseline | undefined;
  /** The share by which a figure may exceed the baseline's. With none, the baseline fails nothing. */
  readonly mostRegression: number | undefined;
}

export interface Verdict {
  readonly verdict: 'pass' | 'fail' | 'too noisy';
  readonly problems: readonly string[];
  /** What is over a limit by no more than the machine's noise could explain. */
  readonly doubts: readonly string[];
}

interface Measure {
  readonly ms: number;
  readonly limit: number;
  /** What to say if it is over. */
  readonly text: string;
}

/** Smaller differences come and go with the processor's caches, and no player feels them. */
const LEAST_REGRESSION_MS = 0.25;
const THREADS = ['worker', 'main'] as const;

export function judge(report: ProfileReport, plays: readonly Play[], machine: Machine, standards: Standards): Verdict {
  const measures = [...againstBudgets(report, plays[0]!.budgets), ...againstBaseline(report, machine, standards)];
  const over = measures.filter(({ ms, limit }) => ms > limit);
  const ownShare = machine.noise > MOST_QUIET_NOISE ? 1 - machine.noise : 1;
  const certain = over.filter(({ ms, limit }) => ms * ownShare > limit);
  const problems = [...new Set(plays.flatMap(faultsOf)), ...certain.map(({ text }) => text)];
  const doubts = over.filter((one) => !certain.includes(one)).map(({ text }) => text);
  if (problems.length > 0) return { verdict: 'fail', problems, doubts };
  return { verdict: doubts.length > 0 ? 'too noisy' : 'pass', problems, doubts };
}

export function faultsOf({ replay, faults }: Play): string[] {
  const texts = faults.map(({ plugin, message }) => `"${plugin}" failed, so its time is missing: ${message}`);
  if (!replay || replay.differsAt === null) return texts;
  return [`The replay first differs from the recording at tick ${replay.differsAt}.`, ...texts];
}

function* againstBudgets(report: ProfileReport, budgets: Budgets): Generator<Measure> {
  for (const lane of THREADS) {
    for (const { plugin, p95 } of report[lane]) {
      const limit = pluginBudget(lane, plugin, budgets);
      const text = `"${plugin}" is over its budget on the ${lane} thread: its p95 is ${p95} ms, and it may take ${limit}.`;
      yield { ms: p95, limit, text };
    }
    const { p95 } = report.totals[lane];
    const limit = laneBudget(lane, budgets);
    const slowest = report[lane][0]?.plugin;
    const text = `The ${lane} thread is over its budget of ${limit} ms with a p95 of ${p95}; "${slowest}" takes the most.`;
    yield { ms: p95, limit, text };
  }
}

function* againstBaseline(report: ProfileReport, machine: Machine, standards: Standards): Generator<Measure> {
  const { baseline, mostRegression } = standards;
  if (!baseline || mostRegression === undefined) return;
  const scale = scaleOf(baseline, machine);
  const compare = (subject: string, figure: string, ms: number, before: number): Measure => {
    const expected = before * scale;
    const limit = expected + Math.max(expected * mostRegression, LEAST_REGRESSION_MS);
    const figures = `${figure} is ${round(ms)} ms against the baseline's ${round(expected)}`;
    return { ms, limit, text: `${subject} has regressed: ${figures}, and it may take ${round(limit)}.` };
  };

  // A plugin that is new has nothing to regress from, but it counts in its thread's whole.
  for (const lane of THREADS) {
    for (const [row, before] of pairs(report, baseline, lane))
      yield compare(`"${row.plugin}" on the ${lane} thread`, 'its p95', row.p95, before.p95);
    yield compare(`The ${lane} thread`, 'its p95', report.totals[lane].p95, baseline.totals[lane].p95);
  }
  // A slower job makes more slices rather than longer ones.
  for (const [row, before] of pairs(report, baseline, 'jobs'))
    yield compare(`"${row.plugin}" in its jobs`, 'its time a tick', perTick(row, report), perTick(before, baseline));
}

function* pairs(report: ProfileReport, baseline: Baseline, lane: Lane): Generator<[ProfileRow, ProfileRow]> {
  for (const row of report[lane]) {
    const before = baseline[lane].find(({ plugin }) => plugin === row.plugin);
    if (before) yield [row, before];
  }
}

function perTick(row: ProfileRow, { totals }: ProfileReport): number {
  const perSlice = sum(Object.values(row.parts));
  return (perSlice * totals.jobs.frames) / totals.worker.frames;
}
