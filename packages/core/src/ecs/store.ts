import { addComponent, commitRemovals, query, removeComponent, type World } from 'bitecs';
import { json, refuse } from '../check.ts';
import { GableError, suggest } from '../errors.ts';
import type { Component, Entity, Fields } from './component.ts';

export type Columns<F> = { readonly [Name in keyof F]: F[Name] extends number ? Float64Array : F[Name][] };
type ReadonlyColumns<F> = { readonly [Name in keyof F]: { readonly [index: number]: F[Name] } };

/**
 * A component's data in one world, and the thing to pass to bitECS's `query`.
 *
 * The methods take entity ids. For hot loops there is a column for each field, indexed by the numbers that `query`
 * returns. Columns are replaced as the world grows, so don't keep one across the creation of an entity.
 */
export type Store<F extends Fields> = ReadonlyColumns<F> & {
  readonly definition: Component<F>;
  /** Gives the entity this component, with defaults for the fields left out. */
  add(entity: Entity, values?: Partial<F>): void;
  set(entity: Entity, values: Partial<F>): void;
  /** A copy of the entity's values. */
  get(entity: Entity): F | undefined;
  has(entity: Entity): boolean;
  remove(entity: Entity): void;
  /** The entities that have it, oldest first. A copy, so they may be destroyed while looping over it. */
  all(): Entity[];
  /** The columns, writable, with the row at this index marked as changed. */
  write(index: number): Columns<F>;
};

export interface StoreWorld {
  readonly world: World;
  readonly capacity: number;
  /** Whether changes are noted for the exchange. */
  readonly tracked: boolean;
  find(entity: Entity): number | undefined;
  indexOf(entity: Entity): number;
  idOf(index: number): Entity;
  assertWritable(): void;
}

type AnyColumn = Float64Array | unknown[];

/** A store with its bookkeeping. */
export class Table {
  readonly store: Store<Fields>;
  readonly numbers: readonly string[];
  readonly others: readonly string[];
  /** 1 at the index of each entity that has the component. */
  present: Uint8Array;
  /** Indexes changed since the last exchange. One counts only while its `dirty` flag is set. */
  changed: number[] = [];
  dirty: Uint8Array;
  removed: Entity[] = [];
  readonly #columns: Record<string, AnyColumn>;
  readonly #defaults: Record<string, unknown>;
  readonly #owner: StoreWorld;
  readonly #tracked: boolean;
  #having: ArrayLike<number> | undefined;

  constructor(owner: StoreWorld, component: Component) {
    this.#owner = owner;
    this.#tracked = owner.tracked && (component.replicated || component.saved);
    this.#defaults = component.defaults as Record<string, unknown>;
    const fields = Object.keys(component.defaults);
    this.numbers = fields.filter((field) => typeof this.#defaults[field] === 'number');
    this.others = fields.filter((field) => !this.numbers.includes(field));
    this.present = new Uint8Array(owner.capacity);
    this.dirty = new Uint8Array(owner.capacity);

    const having = (entity: Entity) => {
      const index = owner.find(entity);
      return index !== undefined && this.present[index] === 1 ? index : undefined;
    };
    this.store = {
      ...Object.fromEntries(this.numbers.map((field) => [field, new Float64Array(owner.capacity)])),
      ...Object.fromEntries(this.others.map((field) => [field, []])),
      definition: component,
      add: (entity, values = {}) => {
        const index = owner.indexOf(entity);
        this.#check(values);
        this.attach(index);
        this.#assign(index, this.#defaults);
        this.#assign(index, values);
      },
      set: (entity, values) => {
        const index = having(entity);
        if (index === undefined) throw new GableError(`Entity ${entity} has no ${component.name}. Add it first.`);
        this.#check(values);
        this.#assign(index, values);
      },
      get: (entity) => {
        const index = having(entity);
        return index === undefined ? undefined : this.read(index);
      },
      has: (entity) => having(entity) !== undefined,
      remove: (entity) => {
        const index = having(entity);
        if (index === undefined) return;
        if (this.#tracked) {
          owner.assertWritable();
          this.removed.push(entity);
        }
        removeComponent(owner.world, index, this.store);
        commitRemovals(owner.world);
        this.forget(index);
      },
      all: () => Array.from(this.having, (index) => owner.idOf(index)).sort((a, b) => Math.abs(a) - Math.abs(b)),
      write: (index) => {
        this.#touch(index);
        return this.store;
      },
    };
    this.#columns = this.store as unknown as Record<string, AnyColumn>;
  }

  /** A query's result is a live array, and asking for it again costs more than reading it. */
  get having(): ArrayLike<number> {
    return (this.#having ??= query(this.#owner.world, [this.store]));
  }

  column = (field: string): AnyColumn => this.#columns[field]!;

  read(index: number): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const field in this.#defaults) values[field] = this.#columns[field]![index];
    return values;
  }

  attach(index: number): void {
    if (this.present[index]) return;
    this.present[index] = 1;
    addComponent(this.#owner.world, index, this.store);
  }

  /** bitECS reuses an index at once and clears nothing. */
  forget(index: number): void {
    if (!this.present[index]) return;
    this.present[index] = this.dirty[index] = 0;
    for (const field of this.others) (this.#columns[field] as unknown[])[index] = undefined;
  }

  grow(capacity: number): void {
    for (const field of this.numbers) {
      this.#columns[field] = copyInto(new Float64Array(capacity), this.#columns[field] as Float64Array);
    }
    this.present = copyInto(new Uint8Array(capacity), this.present);
    this.dirty = copyInto(new Uint8Array(capacity), this.dirty);
  }

  #check(values: object): void {
    const { name } = this.store.definition;
    if (this.#tracked) this.#owner.assertWritable();
    for (const field in values) {
      const value = (values as Record<string, unknown>)[field];
      if (!(field in this.#defaults)) {
        throw new GableError(`${name} has no field "${field}". ${suggest(field, Object.keys(this.#defaults))}`);
      }
      if (value === undefined) continue;
      if (typeof this.#defaults[field] === 'number') {
        if (!Number.isFinite(value)) refuse(`${name}.${field}`, 'a finite number', value);
      } else if (this.#tracked) json(`${name}.${field}`, value);
    }
  }

  #assign(index: number, values: object): void {
    for (const field in values) {
      const value = (values as Record<string, unknown>)[field];
      if (value !== undefined) (this.#columns[field] as unknown[])[index] = value;
    }
    this.#touch(index);
  }

  #touch(index: number): void {
    if (!this.#tracked || this.dirty[index]) return;
    this.dirty[index] = 1;
    this.changed.push(index);
  }
}

function copyInto<T extends Float64Array | Uint8Array>(larger: T, old: T): T {
  larger.set(old);
  return larger;
}
