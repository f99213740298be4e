/** Runs the checks in a thread of their own, and ends it if a plugin hangs there or in the simulation. */
import { Worker } from 'node:worker_threads';
import { Watchdog } from '@gable/core/host';
import { processorTime } from '../node/host.ts';

import { mishapOf, outcomeOfMishap } from './faults.ts';
import { outcomeOfHang, sampleThreads } from './hangs.ts';
import type { Job, News, Unreached } from './job.ts';
import { Places } from './places.ts';
import { type CheckResult, type Coverage, type Outcome, blocked } from './report.ts';

export interface Examination {
  /** One for each of the job's checks. */
  readonly results: readonly CheckResult[];
  readonly coverage: Coverage | null;
  readonly unreached: readonly Unreached[];
  readonly hasService: boolean;
  /** The plugins that make a player, for a job with no checks. */
  readonly players: readonly string[];
  /** The warnings of actions that share a control, for a job with no checks. */
  readonly clashes: readonly string[];
  readonly hasTextures: boolean;
}

const ENTRY = new URL('./examine.js', import.meta.url);
/** A loop is known by a silence of this many times the patience, which leaves room for this thread's own work. */
const SILENCE = 2;
/** A job that never ends gives signs of life, so it is known by a step that takes this many times the patience. */
const STALL = 10;

/** `patience` is the config's `watchdog`, in milliseconds. Only processor time counts towards it. */
export async function examine(job: Job, patience: number): Promise<Examination> {
  const results: CheckResult[] = [];
  const players: string[] = [];
  const unreached: Unreached[] = [];
  const clashes: string[] = [];
  let hasService = false;
  let hasTextures = false;
  let coverage: Coverage | null = null;
  const places = new Places(job.bundle, job.folders);
  // What plugins print would be repeated by every replay, and standard output is for the report.
  const thread = new Worker(ENTRY, { workerData: job, stdout: true, stderr: true, execArgv: [] });
  thread.stdout.resume();
  thread.stderr.resume();

  let end!: (last?: Outcome) => void;
  const ended = new Promise<Outcome | undefined>((resolve) => {
    end = resolve;
  });
  let signs = 0;
  let isSampling = false;

  async function investigate(hasStalled: boolean): Promise<void> {
    if (isSampling) return;
    isSampling = true;
    const signsBefore = signs;
    const hang = outcomeOfHang(await sampleThreads(), job.plugin, places, hasStalled);
    isSampling = false;
    if (hasStalled)
      end(hang ?? blocked('The game got no further, and no plugin was running. It may wait for a promise.'));
    else if (hang && signs === signsBefore) end(hang);
    else silence.heard();
  }
  const silence: Watchdog = new Watchdog(
    { patience: patience * SILENCE },
    processorTime,
    () => void investigate(false),
  );
  const stall = new Watchdog({ patience: patience * STALL }, processorTime, () => void investigate(true));
  silence.watch();
  stall.watch();

  thread.on('message', (news: News) => {
    signs++;
    silence.heard();
    if (news.kind !== 'alive') stall.heard();
    if (news.kind === 'result') results.push(news.result);
    if (news.kind === 'coverage') coverage = news.coverage;
    if (news.kind === 'unreached') unreached.push(...news.uses);
    if (news.kind === 'service') hasService = true;
    if (news.kind === 'player') players.push(news.plugin);
    if (news.kind === 'clashes') clashes.push(...news.warnings);
    if (news.kind === 'textures') hasTextures = true;
    if (news.kind === 'done') end();
  });
  thread.on('error', (error) => end(outcomeOfMishap(mishapOf(error, 'on the main thread'), job.plugin, places)));
  thread.on('exit', (code) => end(blocked(`Something ended the game's main thread, with the code ${code}.`)));

  const last = await ended;
  silence.stop();
  stall.stop();
  await thread.terminate();
  const left = job.checks.slice(results.length);
  const rest = left.map((check, index) => ({
    check,
    ...(index === 0 && last ? last : blocked('An earlier check did not get through.')),
  }));
  return { results: [...results, ...rest], coverage, unreached, hasService, players, clashes, hasTextures };
}
