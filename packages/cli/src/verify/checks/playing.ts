/** The checks that the plugin starts and plays. They also make what the later checks work from. */
import { GableError, messageOf } from '@gable/core';
import { addStandIn, openGround, prepareGround } from '../ground.ts';
import { type Outcome, blocked, outcomeOf, quoted } from '../report.ts';
import type { Trial } from '../trial.ts';
import { engineWarnings } from '../warnings.ts';
import { missingAssets } from './assets.ts';
import { unreachedUses } from './unreached.ts';

/** Long enough for the player and the boxes to land. */
const SETTLING_TICKS = 30;
const SHORT_PLAY = 120;

export async function starts(trial: Trial): Promise<Outcome> {
  const { ground, seed, checks } = trial.job;
  await trial.begin();
  try {
    await openGround(trial.ctx, ground, seed);
    await trial.tick(SETTLING_TICKS);
  } catch (error) {
    trial.checkFaults();
    if (!(error instanceof GableError)) throw error;
    return blocked(`${messageOf(error)} Name another map with --map, or leave it out with --no-map.`);
  }
  if (checks.includes('plays')) return outcomeOf([]);

  // The other checks have more plugins on, so only this one can see a need that shows in play.
  trial.repertoire = await trial.player!.rehearse(seed, trial.job.avoided);
  await trial.play(SHORT_PLAY);
  return outcomeOf([]);
}

export async function plays(trial: Trial): Promise<Outcome> {
  const { ctx, job } = trial;
  await prepareGround(ctx, job.ground);
  const first = await trial.player!.rehearse(job.seed, job.avoided);
  // This comes after the rehearsal, which so finds a plugin that takes a player for granted.
  trial.hasStandIn = job.hasWorker && ctx.focus() === undefined;
  if (trial.hasStandIn) await addStandIn(ctx, () => trial.snapshot());
  await trial.tick(1);
  trial.repertoire = await trial.player!.tryRefusedAgain(first);
  trial.start = await trial.snapshot();
  trial.take = await trial.record();

  const own = trial.repertoire.moves.filter(({ isOwn }) => isOwn);
  const coverage = {
    ticks: trial.take.trace.ticks.length,
    actions: own.filter(({ command }) => !command).map(({ name }) => name),
    commands: own.filter(({ command }) => command).map(({ name }) => name),
    gaps: await gapsIn(trial),
  };
  trial.tell({ kind: 'coverage', coverage });
  if (await trial.probe.call('hasService', trial.plugin)) trial.tell({ kind: 'service' });
  trial.tell({ kind: 'unreached', uses: await unreachedUses(trial) });
  if (ctx.voxels.palette.some(({ textures }) => textures)) trial.tell({ kind: 'textures' });
  const warnings = engineWarnings([...trial.log, ...job.clashes], trial.plugin);
  return outcomeOf([...warnings, ...(await missingAssets(trial))]);
}

async function gapsIn({ job, plugin, probe, repertoire, hasStandIn }: Trial): Promise<string[]> {
  const heard = await probe.call('heardPorts');
  const silent = job.inboundPorts.filter((port) => !heard.includes(`${plugin}.${port}`));
  const gaps = [...repertoire.gaps];
  for (const { name, refusal } of repertoire.refused)
    gaps.push(`the command "${name}", which refused every argument that was made up. ${refusal}`);
  if (silent.length > 0)
    gaps.push(`what it does with a message on ${quoted(silent)}, since none came. --script can prepare the world.`);
  if (hasStandIn) gaps.push('a player who moves, since a box stood in for one. --with adds a plugin that makes one.');
  return gaps;
}
