/** A world as rows of bytes by key, which is how both stores keep it. A change to the world changes only its own rows. */
import {
  GableError,
  type GableMap,
  type MapChanges,
  type OwnedEntity,
  type Section,
  applyMapChanges,
  messageOf,
  readMap,
  writeMap,
} from '@gable/core';
import { checkMap } from '@gable/core/host';
import { type WorldRecord, checkRecord } from '../authority/record.ts';
import { type StoredWorld, quote } from './store.ts';

export type Rows = ReadonlyMap<string, Uint8Array>;
/** `null` stands for a row that has gone. */
export type RowChanges = ReadonlyMap<string, Uint8Array | null>;

type Clock = Pick<MapChanges, 'tick' | 'seed' | 'nextEntity'>;

export const RECORD = 'record';
/** Begins the keys of the map that a host has last replaced by another. */
export const FORMER = 'former/';

export const isOfMap = (key: string): boolean => key !== RECORD && !key.startsWith(FORMER);

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true });
/** A level that has not been entered since is the same object, and is not turned into text again. */
const levelRows = new WeakMap<GableMap, Uint8Array>();

export const jsonRow = (value: unknown): Uint8Array => encoder.encode(JSON.stringify(value));

/** A chunk's numbers never change, so its row shares their memory. */
const numbersRow = (numbers: Uint16Array) => new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);

/** A key is the row's kind, a colon, and in JSON which one of that kind it is. */
const keyOf = (kind: string, which: string | number) => `${kind}:${JSON.stringify(which)}`;

function levelRow(level: GableMap): Uint8Array {
  const row = levelRows.get(level) ?? encoder.encode(writeMap(level));
  levelRows.set(level, row);
  return row;
}

/** The rows that a change set names. */
export function rowsOfChanges(changes: MapChanges): Map<string, Uint8Array | null> {
  const { tick, seed, nextEntity } = changes;
  const rows = new Map<string, Uint8Array | null>([['clock', jsonRow({ tick, seed, nextEntity })]]);
  for (const part of ['palette', 'markers', 'options', 'generator'] as const) {
    if (changes[part]) rows.set(part, jsonRow(changes[part]));
  }
  for (const [key, packed] of changes.chunks) rows.set(keyOf('chunk', key), packed && numbersRow(packed));
  for (const [key, runs] of changes.edits) rows.set(keyOf('edits', key), runs && numbersRow(runs));
  for (const [id, entity] of changes.entities) rows.set(keyOf('entity', id), entity && jsonRow(entity));
  for (const [plugin, section] of changes.sections) rows.set(keyOf('section', plugin), jsonRow(section));
  for (const [name, level] of changes.levels ?? []) rows.set(keyOf('level', name), levelRow(level));
  return rows;
}

/** The rows of a new world. A map that could not be opened again is refused. */
export function rowsOfWorld(record: WorldRecord, map: GableMap): Rows {
  const rows = rowsOfChanges(wholeChanges(checkMap(map)));
  rows.set(RECORD, jsonRow(record));
  return rows as Rows;
}

function wholeChanges({ generator, sections, ...rest }: GableMap): MapChanges {
  const entities = new Map<number, OwnedEntity>();
  const states = new Map<string, Omit<Section, 'entities'>>();
  for (const [plugin, { entities: owned = [], ...state }] of Object.entries(sections)) {
    states.set(plugin, state);
    for (const entity of owned) entities.set(entity.id, { ...entity, plugin });
  }
  const changes = { ...rest, token: '', whole: true, entities, sections: states };
  if (!generator) return { ...changes, edits: new Map() };
  const { edits, ...header } = generator;
  return { ...changes, edits, generator: header };
}

/** Each row must have a buffer of its own, which the map's chunks then share. It throws if they make no sound world. */
export function worldOfRows(rows: Rows): StoredWorld {
  const levels = tableOf<string, GableMap>(rows, 'level', readLevel);
  const map = applyMapChanges(undefined, {
    ...partOf<Clock>(rows, 'clock'),
    token: '',
    whole: true,
    palette: partOf(rows, 'palette'),
    markers: partOf(rows, 'markers'),
    options: partOf(rows, 'options'),
    chunks: tableOf(rows, 'chunk', readNumbers),
    edits: tableOf(rows, 'edits', readNumbers),
    entities: tableOf(rows, 'entity', readJson<OwnedEntity>),
    sections: tableOf(rows, 'section', readJson<Section>),
    ...(rows.has('generator') && { generator: partOf(rows, 'generator') }),
    ...(levels.size > 0 && { levels }),
  });
  return { map: checkMap(map), record: recordOfRows(rows) };
}

/** The rows of the world as it was before its map was last replaced. */
export function formerRows(rows: Rows): Rows {
  const former = new Map<string, Uint8Array>();
  for (const [key, row] of rows) {
    if (key === RECORD) former.set(key, row);
    else if (key.startsWith(FORMER)) former.set(key.slice(FORMER.length), row);
  }
  if (!former.has('clock')) throw new GableError('Its map has never been replaced.');
  return former;
}

export const recordOfRows = (rows: Rows): WorldRecord => checkRecord(partOf(rows, RECORD));

const readJson = <T>(row: Uint8Array) => JSON.parse(decoder.decode(row)) as T;
const readNumbers = (row: Uint8Array) => new Uint16Array(row.buffer);

function readLevel(row: Uint8Array): GableMap {
  const level = readMap(row);
  levelRows.set(level, row);
  return level;
}

function readRow<T>(key: string, row: Uint8Array, read: (row: Uint8Array) => T): T {
  try {
    return read(row);
  } catch (error) {
    throw new GableError(`Its row ${quote(key)} is damaged (${messageOf(error)}).`, { cause: error });
  }
}

function partOf<T>(rows: Rows, key: string): T {
  const row = rows.get(key);
  if (!row) throw new GableError(`It is damaged: its row ${quote(key)} is missing.`);
  return readRow(key, row, readJson<T>);
}

function tableOf<Key, Value>(rows: Rows, kind: string, read: (row: Uint8Array) => Value): Map<Key, Value> {
  const start = `${kind}:`;
  const table = new Map<Key, Value>();
  for (const [key, row] of rows) {
    if (key.startsWith(start)) table.set(JSON.parse(key.slice(start.length)) as Key, readRow(key, row, read));
  }
  return table;
}
