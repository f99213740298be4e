import {
  GableError,
  type Lane,
  type ProfileReport,
  type ProfiledFrame,
  type ReplayResult,
  check,
  chromeTrace,
  messageOf,
} from '@gable/core';
import { ENGINE_ROWS } from '../config/plan.ts';
import { diskFiles } from '../node/files.ts';
import { type GameFlags, openGame } from './headless.ts';
import { linesOf } from './script.ts';

export interface ProfileFlags extends GameFlags {
  readonly json?: string | undefined;
  readonly trace?: string | undefined;
  readonly baseline?: string | undefined;
  /** Each is `PLUGIN=MS`. */
  readonly budget: readonly string[];
}

const LANES: readonly Lane[] = ['worker', 'jobs', 'main'];
const MOST_TRACED_FRAMES = 50_000;

/** Plays a script or a recording, prints where the time went, and returns 1 if a p95 is over its budget. */
export async function profile(file: string, flags: ProfileFlags): Promise<number> {
  const asked = Object.fromEntries(flags.budget.map(parseBudget));
  const baseline = flags.baseline === undefined ? undefined : await readBaseline(flags.baseline);
  const game = await openGame(flags, { budgets: { plugins: asked } });
  try {
    const { profile: api, plugins } = game.context;
    const names = [...plugins.list().map(({ id }) => id), 'physics', ...ENGINE_ROWS];
    for (const name in asked) check.choice('The plugin of --budget', name, names);
    const frames: ProfiledFrame[] = [];
    if (flags.trace)
      api.onFrame((frame) => {
        if (frames.length < MOST_TRACED_FRAMES) frames.push(frame);
      });

    const problems = await play(file, (line) => game.run(line));
    const report = api.report();
    if (report.totals.worker.frames === 0)
      throw new GableError(`"${file}" ran no tick, so there is nothing to measure. Add "tick 600".`);
    problems.push(
      ...game.faults.map(({ plugin, message }) => `"${plugin}" failed, so its time is missing: ${message}`),
    );
    for (const [lane, whole] of [
      ['worker', api.budgets.tick],
      ['main', api.budgets.frame],
    ] as const) {
      for (const { plugin, p95 } of report[lane]) {
        const budget = Object.hasOwn(api.budgets.plugins, plugin) ? api.budgets.plugins[plugin]! : Infinity;
        if (p95 > budget)
          problems.push(
            `"${plugin}" is over its budget on the ${lane} thread: its p95 is ${p95} ms, and it may take ${budget}.`,
          );
      }
      const { p95 } = report.totals[lane];
      if (p95 > whole)
        problems.push(
          `The ${lane} thread is over its budget of ${whole} ms with a p95 of ${p95}; "${report[lane][0]!.plugin}" takes the most.`,
        );
    }

    process.stdout.write(`${LANES.map((lane) => table(lane, report, baseline)).join('\n\n')}\n`);
    if (flags.json) await diskFiles.write(flags.json, `${JSON.stringify(report, null, 2)}\n`);
    if (flags.trace) await diskFiles.write(flags.trace, chromeTrace(frames));
    for (const problem of problems) console.error(problem);
    return problems.length > 0 ? 1 : 0;
  } finally {
    game.dispose();
  }
}

async function play(file: string, run: (line: string) => Promise<unknown>): Promise<string[]> {
  if (file.toLowerCase().endsWith('.gablerec')) {
    const { differsAt } = (await run(`replay "${file.replaceAll('"', '\\"')}" 1`)) as ReplayResult;
    return differsAt === null ? [] : [`The replay first differs from the recording at tick ${differsAt}.`];
  }
  for await (const { text, number } of await linesOf(file)) {
    // A frame for each tick, as on a page, so that the main thread's figures mean something.
    const ticks = Number(/^\s*tick\s+(\d{1,7})\s*$/.exec(text)?.[1] ?? 0);
    try {
      if (ticks === 0) await run(text);
      for (let done = 0; done < ticks; done++) await run('tick 1');
    } catch (error) {
      throw new GableError(`${file}, line ${number}: ${messageOf(error)}`);
    }
  }
  return [];
}

function parseBudget(given: string): [string, number] {
  const [, plugin, ms] = /^([^=]+)=(\d*\.?\d+)$/.exec(given) ?? [];
  if (plugin === undefined) throw new GableError(`--budget cannot be "${given}". Write it like --budget builder=0.5`);
  return [plugin, Number(ms)];
}

async function readBaseline(file: string): Promise<ProfileReport> {
  const text = new TextDecoder().decode(await diskFiles.read(file));
  try {
    const report = JSON.parse(text) as ProfileReport;
    for (const lane of LANES) for (const row of report[lane]) check.number('p95', row.p95);
    return report;
  } catch {
    throw new GableError(`"${file}" is not a profile. Make a baseline with --json.`);
  }
}

function table(lane: Lane, report: ProfileReport, baseline: ProfileReport | undefined): string {
  const { frames, ...total } = report.totals[lane];
  const rows = [...report[lane], { ...total, plugin: 'all', parts: {} }].map(
    ({ plugin, p50, p95, p99, max, overruns, parts }) => {
      const before =
        plugin === 'all' ? baseline?.totals?.[lane] : baseline?.[lane].find((row) => row.plugin === plugin);
      const change = before ? `${p95 >= before.p95 ? '+' : ''}${(p95 - before.p95).toFixed(3)}` : 'new';
      return [
        plugin,
        ...[p50, p95, p99, max].map((ms) => ms.toFixed(3)),
        String(overruns),
        ...(baseline ? [change] : []),
        Object.keys(parts)[0] ?? '',
      ];
    },
  );
  const head = [
    `${lane}, ${frames} ${lane === 'worker' ? 'ticks' : 'frames'}`,
    'p50',
    'p95',
    'p99',
    'max',
    'overruns',
    ...(baseline ? ['p95 change'] : []),
    'mostly in',
  ];
  const width = Math.max(...[head, ...rows].map(([name]) => name!.length));
  function padded(cell: string, column: number): string {
    if (column === 0) return cell.padEnd(width);
    return column === head.length - 1 ? `  ${cell}` : cell.padStart(11);
  }
  const line = (cells: string[]) => cells.map(padded).join('').trimEnd();
  return [head, ...rows].map(line).join('\n');
}
