/** What `gable verify` finds. `--json` prints these as they are. */

export const CHECKS = {
  starts: 'It starts with only what it requires',
  plays: 'It plays without a fault',
  replays: 'It replays exactly',
  saves: 'A save and a load give the same world',
  switches: 'Switching it off and on leaves nothing behind',
  restarts: 'It survives a restart of the worker',
  budget: 'It keeps its budget',
  online: 'It is sound on a server, with a host and a guest',
  page: 'In a browser, it runs and leaves nothing behind',
} as const;

export type CheckName = keyof typeof CHECKS;

export interface Finding {
  /** The kind of fault, like `Math.random` or `spawn in setup`. */
  readonly cause: string;
  readonly text: string;
  /** A file and a line, like `src/worker.ts:12`. */
  readonly place?: string | undefined;
  readonly fix: string;
}

export interface CheckResult {
  readonly check: CheckName;
  /** `skipped` is for what does not apply or was not asked for. `blocked` is for what should have been tried. */
  readonly outcome: 'passed' | 'failed' | 'skipped' | 'blocked';
  readonly findings: readonly Finding[];
  /** What was measured, or why the check was not tried. */
  readonly note?: string | undefined;
}

/** What the seeded play consisted of. */
export interface Coverage {
  readonly ticks: number;
  readonly actions: readonly string[];
  readonly commands: readonly string[];
  /** Sentences on what the play could not reach. */
  readonly gaps: readonly string[];
}

export interface PluginReport {
  readonly plugin: string;
  readonly verdict: 'pass' | 'fail' | 'incomplete';
  readonly seed: number;
  /** The other plugins that were on. */
  readonly company: readonly string[];
  readonly coverage: Coverage | null;
  readonly checks: readonly CheckResult[];
}

/** What a check returns. */
export type Outcome = Omit<CheckResult, 'check'>;

export const outcomeOf = (findings: readonly Finding[], note?: string): Outcome => ({
  outcome: findings.length > 0 ? 'failed' : 'passed',
  findings,
  note,
});
export const skipped = (note: string): Outcome => ({ outcome: 'skipped', findings: [], note });
export const blocked = (note: string): Outcome => ({ outcome: 'blocked', findings: [], note });

export function verdictOf(checks: readonly CheckResult[]): PluginReport['verdict'] {
  if (checks.some(({ outcome }) => outcome === 'failed')) return 'fail';
  return checks.some(({ outcome }) => outcome === 'blocked') ? 'incomplete' : 'pass';
}

/** The findings, with only the first for each cause and place. */
export function distinct(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ cause, place, text }: Finding) => `${cause} ${place ?? text}`;
  return findings.filter((one, index) => findings.findIndex((other) => keyOf(other) === keyOf(one)) === index);
}

export const quoted = (names: readonly string[]): string =>
  new Intl.ListFormat('en-GB').format(names.map((name) => `"${name}"`));

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** Text from elsewhere, as a sentence. */
export const sentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);
