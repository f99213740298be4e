/** Says how two plays, or two saved games, differ. */
import type { GableMap, SavedEntity, Section } from '@gable/core';
import type { Trace } from './probe/launcher.ts';
import type { Parts, TracedTick } from './probe/tracer.ts';

/** A body's numbers pass through Rapier's single precision when it is loaded. */
const LOAD_TOLERANCE = 1e-4;
const LONGEST_VALUE = 60;

export const shortened = (text: string): string =>
  text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 3)}...` : text;

const shown = (value: unknown) => (value === undefined ? 'missing' : shortened(JSON.stringify(value)));
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Where two pieces of JSON first differ, as the end of a sentence: ` (x) is 2 instead of 1`. */
function change(expected: unknown, found: unknown, tolerance = 0, path = ''): string | undefined {
  if (isObject(expected) && isObject(found)) {
    for (const key of new Set([...Object.keys(expected), ...Object.keys(found)])) {
      const inner = change(expected[key], found[key], tolerance, path ? `${path}.${key}` : key);
      if (inner) return inner;
    }
    return undefined;
  }
  const areNumbers = typeof expected === 'number' && typeof found === 'number';
  const isClose = areNumbers && Math.abs(expected - found) <= tolerance * Math.max(1, Math.abs(expected));
  if (expected === found || isClose) return undefined;
  if (!path && expected === undefined) return ' exists, and did not before';
  if (!path && found === undefined) return ' is missing';
  return `${path && ` (${path})`} is ${shown(found)} instead of ${shown(expected)}`;
}

const parsed = (json: string | null | undefined): unknown => {
  try {
    return JSON.parse(json ?? '');
  } catch {
    return json ?? undefined;
  }
};

export interface Divergence {
  readonly tick: number;
  /** Like `at tick 12, the Transform of entity 3 (x) is 2 instead of 1`. */
  readonly text: string;
}

type Kind = Exclude<keyof TracedTick, 'tick'>;

/** The first tick at which the second play is not the first. What is `sent` counts only where both plays send it. */
export function divergence(first: Trace, second: Trace, kinds: readonly Kind[]): Divergence | undefined {
  const sofar: Parts = {};
  for (const [index, expected] of first.ticks.entries()) {
    const found = second.ticks[index];
    if (!found) break;
    for (const kind of kinds) {
      const names = Object.keys({ ...expected[kind], ...found[kind] });
      for (const name of names) {
        if (expected[kind][name] === found[kind][name]) continue;
        if (kind === 'sent' && !(name in expected[kind] && name in found[kind])) continue;
        const valueIn = (parts: Parts) => parsed(name in parts ? parts[name] : sofar[name]);
        const how = change(valueIn(expected[kind]), valueIn(found[kind]));
        if (how) return { tick: expected.tick, text: `at tick ${expected.tick}, ${name}${how}` };
      }
      Object.assign(sofar, expected[kind]);
    }
  }
  return undefined;
}

export interface WorldChange {
  readonly kind: 'more entities' | 'fewer entities' | 'changed';
  /** What has changed, without its values, so that the same change can be known in another comparison. */
  readonly subject: string;
  readonly text: string;
  /** One of the entities that have come. */
  readonly newcomer?: number | undefined;
}

function* entityChanges(plugin: string, before: readonly SavedEntity[], after: readonly SavedEntity[]) {
  const known = new Map(before.map((entity) => [entity.id, entity]));
  if (before.length !== after.length) {
    const kind = after.length > before.length ? 'more entities' : 'fewer entities';
    const text = `the number of entities of "${plugin}" goes from ${before.length} to ${after.length}`;
    const newcomer = after.find(({ id }) => !known.has(id))?.id;
    yield { kind, subject: text, text, newcomer } satisfies WorldChange;
  }
  // A setup may replace its entities by new ones. That is the same world if they are in the same places.
  const staying = new Set(after.map(({ id }) => id));
  const replaced = before.length === after.length ? before.filter(({ id }) => !staying.has(id)) : [];
  for (const { id, components } of after) {
    const old = known.get(id) ?? replaced.shift();
    const compared = (all: SavedEntity['components']) => (known.has(id) ? all : { Transform: all.Transform });
    const how = old && change(compared(old.components), compared(components), LOAD_TOLERANCE);
    if (how) yield { kind: 'changed', subject: `entity ${id}`, text: `entity ${id}${how}` } satisfies WorldChange;
  }
}

/** A half makes its state when it is set up, and the map has it only once it has been changed. */
function* stateChanges(plugin: string, before: Section, after: Section) {
  const pairs = { state: [before, after], 'game state': [before.game, after.game] };
  for (const [name, [old, now]] of Object.entries(pairs)) {
    const subject = `the saved ${name} of "${plugin}"`;
    const how = change(old?.state, now?.state);
    if (how) yield { kind: 'changed', subject, text: subject + how } satisfies WorldChange;
  }
}

function sameCells(a: ReadonlyMap<number, Uint16Array> = new Map(), b: typeof a = new Map()): boolean {
  return a.size === b.size && [...a].every(([key, cells]) => cells.join() === b.get(key)?.join());
}

export function worldChanges(before: GableMap, after: GableMap): WorldChange[] {
  const changes: WorldChange[] = [];
  for (const plugin of Object.keys({ ...before.sections, ...after.sections })) {
    const old = before.sections[plugin] ?? {};
    const now = after.sections[plugin] ?? {};
    changes.push(...entityChanges(plugin, old.entities ?? [], now.entities ?? []), ...stateChanges(plugin, old, now));
  }
  const markers = change(before.markers, after.markers);
  if (markers) changes.push({ kind: 'changed', subject: 'markers', text: `the list of markers${markers}` });
  if (!sameCells(before.chunks, after.chunks) || !sameCells(before.generator?.edits, after.generator?.edits))
    changes.push({ kind: 'changed', subject: 'voxels', text: 'the voxels are not the same' });
  return changes;
}
