import { addComponent, commitRemovals, query, removeComponent, type World } from 'bitecs';
import { json, refuse } from '../check.ts';
import { GableError, suggest } from '../errors.ts';
import { RowLog } from './changes.ts';
import type { Component, Entity, Fields } from './component.ts';
import type { Store } from './store.ts';

/** What a table needs of the world that it is in. */
export interface TableWorld {
  readonly world: World;
  readonly capacity: number;
  /** Whether this is the worker's world, whose changes go to the main thread. */
  readonly tracked: boolean;
  find(entity: Entity): number | undefined;
  indexOf(entity: Entity): number;
  idOf(index: number): Entity;
  assertWritable(): void;
  /** Hears of a write to a mirrored row, which the worker never sees and may overwrite. */
  onMirrorWrite(component: Component): void;
}

type AnyColumn = Float64Array | unknown[];

/** A store with its bookkeeping. */
export class Table {
  readonly store: Store<Fields>;
  /** The names of the numeric fields, and of the rest. */
  readonly numbers: readonly string[];
  readonly others: readonly string[];
  /** 1 at the index of each entity that has the component. */
  present: Uint8Array;
  /** The exchange's own reader, on a table whose changes go to the main thread. */
  readonly unsent: RowLog | undefined;
  /** May refuse a change by throwing. It gets the values that are to be written, or nothing for a removal. */
  rule: ((index: number, values: Readonly<Record<string, unknown>> | undefined) => void) | undefined;
  readonly #columns: Record<string, AnyColumn>;
  readonly #defaults: Record<string, unknown>;
  readonly #owner: TableWorld;
  readonly #mirrored: boolean;
  #logs: readonly RowLog[] = [];
  #having: ArrayLike<number> | undefined;

  constructor(owner: TableWorld, component: Component) {
    this.#owner = owner;
    this.#mirrored = !owner.tracked && component.replicated;
    this.#defaults = component.defaults as Record<string, unknown>;
    const fields = Object.keys(component.defaults);
    this.numbers = fields.filter((field) => typeof this.#defaults[field] === 'number');
    this.others = fields.filter((field) => !this.numbers.includes(field));
    this.present = new Uint8Array(owner.capacity);
    if (owner.tracked && (component.replicated || component.saved)) this.unsent = this.addReader();

    this.store = {
      ...Object.fromEntries(this.numbers.map((field) => [field, new Float64Array(owner.capacity)])),
      ...Object.fromEntries(this.others.map((field) => [field, []])),
      definition: component,
      add: (entity, values = {}) => this.#add(entity, values),
      set: (entity, values) => this.#set(entity, values),
      get: (entity) => {
        const index = this.#rowOf(entity);
        return index === undefined ? undefined : this.read(index);
      },
      has: (entity) => this.#rowOf(entity) !== undefined,
      remove: (entity) => this.#remove(entity),
      all: () => Array.from(this.having, owner.idOf).sort((a, b) => Math.abs(a) - Math.abs(b)),
      write: (index) => {
        this.#warnIfMirrored(index);
        if (this.present[index]) this.noteWritten(index);
        return this.store;
      },
    };
    this.#columns = this.store as unknown as Record<string, AnyColumn>;
  }

  /** A query's result is a live array, and asking for it again costs more than reading it. */
  get having(): ArrayLike<number> {
    this.#having ??= query(this.#owner.world, [this.store]);
    return this.#having;
  }

  column = (field: string): AnyColumn => this.#columns[field]!;

  read(index: number): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const field in this.#defaults) values[field] = this.#columns[field]![index];
    return values;
  }

  /** To a new reader, every row is news. */
  addReader(): RowLog {
    const log = new RowLog(this.#owner.capacity);
    for (let index = 0; index < this.present.length; index++) if (this.present[index]) log.noteWritten(index);
    this.#logs = [...this.#logs, log];
    return log;
  }

  removeReader(log: RowLog): void {
    this.#logs = this.#logs.filter((other) => other !== log);
  }

  noteWritten(index: number): void {
    const logs = this.#logs;
    for (let at = 0; at < logs.length; at++) logs[at]!.noteWritten(index);
  }

  attach(index: number): void {
    if (this.present[index]) return;
    this.present[index] = 1;
    addComponent(this.#owner.world, index, this.store);
    // bitECS takes an entity out of a result only when told to. Adding a component can call for that, through `Not`.
    commitRemovals(this.#owner.world);
  }

  detach(index: number): void {
    if (!this.present[index]) return;
    removeComponent(this.#owner.world, index, this.store);
    commitRemovals(this.#owner.world);
    this.forget(index);
  }

  /** bitECS reuses an index at once and clears nothing. */
  forget(index: number): void {
    if (!this.present[index]) return;
    this.present[index] = 0;
    for (const field of this.others) (this.#columns[field] as unknown[])[index] = undefined;
    for (const log of this.#logs) log.noteRemoved(index, this.#owner.idOf(index));
  }

  grow(capacity: number): void {
    for (const field of this.numbers) {
      this.#columns[field] = copyInto(new Float64Array(capacity), this.#columns[field] as Float64Array);
    }
    this.present = copyInto(new Uint8Array(capacity), this.present);
    for (const log of this.#logs) log.grow(capacity);
  }

  #rowOf(entity: Entity): number | undefined {
    const index = this.#owner.find(entity);
    return index !== undefined && this.present[index] === 1 ? index : undefined;
  }

  #add(entity: Entity, values: object): void {
    const index = this.#owner.indexOf(entity);
    this.#check(values);
    this.rule?.(index, { ...this.#defaults, ...values });
    this.attach(index);
    this.#assign(index, this.#defaults);
    this.#assign(index, values);
  }

  #set(entity: Entity, values: object): void {
    const index = this.#rowOf(entity);
    const { name } = this.store.definition;
    if (index === undefined) throw new GableError(`Entity ${entity} has no ${name}. Add it first.`);
    this.#check(values);
    this.rule?.(index, values as Record<string, unknown>);
    this.#assign(index, values);
  }

  #remove(entity: Entity): void {
    const index = this.#rowOf(entity);
    if (index === undefined) return;
    if (this.unsent) this.#owner.assertWritable();
    this.rule?.(index, undefined);
    this.#warnIfMirrored(index);
    this.detach(index);
  }

  #check(values: object): void {
    const { name } = this.store.definition;
    if (this.unsent) this.#owner.assertWritable();
    for (const field in values) {
      const value = (values as Record<string, unknown>)[field];
      if (!(field in this.#defaults)) {
        throw new GableError(`${name} has no field "${field}". ${suggest(field, Object.keys(this.#defaults))}`);
      }
      if (value === undefined) continue;
      if (typeof this.#defaults[field] === 'number') {
        if (!Number.isFinite(value)) refuse(`${name}.${field}`, 'a finite number', value);
      } else if (this.unsent) json(`${name}.${field}`, value);
    }
  }

  #assign(index: number, values: object): void {
    this.#warnIfMirrored(index);
    for (const field in values) {
      const value = (values as Record<string, unknown>)[field];
      if (value !== undefined) (this.#columns[field] as unknown[])[index] = value;
    }
    this.noteWritten(index);
  }

  /** Entities made on the main thread have negative ids, and may have any component. */
  #warnIfMirrored(index: number): void {
    if (this.#mirrored && this.#owner.idOf(index) > 0) this.#owner.onMirrorWrite(this.store.definition);
  }
}

function copyInto<T extends Float64Array | Uint8Array>(larger: T, old: T): T {
  larger.set(old);
  return larger;
}
