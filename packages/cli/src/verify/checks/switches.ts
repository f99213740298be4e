import { join } from 'node:path';
import { Origin } from '@gable/core/host';
import { worldChanges } from '../differences.ts';
import type { Leftover } from '../leftovers.ts';
import { calledIn, countCalls } from '../probe/called.ts';
import { type Finding, type Outcome, counted, distinct, outcomeOf, sentence } from '../report.ts';
import type { Trial } from '../trial.ts';
import { leftoverFindings } from './left-behind.ts';
import { setupFindings } from './setup-changes.ts';

const SHORT_PLAY = 40;
/** A plugin is switched off and on this often, with this many ticks after each time, to see whether its entities pile up. */
const ROUNDS = 3;
const ROUND_TICKS = 10;

export async function switches(trial: Trial): Promise<Outcome> {
  await trial.open(trial.take.end);
  await trial.play(SHORT_PLAY);
  await trial.player!.flourish(trial.repertoire);
  await trial.switch(false);

  const timers = await timersOf(trial);
  const stillRunning = await playWithoutIt(trial);
  const findings = [
    ...(await stopErrorsOf(trial)),
    // A timer that is left also runs, and says more about the cause.
    ...(timers.length > 0 ? timers : stillRunning),
    ...(await entitiesOf(trial)),
  ];

  const before = await trial.snapshot();
  await trial.switch(true);
  const changes = worldChanges(before, await trial.snapshot());
  findings.push(...(await setupFindings(trial, 'When it is switched on again', changes)));
  await trial.play(SHORT_PLAY);
  return outcomeOf(findings.length > 0 ? findings : await lateSpawnsOf(trial));
}

/** Finds what a half spawns in its first ticks, by playing the same ticks with and without switching it. */
async function lateSpawnsOf(trial: Trial): Promise<Finding[]> {
  const { job, probe, places, plugin } = trial;
  if (!job.hasWorker) return [];

  async function entitiesAfter(between: () => Promise<void>): Promise<number[]> {
    await trial.open(trial.take.end);
    await trial.tick(ROUND_TICKS);
    for (let round = 0; round < ROUNDS; round++) {
      await between();
      await trial.tick(ROUND_TICKS);
    }
    return probe.call('entitiesOf', plugin);
  }
  const steady = await entitiesAfter(async () => {});
  const switched = await entitiesAfter(() => trial.without(async () => {}));
  if (switched.length - steady.length < ROUNDS) return [];
  return [
    {
      cause: 'spawn after setup',
      text: `It has ${switched.length} entities after being switched off and on ${ROUNDS} times, and ${steady.length} if it is left on.`,
      place: places.within(plugin, await probe.call('birthOf', Math.max(...switched))),
      fix: "Its entities come back by themselves, but its variables start afresh. Spawn only if they are not there: look in a saved component's store, or remember them in ctx.saved.",
    },
  ];
}

async function timersOf({ probe, leftovers, places, plugin }: Trial): Promise<Finding[]> {
  const inWorker = (await probe.call('timers')).map(({ source, stack }) => ({
    kind: source,
    what: `A ${source} in the worker`,
    stack,
  }));
  const onMain = await leftovers.find(({ stack }) => places.callerOf(stack)?.plugin === plugin);
  return leftoverFindings([...(inWorker as Leftover[]), ...onMain], plugin, places);
}

/** Any of its functions that runs now is held by someone, whatever kind of list it was put on. */
async function playWithoutIt(trial: Trial): Promise<Finding[]> {
  const { job, probe, places, plugin } = trial;
  const others = trial.repertoire.moves.filter(({ isOwn }) => !isOwn);
  countCalls();
  await probe.call('countCalls');
  await trial.player!.play({ ...trial.repertoire, moves: others }, job.seed, SHORT_PLAY);
  const called = {
    main: calledIn(join(job.bundle, 'main.mjs')),
    worker: job.generates ? [] : await probe.call('calledIn', join(job.bundle, 'worker.mjs')),
  };

  return Object.entries(called).flatMap(([thread, frames]): Finding[] => {
    const own = frames.flatMap((frame) => places.within(plugin, frame) ?? []);
    // The engine calls what a contract defines, such as the checks of options, also while the plugin is off.
    const place = own.findLast((text) => !/\/contract\.\w+:/.test(`/${text}`));
    if (place === undefined) return [];
    const text = `A function of its ${thread} half is still called when it is off.`;
    const fix =
      'Take it off the list that holds it, in ctx.onDispose. A service should keep its listeners in Hooks, under the user that it is given.';
    return [{ cause: 'listener', text, place, fix }];
  });
}

async function entitiesOf({ ctx, probe, places, plugin }: Trial): Promise<Finding[]> {
  const origins = ctx.store(Origin);
  const onMain = origins.all().filter((entity) => entity < 0 && origins.get(entity)!.plugin === plugin);
  const left = [...(await probe.call('entitiesOf', plugin)), ...onMain];
  if (left.length === 0) return [];
  return [
    {
      cause: 'entity',
      text: `It has ${counted(left.length, 'entity', 'entities')} in the world when it is off, made as it stopped or later.`,
      place: places.within(plugin, await probe.call('birthOf', left[0]!)),
      fix: 'Make no entity in ctx.onDispose. Wrap a callback that may come late in ctx.guard, so that it does nothing once the plugin is off.',
    },
  ];
}

async function stopErrorsOf({ probe, stopErrors, places, plugin }: Trial): Promise<Finding[]> {
  const own = [...stopErrors, ...(await probe.call('stopErrors'))].filter((error) => error.plugin === plugin);
  const findings = own.map(({ message, stack }) => ({
    cause: 'error',
    text: `It threw as it stopped: ${sentence(message)}`,
    place: places.within(plugin, stack),
    fix: 'Correct what it gives to ctx.onDispose. By then its entities have been put away.',
  }));
  return distinct(findings);
}
