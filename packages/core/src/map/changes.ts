import type { Entity } from '../ecs/component.ts';
import type { PackedChunk } from '../voxels/chunk.ts';
import { type GableMap, type MapGenerator, type SavedEntity, type Section, emptyMap } from './map.ts';

/** Stands for one moment of one world. It is plain text, and means nothing but to `changesSince`. */
export type MapToken = string;

/** A saved entity, with the plugin in whose section of the map it lies. */
export interface OwnedEntity extends SavedEntity {
  /** The id of the plugin that the entity belongs to. */
  readonly plugin: string;
}

/**
 * What has changed in a map since an earlier moment, from `ctx.map.changesSince`. In each table, `null` stands for
 * something that has gone.
 */
export interface MapChanges extends Pick<GableMap, 'tick' | 'seed' | 'nextEntity'> {
  /** Give this to the next call, to hear of what happens from here. */
  readonly token: MapToken;
  /**
   * Whether everything is listed, so that you should drop whatever you hold. That is so with no token, with one of
   * another world, and after the worker has been replaced. It may also be so when over 100,000 chunks or entities have
   * changed since the token.
   */
  readonly whole: boolean;
  /** The whole contents of each changed chunk, by chunk key. */
  readonly chunks: ReadonlyMap<number, PackedChunk | null>;
  /** In an endless world, by chunk key: all that differs from the generator's land in that chunk. */
  readonly edits: ReadonlyMap<number, Uint16Array | null>;
  /** The changed entities by id, each with all its saved components. Those of plugins that are off are listed too. */
  readonly entities: ReadonlyMap<Entity, OwnedEntity | null>;
  /** By plugin: its saved state, without its entities. */
  readonly sections: ReadonlyMap<string, Omit<Section, 'entities'>>;
  /** The whole palette, if it has changed. */
  readonly palette?: GableMap['palette'];
  /** All the markers, if any has changed. */
  readonly markers?: GableMap['markers'];
  /** All the map's overrides of options, if any has changed. */
  readonly options?: GableMap['options'];
  /** An endless world's generator. It is there only when the changes are `whole`. */
  readonly generator?: Omit<MapGenerator, 'edits'>;
  /** A saved game's other levels. They are there only when the changes are `whole`. */
  readonly levels?: NonNullable<GableMap['levels']>;
}

/** The map that results from the changes. `before` is left as it is, and is not read if the changes are whole. */
export function applyMapChanges(before: GableMap | undefined, changes: MapChanges): GableMap {
  const base = changes.whole || !before ? emptyMap() : before;
  const { tick, seed, nextEntity } = changes;
  const levels = changes.levels ?? base.levels;
  const map = {
    palette: changes.palette ?? base.palette,
    markers: changes.markers ?? base.markers,
    options: changes.options ?? base.options,
    chunks: updated(base.chunks, changes.chunks),
    sections: updatedSections(base.sections, changes),
    tick,
    seed,
    nextEntity,
    ...(levels && { levels }),
  };
  const generator = changes.generator ?? base.generator;
  if (!generator) return map;
  return { ...map, generator: { ...generator, edits: updated(base.generator?.edits ?? [], changes.edits) } };
}

function updated<Key, Value>(before: Iterable<readonly [Key, Value]>, changes: ReadonlyMap<Key, Value | null>) {
  const after = new Map(before);
  for (const [key, value] of changes) {
    if (value === null) after.delete(key);
    else after.set(key, value);
  }
  return after;
}

function updatedSections(before: GableMap['sections'], changes: MapChanges): GableMap['sections'] {
  const states = new Map<string, Omit<Section, 'entities'>>();
  const known = new Map<Entity, OwnedEntity>();
  for (const [plugin, { entities = [], ...state }] of Object.entries(before)) {
    states.set(plugin, state);
    for (const entity of entities) known.set(entity.id, { ...entity, plugin });
  }

  const sections = new Map<string, Section & { entities?: SavedEntity[] }>();
  for (const [plugin, state] of updated(states, changes.sections)) {
    if (Object.keys(state).length > 0) sections.set(plugin, { ...state });
  }
  const oldestFirst = [...updated(known, changes.entities).values()].sort((a, b) => a.id - b.id);
  for (const { plugin, ...entity } of oldestFirst) {
    const section = sections.get(plugin) ?? {};
    section.entities ??= [];
    section.entities.push(entity);
    sections.set(plugin, section);
  }
  return Object.fromEntries(sections);
}
