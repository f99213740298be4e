/** The check that a plugin is sound on a server. */
import { seededRandom } from '@gable/core';
import { mishapOf, outcomeOfMishap } from '../faults.ts';
import { BRISK_TICKS, type Move, Player } from '../player.ts';
import { type Finding, type Outcome, blocked, distinct, outcomeOf, sentence } from '../report.ts';
import type { Trial } from '../trial.ts';
import { replicasAgree } from './agreement.ts';
import { tryOpenPorts } from './open-ports.ts';
import { ENTITIES } from './terms.ts';
import { GUEST_LAG, OnlineHalt, OnlineTrial } from './trial.ts';

/** In ticks. */
const LONGEST_PAUSE = 6;
const AFTER_LEAVING = GUEST_LAG;
/** What using a service that is undefined leads to. */
const OF_UNDEFINED = /of undefined|as it is undefined|undefined is not/;

/** Both players make the moves that were found in the play alone. They are twice as quick, for half as long. */
async function playTogether(trial: OnlineTrial, moves: readonly Move[]): Promise<void> {
  const { plugin, seed, ticks } = trial.job;
  const random = seededRandom(seed);
  const tick = (count: number) => trial.tick(count);
  const players = [...trial.players].map(({ ctx, name }) => ({ name, player: new Player({ ctx, plugin, tick }) }));
  for (const [index, { player }] of players.entries()) player.seed(seed + index);
  let left = Math.ceil(Math.min(ticks, BRISK_TICKS) / 2);
  for (let turn = 0; left > 0; turn++) {
    const { name, player } = players[turn % players.length]!;
    const pause = Math.min(left, 1 + Math.floor(random() * LONGEST_PAUSE));
    player.move(moves);
    if (player.last) trial.last = `${name}: ${player.last}`;
    left -= pause;
    await tick(pause);
  }
  for (const { player } of players) player.letGo();
}

async function viewerChanges({ contract, players, places }: OnlineTrial): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { probe } of contract.runs === 'viewer' ? players : []) {
    for (const [part, stack] of (await probe.call('observations')).changes) {
      const isComponent = !part.includes(' ');
      const what = part === ENTITIES ? 'makes or destroys an entity' : `changes ${part}${isComponent ? ' rows' : ''}`;
      findings.push({
        cause: 'viewer changes the world',
        text: `It runs as a viewer, and yet it ${what}. The server never hears of that, so it does not last.`,
        place: places.within(contract.id, stack),
        fix: 'Keep what it shows in a port or a component that is neither saved nor replicated. To change the world, set "runs" to "both", or leave it out.',
      });
    }
  }
  return distinct(findings);
}

async function absentService({ mishap, machine }: OnlineHalt): Promise<string | undefined> {
  if (!machine || !OF_UNDEFINED.test(mishap.message) || mishap.where.endsWith('page')) return undefined;
  const { absentServices } = await machine.probe.call('observations');
  return [...absentServices].at(-1);
}

async function outcomeOfHalt(trial: OnlineTrial, halt: OnlineHalt): Promise<Outcome> {
  const outcome = outcomeOfMishap(halt.mishap, trial.job.plugin, trial.places, trial.last);
  const [finding] = outcome.findings;
  const provider = finding && (await absentService(halt));
  if (!finding || !provider) return outcome;
  const isOnServer = halt.machine === trial.server;
  const runs = isOnServer ? "runs only in the players' replicas" : 'runs only on the server';
  const side = isOnServer ? 'authority' : 'replica';
  return outcomeOf([
    {
      cause: 'service elsewhere',
      text: `${finding.text} It uses the service of "${provider}", which ${runs}.`,
      place: finding.place,
      fix: `Use that service only where ctx.side is not "${side}", or have this plugin run where "${provider}" does.`,
    },
  ]);
}

/** A plugin's fault also rejects whatever was waiting for it, and says more than that does. */
function haltBehind(trial: OnlineTrial, error: unknown): OnlineHalt {
  if (error instanceof OnlineHalt) return error;
  try {
    trial.checkFaults();
  } catch (halt) {
    return halt as OnlineHalt;
  }
  return new OnlineHalt(mishapOf(error, 'online'));
}

async function tryOut(trial: OnlineTrial, { start, repertoire }: Trial): Promise<Outcome> {
  const { host, guest } = await trial.begin(start);
  await playTogether(trial, repertoire.moves);
  const changes = await viewerChanges(trial);
  // What a viewer changes also sets its replica apart.
  const agreement = changes.length > 0 ? outcomeOf(changes) : await replicasAgree(trial);
  const findings = [...agreement.findings, ...(await tryOpenPorts(trial, guest))];
  if (findings.length > 0) return outcomeOf(findings);
  for (const player of [host, guest]) {
    await trial.leave(player);
    await trial.tick(AFTER_LEAVING);
  }
  return agreement;
}

export async function online(alone: Trial): Promise<Outcome> {
  alone.game.dispose();
  const trial = new OnlineTrial(alone);
  let outcome: Outcome;
  try {
    outcome = await tryOut(trial, alone);
  } catch (error) {
    const halt = haltBehind(trial, error);
    if (!trial.world) return blocked(`The server did not start. ${sentence(halt.message)}`);
    outcome = await outcomeOfHalt(trial, halt);
  }
  return { ...outcome, note: [outcome.note ?? [], trial.notes].flat().join('\n') || undefined };
}
