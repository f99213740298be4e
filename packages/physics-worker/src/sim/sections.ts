import { type GableMap, GableError, type SavedEntity, type Section, check } from '@gable/core';
import { type Entities, Origin, saveEntity } from '@gable/core/host';
import type { PhysicsWorld } from '../physics/world.ts';

export interface SavedOptions<T> {
  /** Raise it whenever the shape of the state changes. */
  readonly version: number;
  /** For a map that has none. */
  readonly initial: T;
  /** Brings the state of an older version up to this one. */
  readonly migrate?: (state: unknown, version: number) => T;
}

/** Plain JSON data that is kept in maps and survives a crash. Replace it with `set`; don't change it in place. */
export interface Saved<T> {
  readonly value: T;
  set(value: T): void;
}

/** Each plugin's part of the map: alive while the plugin is on, and kept as it is while it is off. */
export class Sections {
  readonly #sections: Map<string, Section>;
  readonly #changed = new Set<string>();
  readonly #entities: Entities;
  readonly #physics: PhysicsWorld;

  constructor(map: GableMap, entities: Entities, physics: PhysicsWorld) {
    this.#sections = new Map(Object.entries(map.sections));
    this.#entities = entities;
    this.#physics = physics;
  }

  states = (): unknown[] => [...this.#sections].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, { state }]) => state);

  take(): [string, Section][] {
    const changes = [...this.#changed].map((plugin): [string, Section] => [plugin, this.#sections.get(plugin)!]);
    this.#changed.clear();
    return changes;
  }

  /** Brings a plugin's entities to life. If one is damaged, none comes, and the section stays as it was. */
  wake(plugin: string): void {
    const { entities: saved, ...rest } = this.#sections.get(plugin) ?? {};
    if (!saved) return;
    try {
      for (const entity of saved) this.#restore(plugin, entity);
    } catch (error) {
      this.#clear(plugin);
      throw error;
    }
    this.#put(plugin, rest);
  }

  park(plugin: string): void {
    const entities = this.#entities.madeBy(plugin).map((id) => saveEntity(this.#entities, id));
    if (entities.length === 0) return;
    this.#clear(plugin);
    this.#put(plugin, { ...this.#sections.get(plugin), entities });
  }

  saved<T>(plugin: string, { version, initial, migrate }: SavedOptions<T>): Saved<T> {
    check.integer('version', version, 0);
    const { version: found = version, state } = this.#sections.get(plugin) ?? {};
    if (found > version || (found < version && !migrate)) {
      const fix = found > version ? 'Update the plugin.' : 'Give ctx.saved a "migrate" function.';
      throw new GableError(`The map holds version ${found} of its state, and it reads version ${version}. ${fix}`);
    }
    let value =
      state === undefined
        ? initial
        : found < version
          ? migrate!(structuredClone(state), found)
          : (structuredClone(state) as T);
    return {
      get value() {
        return value;
      },
      set: (next) => {
        this.#entities.assertWritable();
        this.#put(plugin, {
          ...this.#sections.get(plugin),
          version,
          state: structuredClone(check.json('The saved state', next)),
        });
        value = next;
      },
    };
  }

  #put(plugin: string, section: Section): void {
    this.#sections.set(plugin, section);
    this.#changed.add(plugin);
  }

  #clear(plugin: string): void {
    this.#physics.joints.patient = true;
    for (const id of this.#entities.madeBy(plugin)) this.#entities.destroy(id);
    this.#physics.joints.patient = false;
  }

  #restore(plugin: string, { id, session, components }: SavedEntity): void {
    const entities = this.#entities;
    const tableOf = (name: string) => (name === Origin.name ? undefined : entities.tables.get(name));
    const foreign = Object.entries(components).filter(([name]) => !tableOf(name)?.store.definition.saved);
    entities.adopt(id);
    entities
      .store(Origin)
      .add(id, { plugin, session: session ? 1 : 0, dormant: foreign.length > 0 ? Object.fromEntries(foreign) : null });
    for (const [name, fields] of Object.entries(components)) {
      const store = tableOf(name)?.store;
      if (!store?.definition.saved) continue;
      store.add(id, Object.fromEntries(Object.entries(fields).filter(([field]) => field in store.definition.defaults)));
    }
    this.#physics.attach(id);
  }
}
