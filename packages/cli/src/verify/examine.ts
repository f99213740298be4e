/** The entry of the thread that runs the checks. It is a game's main thread, so a main half that hangs takes only this one. */
import { parentPort, workerData } from 'node:worker_threads';
import { Focus, GableError } from '@gable/core';
import { useOwnTime } from '../gate/own-time.ts';
import { budget } from './checks/budget.ts';
import { plays, starts } from './checks/playing.ts';
import { replays } from './checks/replays.ts';
import { restarts } from './checks/restarts.ts';
import { saves } from './checks/saves.ts';
import { switches } from './checks/switches.ts';
import { Halt, mishapOf, outcomeOfMishap } from './faults.ts';
import type { Job, News } from './job.ts';
import { type CheckName, type Outcome, blocked, skipped } from './report.ts';
import { Trial } from './trial.ts';
import { isClash } from './warnings.ts';

const CHECKS = { starts, plays, replays, saves, switches, restarts, budget, online };
/** Signs of life are sent no more often than this, in milliseconds. */
const SIGN_INTERVAL = 50;

const job = workerData as Job;
const toldAt = new Map<string, number>();

function tell(news: News): void {
  const isSign = news.kind === 'alive' || news.kind === 'progress';
  if (isSign && Date.now() - (toldAt.get(news.kind) ?? 0) < SIGN_INTERVAL) return;
  toldAt.set(news.kind, Date.now());
  parentPort!.postMessage(news);
}

/** A plugin's fault also rejects whatever was waiting for it, and says more than that does. */
function haltBehind(error: unknown): Halt {
  if (error instanceof Halt) return error;
  try {
    trial.checkFaults();
  } catch (halt) {
    return halt as Halt;
  }
  return new Halt(mishapOf(error, 'during this check'));
}

let needsRecovery = false;
let hasFailed = false;

/** It comes last, since it ends the game that was played alone. Its code needs `@gable/net`, which a project may lack. */
async function online(alone: Trial): Promise<Outcome> {
  if (hasFailed) return skipped('It is tried there once it has no fault when it is played alone.');
  return (await import('./online/check.ts')).online(alone);
}

async function attempt(check: CheckName): Promise<Outcome> {
  try {
    if (needsRecovery) await trial.recover();
    needsRecovery = false;
    if (trial.player) trial.player.last = undefined;
    return await CHECKS[check as keyof typeof CHECKS](trial);
  } catch (error) {
    const { mishap } = haltBehind(error);
    needsRecovery = true;
    if (error instanceof GableError && mishap.message === error.message && !mishap.plugin)
      return blocked(error.message);
    return outcomeOfMishap(mishap, job.plugin, trial.places, trial.player?.last);
  }
}

async function survey(): Promise<void> {
  await trial.begin().catch(() => {});
  await trial.ctx.map.open(undefined, { play: true });
  tell({ kind: 'clashes', warnings: trial.log.filter(isClash) });
  const { sections } = await trial.snapshot();
  const makers = Object.entries(sections).filter(([, { entities }]) =>
    entities?.some((one) => Focus.name in one.components),
  );
  for (const [plugin] of makers) tell({ kind: 'player', plugin });
}

useOwnTime();
const trial = new Trial(job, tell);
if (job.checks.length === 0) await survey().catch(() => {});
for (const check of job.checks) {
  const outcome = await attempt(check);
  tell({ kind: 'result', result: { check, ...outcome } });
  hasFailed ||= outcome.outcome === 'failed';
  // The later checks work from the recorded play.
  const isStuck = check === 'starts' ? outcome.outcome !== 'passed' : !trial.take;
  if (isStuck) break;
}
tell({ kind: 'done' });
