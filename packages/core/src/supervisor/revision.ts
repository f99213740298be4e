/** Decides which changes to entities count as a change to the map, and so raise its revision. */
import { sameData } from '../data.ts';
import { Body, Transform } from '../ecs/builtin.ts';
import type { Entities } from '../ecs/entities.ts';
import type { ComponentChanges, EntityChanges } from '../ecs/replication.ts';

/** Whether the changes alter anything saved, other than by motion. Ask before they are applied to `entities`. */
export function altersMap(entities: Entities, { destroyed, components }: EntityChanges): boolean {
  return destroyed.length > 0 || components.some((changes) => altersComponent(entities, changes));
}

function altersComponent(entities: Entities, changes: ComponentChanges): boolean {
  const { saved, motion } = entities.tables.get(changes.name)!.store.definition;
  if (!saved) return false;
  if (changes.removed.length > 0) return true;
  if (motion && changes.name !== Transform.name) return false;

  const bodies = entities.store(Body);
  for (let row = 0; row < changes.count; row++) {
    const index = entities.find(changes.numbers[row]!);
    if (index === undefined) return true;
    // A fixed body, or an entity with none, does not move by itself. Someone has put it elsewhere.
    const movesByItself = motion && (bodies.spec[index]?.kind ?? 'fixed') !== 'fixed';
    if (!movesByItself && !holdsRow(entities, index, changes, row)) return true;
  }
  return false;
}

/** A plugin may write the same values in every tick, and that is no change. */
function holdsRow(entities: Entities, index: number, { name, count, numbers, others }: ComponentChanges, row: number) {
  const table = entities.tables.get(name)!;
  if (!table.present[index]) return false;
  const sameNumber = (field: string, at: number) =>
    Object.is(table.column(field)[index], numbers[(at + 1) * count + row]);
  const sameOther = (field: string, at: number) => sameData(table.column(field)[index], others[at * count + row]);
  return table.numbers.every(sameNumber) && table.others.every(sameOther);
}
