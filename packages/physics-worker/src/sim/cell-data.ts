import {
  type Box,
  Cell,
  type CellData,
  type Entity,
  GableError,
  type SavedEntity,
  Transform,
  type Vec3,
  check,
  contains,
} from '@gable/core';
import { type Entities, Origin, SectionsCheck, saveEntity } from '@gable/core/host';
import type { AppliedEdit } from '../grid/edits.ts';
import type { CellEntities } from './cells.ts';
import type { Sections } from './sections.ts';

interface Parts {
  readonly entities: Entities;
  readonly cells: CellEntities;
  readonly sections: Sections;
  readonly host: { isOn(plugin: string): boolean; readonly contracts: readonly { readonly id: string }[] };
  readonly heartbeat: () => void;
}

/** An entity with its id settled, on the cell that it is going to. */
type Arrival = readonly [cell: Vec3, entity: SavedEntity];

/** One plugin's entities on cells. They are alive while it is on, and lie in its section of the map while it is off. */
interface Keeper {
  at(cell: Vec3): SavedEntity | undefined;
  withId(id: Entity): SavedEntity | undefined;
  /** Those that leave and do not arrive again end. */
  exchange(leaving: readonly SavedEntity[], arriving: readonly Arrival[]): void;
}

/** Reads and writes the data on cells for all plugins at once, so that it can be moved, copied and brought back. */
export class CellDataStore {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  read(box: Box): CellData[] {
    const { entities, cells, sections, heartbeat } = this.#parts;
    const found: (CellData & { entity: SavedEntity })[] = [];
    for (const { plugin, cell, entity } of cells.within(box)) {
      found.push({ plugin, cell, entity: saveEntity(entities, entity) });
      heartbeat();
    }
    for (const [plugin, parked] of sections.parked()) {
      for (const entity of parked) {
        const cell = cellOf(entity);
        if (cell && contains(box, cell)) found.push({ plugin, cell, entity });
      }
    }
    return found.sort((a, b) => a.entity.id - b.entity.id);
  }

  /** Entities are held to the rules of a map file. */
  check(value: unknown): CellData[] {
    const { entities, host } = this.#parts;
    const components = Array.from(entities.tables.values(), ({ store }) => store.definition);
    const rules = new SectionsCheck({ components, plugins: host.contracts.map(({ id }) => id) }, check.json);
    return check.list('data', value).map((item, index) => {
      const label = `data[${index}]`;
      const given = check.record(label, item);
      const plugin = check.text(`${label}.plugin`, given.plugin);
      if (plugin === '') throw new GableError(`${label}.plugin is empty. Name the plugin that the data belongs to.`);
      const cell = check.cell(`${label}.cell`, given.cell);
      if (given.entity === null) return { plugin, cell, entity: null };
      const { id, session, ...rest } = check.record(`${label}.entity`, given.entity);
      const checked = rules.sections({ [plugin]: { entities: [{ components: rest.components, id: index + 1 }] } });
      const entity = {
        ...(id !== undefined && { id: check.integer(`${label}.entity.id`, id, 1, Number.MAX_SAFE_INTEGER) }),
        ...(session === true && { session: true as const }),
        components: structuredClone(checked[plugin]!.entities![0]!.components),
      };
      return { plugin, cell, entity };
    });
  }

  /** Ends the data on the cells that an edit has cleared, and writes the edit's own. Returns what takes both back. */
  write(edit: AppliedEdit, data: readonly CellData[]): CellData[] {
    const { cells, entities } = this.#parts;
    const cleared = cells.clearedBy(edit).map((tie) => ({ ...tie, entity: null }));
    // Undoing the edit will clear these cells, and their data must outlast that.
    const spared = cells.filledBy(edit).map((tie) => ({ ...tie, entity: saveEntity(entities, tie.entity) }));
    const byPlugin = new Map<string, CellData[]>();
    for (const entry of [...cleared, ...data]) {
      const entries = byPlugin.get(entry.plugin) ?? [];
      entries.push(entry);
      byPlugin.set(entry.plugin, entries);
    }
    const changed = [...byPlugin].flatMap(([plugin, entries]) => this.#writeFor(plugin, entries));
    return [...spared, ...changed];
  }

  #writeFor(plugin: string, entries: readonly CellData[]): CellData[] {
    const keeper = this.#parts.host.isOn(plugin) ? this.#living(plugin) : this.#parked(plugin);
    const wanted = new Map(entries.map((entry) => [entry.cell.join(), entry]));
    // An entity that goes to another cell leaves its old one without data.
    for (const { entity } of Array.from(wanted.values())) {
      const existing = entity?.id === undefined ? undefined : keeper.withId(entity.id);
      const cell = existing && cellOf(existing);
      if (cell && !wanted.has(cell.join())) wanted.set(cell.join(), { plugin, cell, entity: null });
    }

    const undo: CellData[] = [];
    const leaving: SavedEntity[] = [];
    const arriving: Arrival[] = [];
    const settle = this.#idSettler(keeper);
    for (const { cell, entity } of wanted.values()) {
      const before = keeper.at(cell);
      if (before?.id === entity?.id && (before || !entity)) continue;
      undo.push({ plugin, cell, entity: before ?? null });
      if (before) leaving.push(before);
      if (entity) arriving.push([cell, settle(entity)]);
      this.#parts.heartbeat();
    }
    // Oldest first, so that the order is the same in a world that was loaded as in one that was played.
    leaving.sort((a, b) => a.id - b.id);
    if (undo.length > 0) keeper.exchange(leaving, arriving);
    return undo;
  }

