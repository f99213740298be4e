import type { Entity } from '@gable/core';
import { sameData } from '@gable/core/host';

/** One entity's values in one component. */
export type Row = Readonly<Record<string, unknown>>;
/** Some of one entity's rows, by the component's name. `undefined` stands for a component that it does not have. */
export type Rows = Map<string, Row | undefined>;
export type RowsByEntity = Map<Entity, Rows>;

export function putRow(all: RowsByEntity, entity: Entity, name: string, row: Row | undefined): void {
  const rows = all.get(entity);
  if (rows) rows.set(name, row);
  else all.set(entity, new Map([[name, row]]));
}

/** Joins lists of rows. The later win. */
export function mergeRows(lists: readonly RowsByEntity[]): RowsByEntity {
  const merged: RowsByEntity = new Map();
  for (const list of lists) {
    for (const [entity, rows] of list) {
      for (const [name, row] of rows) putRow(merged, entity, name, row);
    }
  }
  return merged;
}

export function sameRow(a: Row | undefined, b: Row | undefined): boolean {
  if (!a || !b) return a === b;
  for (const field in a) {
    if (a[field] !== b[field] && !sameData(a[field], b[field])) return false;
  }
  return true;
}
