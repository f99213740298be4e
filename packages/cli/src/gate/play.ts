/** Plays a script or a recording once, in Node or on the page. */
import {
  type Budgets,
  GableError,
  type ProfiledFrame,
  type ReplayResult,
  check,
  chromeTrace,
  messageOf,
} from '@gable/core';
import type { HostedGame } from '@gable/core/host';
import type { ScriptLine } from '../commands/script.ts';
import { Samples, type Times } from './samples.ts';

export interface Programme {
  readonly file: string;
  /** A script's commands. A recording has none. */
  readonly lines?: readonly ScriptLine[] | undefined;
  /** The names that were given budgets, and the rows that may have one though they are no plugins. */
  readonly budgeted: readonly string[];
  readonly engineRows: readonly string[];
  readonly wantsTrace?: boolean;
}

export interface Play {
  readonly times: Times;
  readonly budgets: Budgets;
  readonly counters: Readonly<Record<string, number>>;
  readonly faults: readonly { readonly plugin: string; readonly message: string }[];
  readonly replay: ReplayResult | null;
  readonly trace: string | null;
}

const MOST_TRACED_FRAMES = 50_000;

export async function play(game: HostedGame, programme: Programme): Promise<Play> {
  const { file, lines, budgeted, engineRows, wantsTrace } = programme;
  const { profile, plugins } = game.context;
  const names = [...plugins.list().map(({ id }) => id), 'physics', ...engineRows];
  for (const name of budgeted) check.choice('The plugin of --budget', name, names);

  const samples = new Samples();
  const traced: ProfiledFrame[] = [];
  const stopListening = profile.onFrame((frame) => {
    samples.add(frame);
    if (wantsTrace && traced.length < MOST_TRACED_FRAMES) traced.push(frame);
  });
  game.frameEachTick();
  const replay = lines ? await runScript(game, file, lines) : await runRecording(game, file);
  const { totals, counters } = profile.report();
  stopListening();
  if (totals.worker.frames === 0)
    throw new GableError(`"${file}" ran no tick, so there is nothing to measure. Add "tick 600".`);

  return {
    times: samples.times(totals.worker.frames, totals.jobs.frames),
    budgets: profile.budgets,
    counters,
    faults: game.faults.map(({ plugin, message }) => ({ plugin, message })),
    replay,
    trace: wantsTrace ? chromeTrace(traced) : null,
  };
}

async function runRecording(game: HostedGame, file: string): Promise<ReplayResult> {
  const quoted = `"${file.replaceAll('"', '\\"')}"`;
  const { ticks, differsAt, hash } = (await game.run(`replay ${quoted} 1`)) as ReplayResult;
  return { ticks, differsAt, hash };
}

async function runScript(game: HostedGame, file: string, lines: readonly ScriptLine[]): Promise<null> {
  for (const { text, number } of lines) {
    try {
      await runLine(game, text);
    } catch (error) {
      throw new GableError(`${file}, line ${number}: ${messageOf(error)}`);
    }
  }
  return null;
}

/** Ticks go one to a command, so that the jobs of each run before the next, as they do in play. */
async function runLine(game: HostedGame, text: string): Promise<void> {
  const ticks = Number(/^\s*tick\s+(\d{1,7})\s*$/.exec(text)?.[1] ?? 0);
  if (ticks === 0) await game.run(text);
  for (let done = 0; done < ticks; done++) await game.run('tick 1');
}
