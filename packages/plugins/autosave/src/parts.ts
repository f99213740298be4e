import {
  type Block,
  type Entity,
  type GableMap,
  type MapChanges,
  type OwnedEntity,
  type Section,
  applyMapChanges,
  readMap,
  writeMap,
} from '@gable/core';
import { GONE, contentsOf, safeName, seal } from './row-bytes.ts';

/** The small things that every save brings up to date. */
export interface Head extends Pick<MapChanges, 'tick' | 'seed' | 'nextEntity' | 'generator'> {
  /** The length of the palette, so that the cells can outlive damage to it. */
  readonly blocks: number;
}

export const HEAD = 'head';
/** The one part of a world that has been imported and not saved since: a whole `.gable` file. */
export const FILE = 'file';
/** Entities are stored in groups, because a row costs far more to write than an entity does. */
const ENTITIES_A_PART = 16;

type Named<T> = readonly [name: string, value: T];

/** A key is the kind of part, and for most kinds a dot and which one it is. */
export function splitKey(key: string): [kind: string, which: string] {
  const [kind = '', which = ''] = key.split('.');
  return [kind, which];
}

/** A world as the parts that are stored one to a row. They share their chunks with the map, so they take little memory. */
export class Parts {
  readonly #values = new Map<string, unknown>();

  get head(): Head | undefined {
    return this.#values.get(HEAD) as Head | undefined;
  }

  keys(): Iterable<string> {
    return this.#values.keys();
  }

  /** Returns the keys of the parts that may have changed. */
  apply(changes: MapChanges): Set<string> {
    const values = this.#values;
    const before = changes.whole ? new Map(values) : undefined;
    const touched = new Set(before?.keys());
    const blocks = changes.palette?.length ?? this.head!.blocks;
    const generator = changes.whole ? changes.generator : this.head!.generator;
    if (before) values.clear();
    function put(key: string, value: unknown): void {
      if (value === null) values.delete(key);
      else values.set(key, value);
      if (before?.get(key) === value) touched.delete(key);
      else touched.add(key);
    }

    const { tick, seed, nextEntity } = changes;
    put(HEAD, { tick, seed, nextEntity, blocks, generator });
    for (const part of ['palette', 'markers', 'options'] as const) if (changes[part]) put(part, changes[part]);
    for (const [key, packed] of changes.chunks) put(`chunk.${key}`, packed);
    for (const [key, runs] of changes.edits) put(`edits.${key}`, runs);
    for (const [plugin, section] of changes.sections) put(`section.${safeName(plugin)}`, [plugin, section]);
    for (const [id, entity] of changes.entities) {
      const key = `entities.${Math.floor(id / ENTITIES_A_PART)}`;
      put(key, withEntity(values.get(key) as OwnedEntity[] | undefined, id, entity));
    }
    for (const [name, level] of changes.levels ?? []) {
      const key = `level.${safeName(name)}`;
      // A level that has not been entered since is the same object, and need not be written out again.
      const known = before?.get(key) as Named<GableMap> | undefined;
      put(key, known?.[1] === level ? known : [name, level]);
    }
    return touched;
  }

  bytesOf(key: string): Uint8Array {
    const value = this.#values.get(key);
    if (value === undefined) return GONE;
    if (value instanceof Uint16Array) return seal(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    if (splitKey(key)[0] !== 'level') return sealJson(value);
    const [name, level] = value as Named<GableMap>;
    return sealJson([name, writeMap(level)]);
  }

  /** Takes a part from the bytes of a sound row. */
  load(key: string, bytes: Uint8Array): void {
    this.#values.set(key, valueOf(splitKey(key)[0], contentsOf(bytes)));
  }

  /** `spareHead` stands in for one that has been lost. */
  toMap(spareHead?: Head): GableMap {
    const { blocks = 1, tick = 0, seed = 0, nextEntity = 1, generator } = this.head ?? spareHead ?? {};
    const get = <T>(key: string) => this.#values.get(key) as T | undefined;
    const chunksOf = (kind: string) =>
      new Map(this.#all<Uint16Array>(kind).map(([key, cells]) => [Number(key), cells]));
    const valuesOf = <T>(kind: string) => this.#all<T>(kind).map(([, value]) => value);
    const entities = valuesOf<OwnedEntity[]>('entities').flat();
    const levels = new Map(valuesOf<Named<GableMap>>('level'));
    return applyMapChanges(undefined, {
      token: '',
      whole: true,
      tick,
      seed,
      nextEntity,
      palette: withStandIns(get<Block[]>('palette') ?? [], blocks),
      markers: get<GableMap['markers']>('markers') ?? [],
      options: get<GableMap['options']>('options') ?? {},
      chunks: chunksOf('chunk'),
      edits: chunksOf('edits'),
      entities: new Map(entities.map((entity) => [entity.id, entity])),
      sections: new Map(valuesOf<Named<Section>>('section')),
      ...(generator && { generator }),
      ...(levels.size > 0 && { levels }),
    });
  }

  #all<T>(kind: string): [which: string, value: T][] {
    const found: [string, T][] = [];
    for (const [key, value] of this.#values) {
      const [itsKind, which] = splitKey(key);
      if (itsKind === kind) found.push([which, value as T]);
    }
    return found;
  }
}

const sealJson = (value: unknown) => seal(new TextEncoder().encode(JSON.stringify(value)));

function valueOf(kind: string, contents: Uint8Array): unknown {
  if (kind === 'chunk' || kind === 'edits') return new Uint16Array(new Uint8Array(contents).buffer);
  const value: unknown = JSON.parse(new TextDecoder().decode(contents));
  if (kind !== 'level') return value;
  const [name, text] = value as Named<string>;
  return [name, readMap(text)];
}

/** The group with this entity put in or taken out, in the order of ids. An empty group is `null`. */
function withEntity(group: readonly OwnedEntity[] = [], id: Entity, entity: OwnedEntity | null): OwnedEntity[] | null {
  const others = group.filter((other) => other.id !== id);
  const all = entity ? [...others, entity].sort((a, b) => a.id - b.id) : others;
  return all.length > 0 ? all : null;
}

/** Grey blocks take the places of those that damage has lost, so that the cells keep their shape. */
function withStandIns(palette: readonly Block[], length: number): readonly Block[] {
  const standIn = (index: number) => ({ name: `lost block ${index}`, colour: '#9a9da3' }) as Block;
  return Array.from({ length: Math.max(length, palette.length) }, (_, index) => palette[index] ?? standIn(index));
}
