import type { SavedEntity } from '../map/map.ts';
import { Origin } from './builtin.ts';
import type { Entity } from './component.ts';
import type { Entities } from './entities.ts';

/** An entity as a map holds it. */
export function saveEntity(entities: Entities, id: Entity): SavedEntity {
  const index = entities.indexOf(id);
  const origins = entities.store(Origin);
  const components = { ...origins.dormant[index] };
  for (const [name, table] of entities.tables) {
    if (name !== Origin.name && table.store.definition.saved && table.present[index])
      components[name] = table.read(index);
  }
  return origins.session[index] ? { id, session: true, components } : { id, components };
}
