import { addEntity, commitRemovals, createWorld, removeEntity, type World } from 'bitecs';
import { GableError, show } from '../errors.ts';
import { Origin } from './builtin.ts';
import type { Component, Entity, EntityOptions, Fields } from './component.ts';
import { Queries } from './queries.ts';
import type { Store } from './store.ts';
import { Table, type TableWorld } from './table.ts';

/**
 * `ctx.entities`: the entities of one thread. An entity has a lasting id, which most calls take, and an index into the
 * columns of stores, which differs between the threads and is reused.
 */
export interface EntityApi {
  /**
   * Makes an entity with no components. It belongs to the calling plugin, and leaves the world while that is off. One
   * that is made on the main thread exists only there, and has a negative id.
   *
   * @example
   * ```ts
   * // In a main half: a ball that is only drawn, and has no body.
   * const ball = ctx.entities.create();
   * ctx.store(Pose).add(ball, { y: 3 });
   * ctx.store(Appearance).add(ball, { shape: 'ball', colour: rgb('#ffcc00') });
   * ```
   */
  create(options?: EntityOptions): Entity;
  /**
   * Removes an entity with its components and its body. It throws if the entity does not exist, and on the main thread
   * if it is one of the worker's.
   */
  destroy(entity: Entity): void;
  /** Whether the entity is in this thread's world now. */
  exists(entity: Entity): boolean;
  /** Gives the entity at an index that `ctx.select` or `query` returned. */
  idOf(index: number): Entity;
  /** Gives the entity's index into the columns of this thread's stores. It throws if the entity does not exist. */
  indexOf(entity: Entity): number;
}

/** A bitECS world whose entities also have lasting ids. */
export class Entities implements TableWorld {
  readonly world: World = createWorld();
  readonly queries = new Queries(this.world, (component) => this.store(component));
  readonly tables = new Map<string, Table>();
  readonly tracked: boolean;
  capacity = 256;
  /** The worker counts up from 1. Entities made on the main thread count down from -1, so the two never meet. */
  nextId: Entity;
  destroyed: Entity[] = [];
  /** Called before an entity's components go. */
  onDestroy: ((entity: Entity, index: number) => void) | undefined;
  assertWritable = (): void => {};
  onMirrorWrite: (component: Component) => void = () => {};
  readonly #declared: Set<string>;
  readonly #indexes = new Map<Entity, number>();
  readonly #ids: Entity[] = [];

  constructor(shared: readonly Component[], tracked: boolean) {
    this.tracked = tracked;
    this.nextId = tracked ? 1 : -1;
    this.#declared = new Set(shared.map((component) => component.name));
    for (const component of shared) this.store(component);
  }

  get size(): number {
    return this.#indexes.size;
  }

  ids = (): Entity[] => [...this.#indexes.keys()];
  find = (entity: Entity): number | undefined => this.#indexes.get(entity);
  exists = (entity: Entity): boolean => this.#indexes.has(entity);
  idOf = (index: number): Entity => this.#ids[index]!;

  indexOf = (entity: Entity): number => {
    const index = this.#indexes.get(entity);
    if (index !== undefined) return index;
    throw new GableError(`entity must be the id of one that exists, not ${show(entity)}. It may have been removed.`);
  };

  store<F extends Fields>(component: Component<F>): Store<F> {
    return this.table(component).store as Store<F>;
  }

  table(component: Component): Table {
    const { name, replicated, saved } = component;
    const known = this.tables.get(name);
    if (known) return known;
    if ((replicated || saved) && !this.#declared.has(name)) {
      throw new GableError(`Component "${name}" is replicated or saved. List it under "components" in its contract.`);
    }
    const table = new Table(this, component);
    this.tables.set(name, table);
    return table;
  }

  /** Adds an entity whose id was given elsewhere, and returns its index. */
  adopt(entity: Entity): number {
    const index = addEntity(this.world);
    if (index >= this.capacity) {
      this.capacity *= 2;
      for (const table of this.tables.values()) table.grow(this.capacity);
    }
    this.#indexes.set(entity, index);
    this.#ids[index] = entity;
    return index;
  }

  create(plugin: string, { keep = 'map' }: EntityOptions = {}): Entity {
    this.assertWritable();
    const entity = this.nextId;
    this.nextId += Math.sign(entity);
    this.adopt(entity);
    this.store(Origin).add(entity, { plugin, session: keep === 'session' ? 1 : 0 });
    return entity;
  }

  destroy = (entity: Entity): void => {
    const index = this.indexOf(entity);
    this.onDestroy?.(entity, index);
    for (const table of this.tables.values()) table.forget(index);
    removeEntity(this.world, index);
    commitRemovals(this.world);
    this.#indexes.delete(entity);
    if (this.tracked) this.destroyed.push(entity);
  };

  /** The first that `all` would give, or the first of those that `picked` accepts, without making the list. */
  oldest(component: Component, picked?: (index: number) => boolean): Entity | undefined {
    const indexes = this.tables.get(component.name)!.having;
    let oldest: Entity | undefined;
    for (let at = 0; at < indexes.length; at++) {
      if (picked && !picked(indexes[at]!)) continue;
      const entity = this.#ids[indexes[at]!]!;
      if (oldest === undefined || Math.abs(entity) < Math.abs(oldest)) oldest = entity;
    }
    return oldest;
  }

  madeBy(plugin: string): Entity[] {
    const origins = this.store(Origin);
    return origins.all().filter((entity) => origins.plugin[this.indexOf(entity)] === plugin);
  }

  ownedBy(plugin: string): EntityApi {
    const { exists, idOf, indexOf } = this;
    const destroy = (entity: Entity) => {
      this.assertWritable();
      if (!this.tracked && entity > 0) throw new GableError(`Entity ${entity} lives in the worker. Destroy it there.`);
      this.destroy(entity);
    };
    return { create: (options) => this.create(plugin, options), destroy, exists, idOf, indexOf };
  }
}
