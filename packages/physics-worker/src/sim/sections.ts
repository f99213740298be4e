import type { GableMap, Owner, SavedEntity, Section } from '@gable/core';
import { type Entities, Origin, saveEntity } from '@gable/core/host';
import type { PhysicsWorld } from '../physics/world.ts';
import { type Saved, type SavedOptions, SavedState } from './saved-state.ts';

interface Watched {
  readonly owner: Owner;
  readonly state: Pick<SavedState<unknown>, 'catchUp'>;
}

/** Each plugin's part of the map: alive while the plugin is on, and kept as it is while it is off. */
export class Sections {
  readonly #sections: Map<string, Section>;
  readonly #changed = new Set<string>();
  /** For each plugin, the state that it made or set last. */
  readonly #watched = new Map<string, Watched>();
  readonly #heartbeat: () => void;
  readonly #entities: Entities;
  readonly #physics: PhysicsWorld;

  constructor(map: GableMap, entities: Entities, physics: PhysicsWorld, heartbeat: () => void) {
    this.#heartbeat = heartbeat;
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
      for (const entity of saved) {
        this.#restore(plugin, entity);
        this.#heartbeat();
      }
    } catch (error) {
      this.#clear(plugin);
      throw error;
    }
    this.#put(plugin, rest);
  }

  /** Puts a plugin's entities and state away, because it is stopping. */
  park(plugin: string): void {
    this.#catchUpWith(plugin, true);
    this.#watched.delete(plugin);
    const entities = this.#entities.madeBy(plugin).map((id) => saveEntity(this.#entities, id));
    if (entities.length === 0) return;
    this.#clear(plugin);
    this.#put(plugin, { ...this.#sections.get(plugin), entities });
  }

  saved<T>(owner: Owner, options: SavedOptions<T>): Saved<T> {
    const plugin = owner.id;
    this.#catchUpWith(plugin, true);
    const state = new SavedState(this.#sections.get(plugin) ?? {}, options, (stored) => {
      this.#put(plugin, { ...this.#sections.get(plugin), ...stored });
    });
    const watched = { owner, state };
    this.#watched.set(plugin, watched);
    return {
      get value() {
        return state.value;
      },
      set: (value) => {
        this.#entities.assertWritable();
        state.set(value);
        this.#watched.set(plugin, watched);
      },
    };
  }

  /** Stores the state that plugins have changed in place. Unless it is `thorough`, large states may wait their turn. */
  catchUp(thorough: boolean): void {
    for (const plugin of this.#watched.keys()) this.#catchUpWith(plugin, thorough);
  }

  #catchUpWith(plugin: string, thorough: boolean): void {
    const watched = this.#watched.get(plugin);
    try {
      watched?.state.catchUp(thorough);
    } catch (error) {
      // The value is no longer plain data. What was stored last stays in the map.
      this.#watched.delete(plugin);
      watched!.owner.fail('saved state', error);
    }
  }

  #put(plugin: string, section: Section): void {
    this.#sections.set(plugin, section);
    this.#changed.add(plugin);
  }

  #clear(plugin: string): void {
    this.#physics.joints.patient = true;
    for (const id of this.#entities.madeBy(plugin)) {
      this.#entities.destroy(id);
      this.#heartbeat();
    }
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
