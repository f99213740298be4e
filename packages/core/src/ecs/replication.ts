import { json, refuse } from '../check.ts';
import { messageOf } from '../errors.ts';
import { Origin } from './builtin.ts';
import type { Component, Entity } from './component.ts';
import type { Entities } from './entities.ts';
import type { Table } from './table.ts';

export interface ComponentChanges {
  readonly name: string;
  readonly removed: readonly Entity[];
  readonly count: number;
  /** `count` entity ids, then `count` values for each numeric field. */
  readonly numbers: Float64Array;
  /** `count` values for each other field. */
  readonly others: readonly unknown[];
}

export interface EntityChanges {
  readonly destroyed: readonly Entity[];
  readonly components: readonly ComponentChanges[];
}

function gather(column: Float64Array, indexes: readonly number[], target: Float64Array, start: number): void {
  for (let row = 0; row < indexes.length; row++) target[start + row] = column[indexes[row]!]!;
}

/** Hears of a field, as `Component.field`, that holds what a map cannot. */
export type UnsavableListener = (field: string, cause: string) => void;

/** `write` hands out the columns unchecked. A value that is not plain data might not cross threads, so it is put back to its default. */
function findUnsavable(table: Table, indexes: readonly number[], onUnsavable: UnsavableListener): void {
  const { name, defaults } = table.store.definition;
  for (const [field, initial] of Object.entries(defaults)) {
    const label = `${name}.${field}`;
    const column = table.column(field) as unknown[];
    const isNumber = typeof initial === 'number';
    for (const index of indexes) {
      if (Object.is(column[index], initial)) continue;
      try {
        if (!isNumber) json(label, column[index]);
        else if (!Number.isFinite(column[index])) refuse(label, 'a finite number', column[index]);
      } catch (error) {
        onUnsavable(label, messageOf(error));
        if (!isNumber) column[index] = initial;
      }
    }
  }
}

/** Takes what changed since the last call. Rows that nobody wrote to, such as sleeping bodies, cost nothing. */
export function drainChanges(entities: Entities, onUnsavable?: UnsavableListener): EntityChanges {
  const components: ComponentChanges[] = [];
  for (const [name, table] of entities.tables) {
    if (!table.unsent) continue;
    const changes = table.unsent.take();
    const { written } = changes;
    if (written.length === 0 && changes.removed.length === 0) continue;
    // A destroyed entity is listed once, not under each of its components.
    const removed = changes.removed.map(({ entity }) => entity).filter(entities.exists);
    const count = written.length;
    if (count === 0 && removed.length === 0) continue;

    const { saved, motion } = table.store.definition;
    if (onUnsavable && saved && !motion && name !== Origin.name) findUnsavable(table, written, onUnsavable);
    const numbers = new Float64Array(count * (table.numbers.length + 1));
    for (let row = 0; row < count; row++) numbers[row] = entities.idOf(written[row]!);
    table.numbers.forEach((field, number) => {
      gather(table.column(field) as Float64Array, written, numbers, (number + 1) * count);
    });
    const others = table.others.flatMap((field) => written.map((index) => table.column(field)[index]));
    components.push({ name, removed, count, numbers, others });
  }
  const { destroyed } = entities;
  entities.destroyed = [];
  return { destroyed, components };
}

/** Plays changes into another world, for the components that `wanted` picks. */
export function applyChanges(
  entities: Entities,
  { destroyed, components }: EntityChanges,
  wanted: (component: Component) => boolean,
  written?: (name: string, indexes: readonly number[]) => void,
): void {
  for (const entity of destroyed) if (entities.exists(entity)) entities.destroy(entity);
  for (const changes of components) {
    const table = entities.tables.get(changes.name)!;
    if (!wanted(table.store.definition)) continue;
    const indexes = applyRows(entities, table, changes);
    written?.(changes.name, indexes);
  }
}

/** Returns the indexes that the written rows have in this world. */
function applyRows(entities: Entities, table: Table, { removed, count, numbers, others }: ComponentChanges): number[] {
  for (const entity of removed) {
    const index = entities.find(entity);
    if (index !== undefined) table.detach(index);
  }

  const indexes: number[] = [];
  for (let row = 0; row < count; row++) {
    const index = entities.find(numbers[row]!) ?? entities.adopt(numbers[row]!);
    table.attach(index);
    table.noteWritten(index);
    indexes.push(index);
  }
  let at = count;
  for (const field of table.numbers) {
    const column = table.column(field) as Float64Array;
    for (let row = 0; row < count; row++) column[indexes[row]!] = numbers[at++]!;
  }
  at = 0;
  for (const field of table.others) {
    const column = table.column(field) as unknown[];
    for (const index of indexes) column[index] = others[at++];
  }
  return indexes;
}
