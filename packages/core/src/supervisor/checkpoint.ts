import { Origin } from '../ecs/builtin.ts';
import type { Component, Entity } from '../ecs/component.ts';
import { Entities } from '../ecs/entities.ts';
import { applyChanges } from '../ecs/replication.ts';
import { saveEntity } from '../ecs/saved.ts';
import type { Changes, Reply } from '../exchange/protocol.ts';
import type { MapChanges, MapToken, OwnedEntity } from '../map/changes.ts';
import type { GableMap, MapGenerator, Marker, SavedEntity, Section } from '../map/map.ts';
import type { Values } from '../plugin/options.ts';
import type { Block } from '../voxels/block.ts';
import type { PackedChunk } from '../voxels/chunk.ts';
import { type Changed, Journal } from './journal.ts';
import { altersMap } from './revision.ts';

const isSaved = (component: Component) => component.saved;

/** The record of all that the worker has acknowledged. Saves, change sets and crash recovery all read it. */
export class Checkpoint {
  tick: number;
  palette: readonly Block[];
  markers: readonly Marker[];
  /** As the map has them, also for plugins and options that this build lacks. */
  options: GableMap['options'];
  readonly #seed: number;
  readonly #generator: GableMap['generator'];
  readonly #levels: GableMap['levels'];
  readonly #chunks: Map<number, PackedChunk>;
  readonly #edits: Map<number, Uint16Array>;
  readonly #sections = new Map<string, Section>();
  /** The entities of the plugins that are on. */
  readonly #living: Entities;
  /** The entities of the other plugins, which lie in their sections. */
  readonly #parked = new Map<Entity, readonly [plugin: string, entity: SavedEntity]>();
  #nextEntity: number;
  /** Made at the first look, so that a game which asks for no change sets pays for none. */
  #journal: Journal | undefined;

  /** The worker's first reply says which of the map's sections have come to life, and replaces those. */
  constructor(map: GableMap, components: readonly Component[]) {
    this.tick = map.tick;
    this.palette = map.palette;
    this.markers = map.markers;
    this.options = map.options;
    this.#seed = map.seed;
    this.#generator = map.generator;
    this.#levels = map.levels;
    this.#chunks = new Map(map.chunks);
    this.#edits = new Map(map.generator?.edits);
    this.#nextEntity = map.nextEntity;
    this.#living = new Entities(components, false);
    for (const [plugin, section] of Object.entries(map.sections)) this.#putSection(plugin, section);
  }