  /** An entity that is still on a cell stays itself. One that has ended gets its id back. Any other gets a new id. */
  #idSettler(keeper: Keeper): (entity: NonNullable<CellData['entity']>) => SavedEntity {
    const { entities, sections } = this.#parts;
    const firstUnused = entities.nextId;
    const settled = new Set<Entity>();
    let parkedIds: Set<Entity> | undefined;
    const hasEnded = (id: Entity) => {
      parkedIds ??= new Set(sections.parked().flatMap(([, parked]) => parked.map((entity) => entity.id)));
      return id < firstUnused && !entities.exists(id) && !parkedIds.has(id);
    };
    return (entity) => {
      const { id } = entity;
      if (id !== undefined && !settled.has(id)) {
        settled.add(id);
        const existing = keeper.withId(id);
        if (existing) return existing;
        if (hasEnded(id)) return { ...entity, id };
      }
      const fresh = entities.nextId;
      entities.nextId++;
      return { ...entity, id: fresh };
    };
  }

  #living(plugin: string): Keeper {
    const { entities, cells, sections, heartbeat } = this.#parts;
    const at = (cell: Vec3) => {
      const id = cells.find(plugin, cell);
      return id === undefined ? undefined : saveEntity(entities, id);
    };
    return {
      at,
      withId(id) {
        const place = entities.store(Cell).get(id);
        if (!place || entities.store(Origin).get(id)?.plugin !== plugin) return undefined;
        const found = at([place.x, place.y, place.z]);
        return found?.id === id ? found : undefined;
      },
      exchange(leaving, arriving) {
        const staying = new Set(arriving.map(([, { id }]) => id));
        for (const entity of leaving) {
          cells.untie(plugin, cellOf(entity)!);
          if (!staying.has(entity.id) && entities.exists(entity.id)) entities.destroy(entity.id);
          heartbeat();
        }
        for (const [cell, entity] of arriving) {
          const [x, y, z] = cell;
          // One with a Transform may have a body, which is made anew at its new place.
          if (entities.exists(entity.id) && !entities.store(Transform).has(entity.id))
            entities.store(Cell).set(entity.id, { x, y, z });
          else sections.revive(plugin, onCell(entity, cell));
          if (entities.exists(entity.id)) cells.tie(plugin, cell, entity.id);
          heartbeat();
        }
      },
    };
  }

  #parked(plugin: string): Keeper {
    const { sections } = this.#parts;
    const all = new Map(sections.parked()).get(plugin) ?? [];
    const tied = all.filter((entity) => cellOf(entity));
    const byCell = new Map(tied.map((entity) => [cellOf(entity)!.join(), entity]));
    const byId = new Map(Array.from(byCell.values(), (entity) => [entity.id, entity]));
    return {
      at: (cell) => byCell.get(cell.join()),
      withId: (id) => byId.get(id),
      exchange(leaving, arriving) {
        const gone = new Set(leaving);
        const kept = all.filter((entity) => !gone.has(entity));
        const come = arriving.map(([cell, entity]) => onCell(entity, cell));
        const oldestFirst = [...kept, ...come].sort((a, b) => a.id - b.id);
        sections.setParked(plugin, oldestFirst);
      },
    };
  }
}

type Place = Partial<Record<'x' | 'y' | 'z', number>>;

function cellOf({ components }: SavedEntity): Vec3 | undefined {
  const place: Place | undefined = components[Cell.name];
  return place && [place.x ?? 0, place.y ?? 0, place.z ?? 0];
}

/** The entity as it is on another cell. Its Transform, if it has one, keeps its distance from the cell. */
function onCell(entity: SavedEntity, cell: Vec3): SavedEntity {
  const [x, y, z] = cell;
  const from = cellOf(entity) ?? cell;
  const components: Record<string, object> = { ...entity.components, [Cell.name]: { x, y, z } };
  const place: Place | undefined = components[Transform.name];
  if (place) {
    components[Transform.name] = {
      ...place,
      x: (place.x ?? 0) + (x - from[0]),
      y: (place.y ?? 0) + (y - from[1]),
      z: (place.z ?? 0) + (z - from[2]),
    };
  }
  return { ...entity, components };
}
