import type { Component, Entity } from './component.ts';
import type { Entities } from './entities.ts';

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

/** Takes what changed since the last call. Rows that nobody wrote to, such as sleeping bodies, cost nothing. */
export function drainChanges(entities: Entities): EntityChanges {
  const components: ComponentChanges[] = [];
  for (const [name, table] of entities.tables) {
    if (table.changed.length === 0 && table.removed.length === 0) continue;
    const { dirty, removed } = table;
    const indexes = table.changed;
    let count = 0;
    for (let row = 0; row < indexes.length; row++) {
      const index = indexes[row]!;
      if (dirty[index] === 1) indexes[count++] = index;
      dirty[index] = 0;
    }
    indexes.length = count;
    const numbers = new Float64Array(count * (table.numbers.length + 1));
    for (let row = 0; row < count; row++) numbers[row] = entities.idOf(indexes[row]!);
    table.numbers.forEach((field, number) =>
      gather(table.column(field) as Float64Array, indexes, numbers, (number + 1) * count),
    );
    const others = table.others.flatMap((field) => indexes.map((index) => table.column(field)[index]));
    components.push({ name, removed, count, numbers, others });
    table.changed = [];
    table.removed = [];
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
  for (const { name, removed, count, numbers, others } of components) {
    const table = entities.tables.get(name)!;
    if (!wanted(table.store.definition)) continue;
    for (const entity of removed) table.store.remove(entity);

    const indexes: number[] = [];
    for (let row = 0; row < count; row++) {
      const index = entities.find(numbers[row]!) ?? entities.adopt(numbers[row]!);
      table.attach(index);
      indexes.push(index);
    }
    let at = count;
    for (const field of table.numbers) {
      const column = table.column(field) as Float64Array;
      for (let row = 0; row < count; row++) column[indexes[row]!] = numbers[at++]!;
    }
    at = 0;
    for (const field of table.others) {
      for (const index of indexes) (table.column(field) as unknown[])[index] = others[at++];
    }
    written?.(name, indexes);
  }
}
