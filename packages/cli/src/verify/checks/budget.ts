/**
 * Holds the plugin's own time against its budget, as `gable profile` does: each thread's clock stands still while it
 * waits for a processor, and each tick keeps its least time from several plays.
 */
import { combine } from '../../gate/combine.ts';
import { MOST_QUIET_NOISE, probeMachine } from '../../gate/machine.ts';
import { laneBudget, pluginBudget, reportOf } from '../../gate/report.ts';
import { Samples, type Times } from '../../gate/samples.ts';
import { type Finding, type Outcome, blocked, outcomeOf } from '../report.ts';
import type { Trial } from '../trial.ts';

const TICKS = 120;
/** A time that is over its limit must stay over in this many plays. */
const MOST_PLAYS = 5;
const THREADS = ['worker', 'main'] as const;
const FIXES = {
  worker: 'Do less in each tick. Spread long work over ticks with ctx.task, or with ctx.job if it only reads.',
  main: 'Do less in each frame. ctx.changes lists only what has changed, and long work belongs in a job of the worker half.',
};

async function timeOnePlay(trial: Trial): Promise<Times> {
  const samples = new Samples();
  await trial.open(trial.take.end);
  const stopListening = trial.ctx.profile.onFrame((frame) => samples.add(frame));
  await trial.play(TICKS);
  const { totals } = trial.ctx.profile.report();
  stopListening();
  return samples.times(totals.worker.frames, totals.jobs.frames);
}

function measuresOf({ ctx, plugin }: Trial, plays: readonly Times[]) {
  const { budgets } = ctx.profile;
  const report = reportOf(combine(plays, 'tick'), budgets, {});
  return THREADS.map((thread) => {
    const { p95 = 0, parts = {} } = report[thread].find((row) => row.plugin === plugin) ?? {};
    const limit = Math.min(pluginBudget(thread, plugin, budgets), laneBudget(thread, budgets));
    return { thread, p95, limit, slowest: Object.keys(parts)[0] };
  });
}

export async function budget(trial: Trial): Promise<Outcome> {
  trial.leftovers.standDown();
  await trial.probe.call('standDown');
  const plays: Times[] = [];
  let measures: ReturnType<typeof measuresOf>;
  do {
    plays.push(await timeOnePlay(trial));
    measures = measuresOf(trial, plays);
  } while (plays.length < MOST_PLAYS && measures.some(({ p95, limit }) => p95 > limit));

  const figures = measures.map(({ thread, p95, limit }) => `${p95} of ${limit} ms on the ${thread} thread`);
  const note = `Its p95 is ${figures.join(', and ')}.`;
  const over = measures.filter(({ p95, limit }) => p95 > limit);
  if (over.length === 0) return outcomeOf([], note);

  const { noise } = probeMachine();
  const ownShare = noise > MOST_QUIET_NOISE ? 1 - noise : 1;
  const certain = over.filter(({ p95, limit }) => p95 * ownShare > limit);
  if (certain.length === 0)
    return blocked(`${note} The machine is too busy to tell whether that is the plugin's doing.`);
  const findings = certain.map(({ thread, p95, limit, slowest }): Finding => ({
    cause: 'over budget',
    text: `On the ${thread} thread its p95 is ${p95} ms, and it may take ${limit}. Most of that is in "${slowest}".`,
    fix: `${FIXES[thread]} "gable profile" shows where the time goes.`,
  }));
  return outcomeOf(findings);
}
