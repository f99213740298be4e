import { readFile } from 'node:fs/promises';
import { GableError, check } from '@gable/core';
import { readRecording } from '@gable/core/host';
import { ENGINE_ROWS } from '../config/plan.ts';
import { asHtml } from '../gate/as-html.ts';
import { asMarkdown } from '../gate/as-markdown.ts';
import { asText } from '../gate/as-text.ts';
import { parseShare, readBaseline } from '../gate/baseline.ts';
import { inNode } from '../gate/in-node.ts';
import { type Outcome, type Venue, measure } from '../gate/measure.ts';
import type { Programme } from '../gate/play.ts';
import { summarise } from '../gate/summary.ts';
import type { Standards } from '../gate/verdict.ts';
import { diskFiles } from '../node/files.ts';
import type { GameFlags } from './headless.ts';
import { type ScriptLine, linesOf } from './script.ts';

export interface ProfileFlags extends GameFlags {
  /** The plugins of a server that has no config, which its recordings need too. */
  readonly all: readonly string[];
  readonly json?: string | undefined;
  readonly markdown?: string | undefined;
  readonly html?: string | undefined;
  readonly trace?: string | undefined;
  readonly baseline?: string | undefined;
  readonly maxRegression?: string | undefined;
  /** Each is `PLUGIN=MS`. */
  readonly budget: readonly string[];
  readonly repeat?: unknown;
  readonly browser?: boolean;
  readonly window?: string | undefined;
}

const STATUSES = { pass: 0, fail: 1, 'too noisy': 2 };

/** Plays a script or a recording, says where the time went, and returns the exit status of its verdict. */
export async function profile(file: string, flags: ProfileFlags): Promise<number> {
  const budgets = Object.fromEntries(flags.budget.map(parseBudget));
  const repeat = check.integer('--repeat', flags.repeat ?? 3, 1, 50);
  const standards = await standardsOf(flags);
  const programme = await programmeOf(file, Object.keys(budgets));
  const bundled = (await isFromServer(programme)) ? flags.all : flags.bundled;
  const venue = await openVenue({ ...flags, bundled }, budgets);
  try {
    const outcome = await measure(venue, programme, repeat, standards);
    const summary = summarise(file, outcome, standards.baseline, venue.describe());
    process.stdout.write(asText(summary));
    for (const finding of summary.findings) console.error(finding);
    if (flags.json) await diskFiles.write(flags.json, asJson(outcome));
    if (flags.markdown) await diskFiles.write(flags.markdown, asMarkdown(summary));
    if (flags.html) await diskFiles.write(flags.html, asHtml(summary, outcome));
    if (flags.trace) {
      const { play } = await venue.play({ ...programme, wantsTrace: true });
      await diskFiles.write(flags.trace, play.trace!);
    }
    return STATUSES[outcome.verdict];
  } finally {
    await venue.close();
  }
}

function parseBudget(given: string): [string, number] {
  const [, plugin, ms] = /^([^=]+)=(\d*\.?\d+)$/.exec(given) ?? [];
  if (plugin === undefined) throw new GableError(`--budget cannot be "${given}". Write it like --budget builder=0.5`);
  return [plugin, Number(ms)];
}

async function standardsOf({ baseline: file, maxRegression, browser = false }: ProfileFlags): Promise<Standards> {
  const baseline = file === undefined ? undefined : await readBaseline(file);
  if (maxRegression === undefined) return { baseline, mostRegression: undefined };
  if (!baseline) throw new GableError('--max-regression needs a --baseline to compare with.');
  const wasInBrowser = baseline.gate?.place === 'browser';
  if (wasInBrowser !== browser)
    throw new GableError(`"${file}" was made ${browser ? 'without' : 'with'} --browser, so it cannot be compared.`);
  return { baseline, mostRegression: parseShare(maxRegression) };
}

async function programmeOf(file: string, budgeted: readonly string[]): Promise<Programme> {
  const programme = { file, budgeted, engineRows: ENGINE_ROWS };
  if (file.toLowerCase().endsWith('.gablerec')) return programme;
  const lines: ScriptLine[] = [];
  for await (const line of await linesOf(file)) lines.push(line);
  return { ...programme, lines };
}

/** A file that cannot be read is left to the replay, which says why. */
async function isFromServer({ file, lines }: Programme): Promise<boolean> {
  if (lines) return false;
  try {
    return readRecording(await readFile(file)).start.place !== undefined;
  } catch {
    return false;
  }
}

async function openVenue(flags: ProfileFlags, budgets: Readonly<Record<string, number>>): Promise<Venue> {
  if (!flags.browser && flags.window !== undefined) throw new GableError('--window needs --browser.');
  if (!flags.browser) return inNode(flags, budgets);
  const { inBrowser, parseWindow } = await import('../gate/in-browser.ts');
  return inBrowser(flags, budgets, parseWindow(flags.window ?? '960x540'));
}

function asJson({ report, verdict, problems, doubts, place, plays, leastOf, machine, replay }: Outcome): string {
  const gate = { verdict, problems, doubts, place, plays, leastOf, machine, replay };
  return `${JSON.stringify({ ...report, gate }, null, 2)}\n`;
}
