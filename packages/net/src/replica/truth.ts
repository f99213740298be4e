import type { Entity } from '@gable/core';
import { type ComponentChanges, type Entities, type EntityChanges, Motion } from '@gable/core/host';
import { type Row, type Rows, type RowsByEntity, putRow } from './rows.ts';

/** The entities as the server last gave them, with no prediction and no delay. */
export class Truth {
  readonly #rows: RowsByEntity = new Map();
  readonly #tables: Entities['tables'];

  constructor({ tables }: Entities) {
    this.#tables = tables;
  }

  has(entity: Entity): boolean {
    return this.#rows.has(entity);
  }

  rowOf(entity: Entity, name: string): Row | undefined {
    return this.#rows.get(entity)?.get(name);
  }

  rowsOf(entity: Entity): Rows {
    return this.#rows.get(entity) ?? new Map();
  }

  /** Returns the rows that have changed, as they were before. */
  apply({ destroyed, components }: EntityChanges): RowsByEntity {
    const before: RowsByEntity = new Map();
    for (const entity of destroyed) {
      const rows = this.#rows.get(entity);
      if (rows) before.set(entity, rows);
      this.#rows.delete(entity);
    }
    for (const changes of components) {
      // A replica's bodies have a Motion of their own, which stays at rest.
      if (changes.name === Motion.name) continue;
      for (const entity of changes.removed) this.#put(entity, changes.name, undefined, before);
      for (let at = 0; at < changes.count; at++) {
        this.#put(changes.numbers[at]!, changes.name, this.#rowAt(changes, at), before);
      }
    }
    return before;
  }

  #put(entity: Entity, name: string, row: Row | undefined, before: RowsByEntity): void {
    if (!before.get(entity)?.has(name)) putRow(before, entity, name, this.rowOf(entity, name));
    if (row) putRow(this.#rows, entity, name, row);
    else this.#rows.get(entity)?.delete(name);
  }

  #rowAt({ name, count, numbers, others }: ComponentChanges, at: number): Row {
    const table = this.#tables.get(name)!;
    const row: Record<string, unknown> = { ...table.store.definition.defaults };
    table.numbers.forEach((field, column) => {
      row[field] = numbers[(column + 1) * count + at];
    });
    table.others.forEach((field, column) => {
      row[field] = others[column * count + at];
    });
    return row;
  }
}
