import { Body, GableError, type GableMap, type SavedEntity, type Section, messageOf } from '@gable/core';
import { type Entities, Origin, saveEntity } from '@gable/core/host';
import type { PhysicsWorld } from '../physics/world.ts';
import { type Saved, type SavedOptions, SavedState } from './saved-state.ts';
import type { Warnings } from './warnings.ts';

/** A plugin normally calls `ctx.saved` once or twice. One that calls it in every tick must not be watched without end. */
const MOST_WATCHED = 4;

/** Each plugin's part of the map: alive while the plugin is on, and kept as it is while it is off. */
export class Sections {
  readonly #sections: Map<string, Section>;
  readonly #changed = new Set<string>();
  /** For each plugin, the states that it has made or set, the latest last. */
  readonly #watched = new Map<string, readonly SavedState<unknown>[]>();
  /** Each state as it was last given to `set`. A change in place is found at no fixed tick, so a hash must not see it. */
  readonly #hashed: Map<string, Section>;
  readonly #warnings: Warnings;
  readonly #heartbeat: () => void;
  readonly #entities: Entities;
  readonly #physics: PhysicsWorld;

  constructor(map: GableMap, entities: Entities, physics: PhysicsWorld, heartbeat: () => void, warnings: Warnings) {
    this.#warnings = warnings;
    this.#hashed = new Map(Object.entries(map.sections));
    this.#heartbeat = heartbeat;
    this.#sections = new Map(Object.entries(map.sections));
    this.#entities = entities;
    this.#physics = physics;
  }

  states(): unknown[] {
    const sorted = [...this.#hashed].sort(([a], [b]) => (a < b ? -1 : 1));
    return sorted.flatMap(([, { state, game }]) => (game ? [state, game.state] : [state]));
  }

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
    this.#update(plugin, { entities });
  }

  /** The entities of the plugins that are off. */
  parked(): [plugin: string, entities: readonly SavedEntity[]][] {
    return [...this.#sections].flatMap(([plugin, { entities }]) => (entities ? [[plugin, entities]] : []));
  }

  setParked(plugin: string, entities: readonly SavedEntity[]): void {
    const { entities: _, ...rest } = this.#sections.get(plugin) ?? {};
    this.#put(plugin, entities.length > 0 ? { ...rest, entities } : rest);
  }

  /** Brings one entity of a running plugin to life, in place of any that has its id. A damaged one is warned of. */
  revive(plugin: string, entity: SavedEntity): void {
    const entities = this.#entities;
    this.#physics.joints.patient = true;
    if (entities.exists(entity.id)) entities.destroy(entity.id);
    this.#physics.joints.patient = false;
    try {
      this.#restore(plugin, entity);
    } catch (error) {
      if (!(error instanceof GableError)) throw error;
      entities.destroy(entity.id);
      this.#warnings.warn(`Data of plugin "${plugin}" could not be put on its cell. ${error.message}`);
    }
  }

  saved<T>(plugin: string, options: SavedOptions<T>): Saved<T> {
    this.#catchUpWith(plugin, true);
    const state = new SavedState(this.#sections.get(plugin) ?? {}, options);
    this.#watch(plugin, state);
    return {
      get value() {
        return state.value;
      },
      set: (value) => {
        this.#entities.assertWritable();
        const stored = state.store(value);
        this.#watch(plugin, state);
        this.#hashed.set(plugin, { ...this.#hashed.get(plugin), ...stored });
        this.#update(plugin, stored);
      },
    };
  }

  /** Stores the state that plugins have changed in place. Unless it is `thorough`, large states take several calls. */
  catchUp(thorough: boolean): void {
    for (const plugin of this.#watched.keys()) this.#catchUpWith(plugin, thorough);
  }

  #watch(plugin: string, state: SavedState<unknown>): void {
    const watched = this.#watched.get(plugin) ?? [];
    if (watched.at(-1) === state) return;
    this.#watched.set(plugin, [...watched.filter((other) => other !== state), state].slice(-MOST_WATCHED));
  }

  #catchUpWith(plugin: string, thorough: boolean): void {
    for (const state of this.#watched.get(plugin) ?? []) if (state.hasChanged(thorough)) this.#adopt(plugin, state);
  }

  #adopt(plugin: string, state: SavedState<unknown>): void {
    try {
      this.#update(plugin, state.store(state.value));
    } catch (error) {
      const text = `Plugin "${plugin}" has changed its state in place, and the change cannot be saved. ${messageOf(error)}`;
      this.#warnings.warn(text, `state of ${plugin}`);
    }
  }

  #update(plugin: string, fields: Section): void {
    this.#put(plugin, { ...this.#sections.get(plugin), ...fields });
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
    const index = entities.adopt(id);
    const origins = entities.store(Origin);
    origins.add(id, { plugin, session: session ? 1 : 0 });
    // These were checked with the map. `add` would count their depth from here, and refuse the deepest.
    if (foreign.length > 0) origins.write(index).dormant[index] = Object.fromEntries(foreign);
    // A Body needs its Transform to be there already, and a file may list them in any order.
    const listed = Object.entries(components);
    const bodyLast = [
      ...listed.filter(([name]) => name !== Body.name),
      ...listed.filter(([name]) => name === Body.name),
    ];
    for (const [name, fields] of bodyLast) {
      const store = tableOf(name)?.store;
      if (!store?.definition.saved) continue;
      store.add(id, Object.fromEntries(Object.entries(fields).filter(([field]) => field in store.definition.defaults)));
    }
    this.#physics.attach(id);
  }
}
