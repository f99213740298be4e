import type { SavedEntity } from '../map/map.ts';
import { Origin } from './builtin.ts';
import type { Entity } from './component.ts';
import type { Entities } from './entities.ts';
import type { Table } from './table.ts';

/** An entity as a map holds it. */
export function saveEntity(entities: Entities, id: Entity): SavedEntity {
  const index = entities.indexOf(id);
  const origins = entities.store(Origin);
  const components = { ...origins.dormant[index] };
  for (const [name, table] of entities.tables) {
    if (name !== Origin.name && table.store.definition.saved && table.present[index])
      components[name] = savedRow(table, index);
  }
  return origins.session[index] ? { id, session: true, components } : { id, components };
}

/** JSON has no NaN or Infinity, and a map with `null` in their place would not open. Such a field gets its default. */
function savedRow(table: Table, index: number): Record<string, unknown> {
  const row = table.read(index);
  const defaults = table.store.definition.defaults as Record<string, unknown>;
  for (const field of table.numbers) if (!Number.isFinite(row[field])) row[field] = defaults[field];
  return row;
}
