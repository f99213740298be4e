/** Plays the same thing several times, until there is a verdict. */
import type { Budgets, ProfileReport } from '@gable/core';
import type { Circumstances, Place } from './baseline.ts';
import { combine } from './combine.ts';
import { MOST_QUIET_NOISE, type Machine, typicalOf } from './machine.ts';
import type { Play, Programme } from './play.ts';
import { reportOf } from './report.ts';
import type { Times } from './samples.ts';
import { type Standards, type Verdict, faultsOf, judge } from './verdict.ts';

/** Where a game is played: in Node or in a browser. */
export interface Venue {
  readonly place: Place;
  /** Plays in a game that has just started, and measures the machine while that game is still open. */
  play(programme: Programme): Promise<{ readonly play: Play; readonly machine: Machine }>;
  /** Sentences on what was measured, and on what cannot be seen from here. */
  describe(): string[];
  close(): Promise<void>;
}

export interface Outcome extends Circumstances, Verdict {
  readonly report: ProfileReport;
  readonly times: Times;
  readonly budgets: Budgets;
}

/** A time that is over its limit must stay over in this many times the plays that were asked for. */
const RETRIAL = 2;

export async function measure(
  venue: Venue,
  programme: Programme,
  repeat: number,
  standards: Standards,
): Promise<Outcome> {
  const plays: Play[] = [];
  const probes: Machine[] = [];
  while (true) {
    const { play, machine } = await venue.play(programme);
    plays.push(play);
    probes.push(machine);
    const outcome = outcomeOf(venue.place, plays, typicalOf(probes), standards);
    const needed = outcome.verdict === 'pass' ? repeat : repeat * RETRIAL;
    const isBroken = faultsOf(play).length > 0;
    if (isBroken || plays.length >= needed) return outcome;
  }
}

function outcomeOf(place: Place, plays: readonly Play[], machine: Machine, standards: Standards): Outcome {
  const { budgets, counters, replay } = plays.at(-1)!;
  const all = plays.map((play) => play.times);
  // Each tick's least gives lower figures, so a baseline that has those must be met with the same.
  const needsEachTick = machine.noise > MOST_QUIET_NOISE || standards.baseline?.gate?.leastOf === 'tick';
  const leastOf = needsEachTick ? 'tick' : 'plugin';
  const times = combine(all, leastOf);
  const report = reportOf(times, budgets, counters);
  const verdict = judge(report, plays, machine, standards);
  return { ...verdict, place, plays: plays.length, leastOf, machine, replay, report, times, budgets };
}
