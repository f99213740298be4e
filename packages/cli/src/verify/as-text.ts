import { CHECKS, type CheckResult, type Coverage, type PluginReport, counted, quoted } from './report.ts';

const MARKS = { passed: 'ok', failed: 'FAILED', skipped: 'not tried', blocked: 'NOT TRIED' } as const;
const MARK_WIDTH = 11;

function linesOf({ check, outcome, findings, note }: CheckResult): string[] {
  const details = findings.flatMap(({ cause, text, place, fix }) => [
    text,
    `Cause: ${cause}${place ? `, at ${place}` : ''}`,
    `Fix:   ${fix}`,
  ]);
  const below = [...details, ...(note ? [note] : [])].flatMap((text) => text.split('\n'));
  return [MARKS[outcome].padEnd(MARK_WIDTH) + CHECKS[check], ...below.map((line) => ' '.repeat(MARK_WIDTH + 2) + line)];
}

function coverageLines({ ticks, actions, commands, gaps }: Coverage): string[] {
  const means = [
    ...(actions.length > 0 ? [`its ${actions.length > 1 ? 'actions' : 'action'} ${quoted(actions)}`] : []),
    ...(commands.length > 0 ? [`its ${commands.length > 1 ? 'commands' : 'command'} ${quoted(commands)}`] : []),
  ];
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
