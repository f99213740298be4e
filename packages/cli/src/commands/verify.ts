import { setFlagsFromString } from 'node:v8';
import { type Configured, GableError, check } from '@gable/core';
import { diskFiles } from '../node/files.ts';
import { asText } from '../verify/as-text.ts';
import { BrowserCheck } from '../verify/in-browser.ts';
import { Project, type ProjectFlags } from '../verify/project.ts';
import type { PluginReport } from '../verify/report.ts';
import { type Settings, Verifier } from '../verify/verifier.ts';
import { linesOf } from './script.ts';

export interface VerifyFlags extends ProjectFlags {
  readonly with: readonly string[];
  readonly avoid: readonly string[];
  readonly script: string | undefined;
  readonly seed: unknown;
  readonly ticks: unknown;
  /** A file, or `false` for the lawn. */
  readonly map: unknown;
  readonly online: unknown;
  readonly browser: unknown;
  /** A file, or `true` for standard output. */
  readonly json: unknown;
}

const STATUS = { pass: 0, fail: 1, incomplete: 2 };

async function settingsOf(flags: VerifyFlags, project: Project): Promise<Settings> {
  const seed = check.integer('--seed', flags.seed ?? 1, 0, 2 ** 31 - 1);
  const ticks = flags.ticks === undefined ? undefined : check.integer('--ticks', flags.ticks, 60, 36_000);
  const without = flags.without ?? [];
  for (const id of without) await project.named(id);
  const added: Configured[] = [];
  for (const name of flags.with) added.push(await project.named(name));
  const script: string[] = [];
  for await (const { text } of flags.script === undefined ? [] : await linesOf(flags.script)) script.push(text);
  const map = flags.map === false ? undefined : (flags.map ?? project.plan?.game.map);
  return {
    seed,
    ticks,
    added,
    without,
    avoided: flags.avoid,
    ground: { map: map === undefined ? undefined : check.text('--map', map), script },
    online: flags.online !== false,
    browser: flags.browser === false ? undefined : new BrowserCheck(),
  };
}

/** Prints a report on each plugin. Returns the exit status. */
export async function verify(names: readonly string[], flags: VerifyFlags): Promise<number> {
  const { json } = flags;
  // Standard output is for the report alone, and a config or a contract may print.
  for (const level of ['log', 'info', 'debug'] as const) console[level] = console.error;
  if (typeof json === 'string' && !json.endsWith('.json'))
    throw new GableError(`--json cannot write to "${json}". Name a .json file, or put --json after the plugins' ids.`);
  // Each trial starts new threads, which would spend a tenth of their time on growing their heaps.
  setFlagsFromString('--min-semi-space-size=8');
  const project = await Project.open(flags);
  const tried = names.length === 0 ? project.own() : [];
  for (const name of names) tried.push(await project.named(String(name)));
  const settings = await settingsOf(flags, project);

  const verifier = new Verifier(project, settings);
  const plugins: PluginReport[] = [];
  try {
    for (const plugin of tried) {
      const report = await verifier.verify(plugin);
      if (json !== true) process.stdout.write(`${plugins.length > 0 ? '\n' : ''}${asText(report)}\n`);
      plugins.push(report);
    }
  } finally {
    await settings.browser?.close();
  }

  const verdicts = plugins.map((report) => report.verdict);
  const verdict = (['fail', 'incomplete'] as const).find((one) => verdicts.includes(one)) ?? 'pass';
  const passed = verdicts.filter((one) => one === 'pass').length;
  const text = `${JSON.stringify({ verdict, plugins }, null, 2)}\n`;
  if (json === true) process.stdout.write(text);
  else if (plugins.length > 1) process.stdout.write(`\n${passed} of ${plugins.length} plugins pass.\n`);
  if (typeof json === 'string') await diskFiles.write(json, text);
  return STATUS[verdict];
}
