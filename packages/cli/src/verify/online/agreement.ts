/** Finds what stays different between the server and a replica, in a world that may never come to rest. */
import { crc32 } from 'node:zlib';
import { CHUNK, Focus, type GableMap, chunkCoords, physics } from '@gable/core';
import { sameData } from '@gable/core/host';
import { shortened } from '../differences.ts';
import { type Finding, type Outcome, blocked, outcomeOf } from '../report.ts';
import { ENTITIES } from './terms.ts';
import { GUEST_LAG, type OnlineTrial, type Participant, type Probe } from './trial.ts';

/** One thing that a replica should have as the server has it. */
interface Fact {
  readonly value: unknown;
  /** How the value is told, if it is not shown as it is. */
  readonly words?: string;
  /** The part of the world, as the probe names it. */
  readonly part: string;
  /** The plugins whose entity or component it is. */
  readonly owners: readonly string[];
  /** How far a number may be off while it keeps changing. */
  readonly slack?: number;
}

/** By what each is about, like `Door.open of entity 3`. */
type Facts = Map<string, Fact>;
/** A fact on the server, and in the replica. */
type Pair = readonly [real: Fact, copy: Fact];

/** Ticks before each look. They are uneven, so that what blinks is not always caught at the same moment. */
const PAUSES = [GUEST_LAG + 6, 5, 7, 11, 4, 13, 8, 17];
const SLACK = 1e-6;
/** A Transform that moves is sent in steps of less than this. */
const MOTION_SLACK = 0.05;

async function entityFacts({ contracts }: OnlineTrial, probe: Probe): Promise<Facts> {
  const entities = await probe.call('entities');
  const facts: Facts = new Map();
  for (const { id: plugin, components } of contracts) {
    const ids = [...entities].flatMap(([id, entity]) => (entity.plugin === plugin ? id : [])).sort((a, b) => a - b);
    const list = { value: ids, words: `${ids.length} long`, part: ENTITIES, owners: [plugin] };
    facts.set(`the list of the entities of "${plugin}"`, list);
    // Only its owner is sent a Focus.
    for (const { name, steps, motion } of components.filter((one) => one.replicated && one.name !== Focus.name)) {
      for (const [id, { rows, plugin: maker }] of entities) {
        const about = { part: name, owners: [plugin, maker] };
        const row = rows[name];
        facts.set(`the ${name} of entity ${id}`, { ...about, value: !!row, words: row ? 'there' : 'missing' });
        for (const [field, value] of Object.entries(row ?? {}))
          facts.set(`${name}.${field} of entity ${id}`, {
            ...about,
            value,
            slack: steps?.[field] ?? (motion ? MOTION_SLACK : 0),
          });
      }
    }
  }
  return facts;
}

function cellFacts({ chunks, generator }: GableMap, keys: Iterable<number>): Facts {
  const facts: Facts = new Map();
  for (const key of keys) {
    const cells = (generator?.edits ?? chunks).get(key);
    const value = cells ? crc32(cells) : 0;
    const corner = chunkCoords(key).map((part) => part * CHUNK);
    facts.set(`the chunk from ${corner.join(', ')}`, { value, words: '', part: 'the voxels', owners: [physics.id] });
  }
  return facts;
}

async function look(trial: OnlineTrial, { probe, ctx }: Participant): Promise<Map<string, Pair>> {
  const maps = [trial.world.supervisor.worlds.checkpoint.snapshot(false), ctx.map.snapshot()] as const;
  const keys = new Set(maps.flatMap(({ chunks, generator }) => [...(generator?.edits ?? chunks).keys()]));
  const real = new Map([...(await entityFacts(trial, trial.server.probe)), ...cellFacts(maps[0], keys)]);
  const copies = new Map([...(await entityFacts(trial, probe)), ...cellFacts(maps[1], keys)]);
  const differing = new Map<string, Pair>();
  for (const [subject, fact] of real) {
    const copy = copies.get(subject);
    if (copy && !agrees(fact, copy)) differing.set(subject, [fact, copy]);
  }
  return differing;
}

function agrees({ value, slack = 0 }: Fact, copy: Fact): boolean {
  if (Object.is(value, copy.value)) return true;
  const areNumbers = typeof value === 'number' && typeof copy.value === 'number';
  return areNumbers ? Math.abs(value - copy.value) <= slack + SLACK : sameData(value, copy.value);
}

/** What changes on both sides is only late. What differs at every look, and stands still on one side, is wrong. */
function isLasting(pairs: readonly Pair[]): boolean {
  const standsStill = (side: 0 | 1) => pairs.every((pair) => sameData(pair[side].value, pairs[0]![side].value));
  return standsStill(0) || standsStill(1);
}

interface Difference {
  readonly player: Participant;
  readonly subject: string;
  readonly pairs: readonly Pair[];
}

async function lastingDifferences(trial: OnlineTrial): Promise<Difference[]> {
  let open: Difference[] | undefined;
  for (const pause of PAUSES) {
    await trial.tick(pause);
    const next: Difference[] = [];
    for (const player of trial.players) {
      for (const [subject, pair] of await look(trial, player)) {
        const before = open?.find((one) => one.player === player && one.subject === subject);
        const pairs = [...(before?.pairs ?? []), pair];
        if ((before || !open) && isLasting(pairs)) next.push({ player, subject, pairs });
      }
    }
    open = next;
    if (open.length === 0) break;
  }
  return open ?? [];
}

function textOf({ player, subject, pairs }: Difference): string {
  const [real, copy] = pairs.at(-1)!.map(({ value, words }) => words ?? shortened(JSON.stringify(value) ?? 'missing'));
  const how = real === copy ? `is not the same on the server as` : `is ${real} on the server, and ${copy}`;
  return `A second after the last input, ${subject} ${how} in ${player.name}'s replica.`;
}

const FIXES = {
  predicted:
    'A replica has no ctx.saved state, no unreplicated rows and no input but its own, so it must not decide this. Do it only where ctx.side is not "replica".',
  unannounced:
    'Change a row with set, or call write(index) before you write to its columns. A change made in place is never sent.',
};

/** Lets the players stand still, and compares their replicas with the server. */
export async function replicasAgree(trial: OnlineTrial): Promise<Outcome> {
  const { plugin } = trial.job;
  const differences = await lastingDifferences(trial);
  for (const difference of differences) {
    const { part, owners } = difference.pairs[0]![0];
    const { changes } = await difference.player.probe.call('observations');
    const stack = changes.get(part);
    if (stack === undefined && !owners.includes(plugin)) continue;
    const finding: Finding = {
      cause: 'replica differs',
      text: textOf(difference),
      place: trial.places.within(plugin, stack),
      fix: stack === undefined ? FIXES.unannounced : FIXES.predicted,
    };
    return outcomeOf([finding]);
  }
  const [other] = differences;
  return other ? blocked(`${textOf(other)} Another plugin is likelier to be at fault for that.`) : outcomeOf([]);
}
