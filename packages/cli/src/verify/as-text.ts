import { CHECKS, type CheckResult, type Coverage, type PluginReport, counted, quoted } from './report.ts';

const MARKS = { passed: 'ok', failed: 'FAILED', skipped: 'not tried', blocked: 'NOT TRIED' } as const;
const MARK_WIDTH = 11;
const MOST_NAMED = 6;

function linesOf({ check, outcome, findings, note }: CheckResult): string[] {
  const details = findings.flatMap(({ cause, text, place, fix }) => [
    text,
    `Cause: ${cause}${place ? `, at ${place}` : ''}`,
    `Fix:   ${fix}`,
  ]);
  const below = [...details, ...(note ? [note] : [])].flatMap((text) => text.split('\n'));
  return [MARKS[outcome].padEnd(MARK_WIDTH) + CHECKS[check], ...below.map((line) => ' '.repeat(MARK_WIDTH + 2) + line)];
}

function listed(names: readonly string[], kind: string): string[] {
  if (names.length === 0) return [];
  if (names.length > MOST_NAMED) return [`its ${counted(names.length, kind)}`];
  return [`its ${names.length > 1 ? `${kind}s` : kind} ${quoted(names)}`];
}

function coverageLines({ ticks, actions, commands, gaps }: Coverage): string[] {
  const means = [...listed(actions, 'action'), ...listed(commands, 'command')];
  const used = means.length > 0 ? `with ${means.join(', and ')}` : 'with no action or command of its own';
  return [`It was played for ${ticks} ticks, ${used}.`, ...gaps.map((gap) => `Not tried: ${gap}`)];
}

function lastLine({ plugin, verdict, checks }: PluginReport): string {
  const count = (wanted: string) => counted(checks.filter(({ outcome }) => outcome === wanted).length, 'check');
  if (verdict === 'fail') return `"${plugin}" fails ${count('failed')}.`;
  if (verdict === 'incomplete') return `"${plugin}" has no known fault, but ${count('blocked')} could not be tried.`;
  return `"${plugin}" passes ${count('passed')}.`;
}

export function asText(report: PluginReport): string {
  const { plugin, seed, company, coverage, checks } = report;
  const others = company.length > 0 ? `with ${quoted(company)}` : 'alone';
  const body = [...checks.flatMap(linesOf), ...(coverage ? ['', ...coverageLines(coverage)] : [])];
  const indented = body.map((line) => line && `  ${line}`);
  return [`Verifying "${plugin}" ${others}, seed ${seed}`, '', ...indented, '', lastLine(report)].join('\n');
}