  /** Returns whether the map changed in more than the motion of its bodies. */
  apply({ tick, changes }: Reply): boolean {
    this.tick = tick;
    if (!changes) return false;
    const { entities, chunks, edits, sections, palette, markers } = changes;
    const listed = (edits ?? chunks).length + sections.length;
    const altered = listed > 0 || !!palette || !!markers || altersMap(this.#living, entities);

    this.#nextEntity = changes.nextEntity;
    if (palette) this.#putBlocks(palette);
    if (markers) {
      this.markers = markers;
      this.#journal?.notePart('markers');
    }
    const kept = edits ? this.#edits : this.#chunks;
    for (const [key, numbers] of edits ?? chunks) {
      if (numbers) kept.set(key, numbers);
      else kept.delete(key);
      this.#journal?.noteChunk(key);
    }
    for (const [plugin, section] of sections) this.#putSection(plugin, section);
    applyChanges(this.#living, entities, isSaved);
    return altered;
  }

  /** Stores some of a plugin's options with the map, and takes the `dropped` ones out of it. */
  override(plugin: string, values: Values, dropped: readonly string[] = []): void {
    const merged = Object.entries({ ...this.options[plugin], ...values });
    const kept = merged.filter(([name]) => !dropped.includes(name));
    const options = { ...this.options, [plugin]: Object.fromEntries(kept) };
    if (kept.length === 0) delete options[plugin];
    this.options = options;
    this.#journal?.notePart('options');
  }

  /** `session` includes what maps leave out: entities such as the player, the game's state, and its other levels. */
  snapshot(session: boolean): GableMap {
    const living = new Map<string, SavedEntity[]>();
    for (const id of this.#living.store(Origin).all()) {
      const plugin = this.#pluginOf(id);
      if (!living.has(plugin)) living.set(plugin, []);
      living.get(plugin)!.push(saveEntity(this.#living, id));
    }
    const sections: [string, Section][] = [];
    for (const plugin of new Set([...this.#sections.keys(), ...living.keys()])) {
      const parked = this.#sections.get(plugin)?.entities;
      const rest = this.#stateOf(plugin, session);
      const all = [...(parked ?? []), ...(living.get(plugin) ?? [])];
      const entities = all.filter((entity) => session || !entity.session);
      const section = entities.length > 0 || parked?.length === 0 ? { ...rest, entities } : rest;
      if (Object.keys(section).length > 0) sections.push([plugin, section]);
    }
    const { palette, markers, options, tick } = this;
    const chunks = new Map(this.#chunks);
    const header = { palette, markers, options, tick, seed: this.#seed, nextEntity: this.#nextEntity };
    const generator = this.#generator && { ...this.#generator, edits: new Map(this.#edits) };
    const levels = session && this.#levels;
    const optional = { ...(generator && { generator }), ...(levels && { levels }) };
    return { ...header, chunks, sections: Object.fromEntries(sections), ...optional };
  }

  changesSince(since: MapToken | undefined, session: boolean): MapChanges {
    this.#journal ??= new Journal(this.#living);
    const { token, changed } = this.#journal.look(since);
    const { chunks, entities, sections, parts } = changed ?? this.#everything();
    const whole = changed === undefined;
    const cells = rowsOf(this.#generator ? this.#edits : this.#chunks, chunks);
    // In an endless world, the chunks that came with the map never change.
    const givenChunks = new Map(whole ? this.#chunks : []);
    return {
      token,
      whole,
      tick: this.tick,
      seed: this.#seed,
      nextEntity: this.#nextEntity,
      chunks: this.#generator ? givenChunks : cells,
      edits: this.#generator ? cells : new Map(),
      entities: this.#entityRows(entities, session),
      sections: new Map(sections.map((plugin) => [plugin, this.#stateOf(plugin, session)])),
      ...Object.fromEntries(parts.map((part) => [part, this[part]])),
      ...(whole && this.#generator && { generator: withoutEdits(this.#generator) }),
      ...(whole && session && this.#levels && { levels: this.#levels }),
    };
  }

  /** A plugin's section without its entities. */
  #stateOf(plugin: string, session: boolean): Omit<Section, 'entities'> {
    const leftOut = session ? ['entities'] : ['entities', 'game'];
    const fields = Object.entries(this.#sections.get(plugin) ?? {});
    return Object.fromEntries(fields.filter(([field]) => !leftOut.includes(field)));
  }

  #everything(): Changed {
    return {
      chunks: [...(this.#generator ? this.#edits : this.#chunks).keys()],
      entities: [...this.#parked.keys(), ...this.#living.ids()],
      sections: [...this.#sections.keys()],
      parts: ['palette', 'markers', 'options'],
    };
  }

  #entityRows(ids: readonly Entity[], session: boolean): Map<Entity, OwnedEntity | null> {
    const rows = new Map<Entity, OwnedEntity | null>();
    for (const id of ids) {
      const entity = this.#entityOf(id);
      if (session || !entity?.session) rows.set(id, entity);
    }
    return rows;
  }

  #entityOf(id: Entity): OwnedEntity | null {
    if (this.#living.exists(id)) return { ...saveEntity(this.#living, id), plugin: this.#pluginOf(id) };
    const parked = this.#parked.get(id);
    if (!parked) return null;
    const [plugin, entity] = parked;
    return { ...entity, plugin };
  }

  #pluginOf(id: Entity): string {
    return this.#living.store(Origin).plugin[this.#living.indexOf(id)]!;
  }

  #putBlocks(changed: NonNullable<Changes['palette']>): void {
    // Readers tell that the palette has changed by its identity.
    const blocks = this.palette.slice();
    for (const [index, block] of changed) blocks[index] = block;
    this.palette = blocks;
    this.#journal?.notePart('palette');
  }

  #putSection(plugin: string, section: Section): void {
    for (const { id } of this.#sections.get(plugin)?.entities ?? []) {
      this.#parked.delete(id);
      this.#journal?.noteEntity(id);
    }
    for (const entity of section.entities ?? []) {
      this.#parked.set(entity.id, [plugin, entity]);
      this.#journal?.noteEntity(entity.id);
    }
    this.#sections.set(plugin, section);
    this.#journal?.noteSection(plugin);
  }
}

const rowsOf = (table: ReadonlyMap<number, Uint16Array>, keys: readonly number[]) =>
  new Map(keys.map((key) => [key, table.get(key) ?? null]));

const withoutEdits = ({ plugin, version, options }: MapGenerator) => ({ plugin, version, options });
