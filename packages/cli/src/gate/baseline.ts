import { GableError, type ProfileReport, type ReplayResult, check } from '@gable/core';
import { textOf } from '../commands/script.ts';
import { diskFiles } from '../node/files.ts';
import type { Machine } from './machine.ts';
import { LANES } from './samples.ts';

export type Place = 'headless' | 'browser';

/** What the gate adds to a profile's figures. */
export interface Circumstances {
  readonly place: Place;
  readonly plays: number;
  /** What the least time of the plays was taken for. */
  readonly leastOf: 'tick' | 'plugin';
  readonly machine: Machine;
  readonly replay: ReplayResult | null;
}

/** An earlier `--json`. The first release wrote no `gate`. */
export interface Baseline extends ProfileReport {
  readonly gate?: Circumstances;
}

export async function readBaseline(file: string): Promise<Baseline> {
  const bytes = await diskFiles.read(file);
  try {
    const baseline = JSON.parse(textOf(file, bytes)) as Baseline;
    for (const lane of LANES) for (const row of baseline[lane]) check.number('p95', row.p95);
    if (baseline.gate) check.number('pace', baseline.gate.machine.pace, Number.MIN_VALUE);
    return baseline;
  } catch {
    throw new GableError(`"${file}" is not a profile. Make a baseline with --json.`);
  }
}

/** What the baseline's times are multiplied by to stand for this machine. */
export const scaleOf = (baseline: Baseline, machine: Machine): number =>
  baseline.gate ? machine.pace / baseline.gate.machine.pace : 1;

/** A share such as `20%` or `20`, as a fraction. */
export function parseShare(given: string): number {
  const [, digits, sign] = /^(\d*\.?\d+)\s*(%?)$/.exec(given.trim()) ?? [];
  const percent = Number(digits);
  const mayMeanFraction = sign === '' && percent > 0 && percent < 1;
  if (digits === undefined || mayMeanFraction)
    throw new GableError(`--max-regression cannot be "${given}". Write it in percent, like --max-regression 25%`);
  return percent / 100;
}
