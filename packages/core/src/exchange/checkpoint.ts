import { Origin } from '../ecs/builtin.ts';
import type { Component } from '../ecs/component.ts';
import { Entities } from '../ecs/entities.ts';
import { applyChanges } from '../ecs/replication.ts';
import { saveEntity } from '../ecs/saved.ts';
import type { GableMap, Marker, SavedEntity, Section } from '../map/map.ts';
import type { Block } from '../voxels/block.ts';
import type { PackedChunk } from '../voxels/chunk.ts';
import type { Reply } from './protocol.ts';

const isSaved = (component: Component) => component.saved;

/** The main thread's record of all that the worker has acknowledged. Saves and crash recovery both read it. */
export class Checkpoint {
  tick: number;
  palette: readonly Block[];
  markers: readonly Marker[];
  readonly chunks: Map<number, PackedChunk>;
  readonly #seed: number;
  readonly #generator: GableMap['generator'];
  readonly #edits: Map<number, Uint16Array>;
  readonly #sections: Map<string, Section>;
  readonly #entities: Entities;
  #nextEntity: number;

  /** The worker's first reply says which of the map's sections have come to life, and replaces those. */
  constructor(map: GableMap, components: readonly Component[]) {
    this.tick = map.tick;
    this.palette = map.palette;
    this.markers = map.markers;
    this.chunks = new Map(map.chunks);
    this.#seed = map.seed;
    this.#generator = map.generator;
    this.#edits = new Map(map.generator?.edits);
    this.#nextEntity = map.nextEntity;
    this.#sections = new Map(Object.entries(map.sections));
    this.#entities = new Entities(components, false);
  }

  /** Returns whether the map changed in more than the motion of its entities. */
  apply({ tick, changes }: Reply): boolean {
    this.tick = tick;
    if (!changes) return false;
    const { entities, chunks, edits, sections, palette, markers } = changes;
    this.#nextEntity = changes.nextEntity;
    if (palette) {
      // Readers tell that the palette has changed by its identity.
      const blocks = this.palette.slice();
      for (const [index, block] of palette) blocks[index] = block;
      this.palette = blocks;
    }
    this.markers = markers ?? this.markers;
    const kept = edits ? this.#edits : this.chunks;
    for (const [key, numbers] of edits ?? chunks) {
      if (numbers) kept.set(key, numbers);
      else kept.delete(key);
    }
    for (const [plugin, section] of sections) this.#sections.set(plugin, section);
    applyChanges(this.#entities, entities, isSaved);
    const made = entities.components.some(({ name }) => name === Origin.name);
    return made || !!markers || (edits ?? chunks).length + sections.length + entities.destroyed.length > 0;
  }

  /** `session` includes the entities that maps leave out, such as the player. */
  snapshot(options: GableMap['options'], session: boolean): GableMap {
    const origins = this.#entities.store(Origin);
    const living = new Map<string, SavedEntity[]>();
    for (const id of origins.all()) {
      const plugin = origins.plugin[this.#entities.indexOf(id)]!;
      if (!living.has(plugin)) living.set(plugin, []);
      living.get(plugin)!.push(saveEntity(this.#entities, id));
    }
    const sections: [string, Section][] = [];
    for (const plugin of new Set([...this.#sections.keys(), ...living.keys()])) {
      const { entities: dormant, ...rest } = this.#sections.get(plugin) ?? {};
      const entities = [...(dormant ?? []), ...(living.get(plugin) ?? [])].filter(
        (entity) => session || !entity.session,
      );
      const section = entities.length > 0 || dormant?.length === 0 ? { ...rest, entities } : rest;
      if (Object.keys(section).length > 0) sections.push([plugin, section]);
    }
    const { palette, markers, tick } = this;
    const chunks = new Map(this.chunks);
    const header = { palette, markers, options, tick, seed: this.#seed, nextEntity: this.#nextEntity };
    const generator = this.#generator && { ...this.#generator, edits: new Map(this.#edits) };
    return { ...header, chunks, sections: Object.fromEntries(sections), ...(generator && { generator }) };
  }
}
