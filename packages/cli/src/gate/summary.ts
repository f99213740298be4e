/** What the gate has to say, as sentences and tables that any format can show. */
import type { Lane, ProfileRow } from '@gable/core';
import { type Baseline, scaleOf } from './baseline.ts';
import type { Outcome } from './measure.ts';
import { LANES } from './samples.ts';

export interface Table {
  readonly lane: Lane;
  /** The first and the last column hold words, and the others numbers. */
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface Summary {
  readonly title: string;
  readonly findings: readonly string[];
  readonly notes: readonly string[];
  readonly tables: readonly Table[];
}

const TITLES = { pass: 'passed', fail: 'failed', 'too noisy': 'could not be judged' };

const percent = (share: number) => `${Math.round(share * 100)}%`;

export function summarise(file: string, outcome: Outcome, baseline: Baseline | undefined, venue: string[]): Summary {
  const { verdict, problems, doubts, machine } = outcome;
  const excuse = `The machine was too noisy to judge this, as other work took ${percent(machine.noise)} of its time:`;
  return {
    title: `${file === '-' ? 'The script' : file} ${TITLES[verdict]}`,
    findings: [...problems, ...doubts.map((doubt) => `${excuse} ${doubt}`)],
    notes: [...onReplay(outcome), onPlays(outcome), ...(baseline ? onBaseline(outcome, baseline) : []), ...venue],
    tables: LANES.map((lane) => tableOf(lane, outcome, baseline)),
  };
}

function onReplay({ replay }: Outcome): string[] {
  if (!replay) return [];
  if (replay.differsAt === null) return [`The replay matched the recording in all ${replay.ticks} ticks.`];
  return [
    `The replay did not match the recording, so from tick ${replay.differsAt} on these are the times of other play.`,
  ];
}

function onPlays({ plays, leastOf, machine }: Outcome): string {
  const noise = `Other work took ${percent(machine.noise)} of the clock's time.`;
  if (plays === 1) return `${noise} There was one play.`;
  if (leastOf === 'tick') return `${noise} Each tick has its least time of ${plays} plays.`;
  return `${noise} Each plugin has the times of its best of ${plays} plays.`;
}

function onBaseline({ machine, place, replay }: Outcome, baseline: Baseline): string[] {
  const { gate } = baseline;
  if (!gate) return ['The baseline does not say how fast its machine was, so its times are taken as they are.'];
  const scale = scaleOf(baseline, machine).toFixed(2);
  const notes = [
    `Fixed work takes ${scale} times as long here as on the baseline's machine, so its times are scaled by that.`,
  ];
  if (gate.place !== place) notes.push('Only one of the two was played in a browser, so they cannot be compared.');
  if (gate.replay?.hash !== replay?.hash)
    notes.push('The baseline did not end in the same state, so it may be of other play.');
  return notes;
}

function tableOf(lane: Lane, { report, machine }: Outcome, baseline: Baseline | undefined): Table {
  const { frames, ...total } = report.totals[lane];
  function change(p95: number, before: { readonly p95: number } | undefined): string[] {
    if (!baseline) return [];
    if (!before) return ['new'];
    const ms = p95 - before.p95 * scaleOf(baseline, machine);
    return [`${ms >= 0 ? '+' : ''}${ms.toFixed(3)}`];
  }
  function cells({ plugin, p50, p95, p99, max, overruns, parts }: ProfileRow, before: { p95: number } | undefined) {
    const times = [p50, p95, p99, max].map((ms) => ms.toFixed(3));
    return [plugin, ...times, String(overruns), ...change(p95, before), Object.keys(parts)[0] ?? ''];
  }

  const earlier = (row: ProfileRow) => baseline?.[lane].find(({ plugin }) => plugin === row.plugin);
  const rows = report[lane].map((row) => cells(row, earlier(row)));
  rows.push(cells({ ...total, plugin: 'all', parts: {} }, baseline?.totals?.[lane]));
  const name = `${lane}, ${frames} ${lane === 'worker' ? 'ticks' : 'frames'}`;
  const head = [name, 'p50', 'p95', 'p99', 'max', 'overruns', ...(baseline ? ['p95 change'] : []), 'mostly in'];
  return { lane, head, rows };
}
