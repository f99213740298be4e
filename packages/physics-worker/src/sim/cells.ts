import { type Box, Cell, type Entity, type Vec3, cellIndex, check, chunkKey, contains } from '@gable/core';
import { type Entities, Origin } from '@gable/core/host';
import type { ReadonlyGrid } from '../grid/grid.ts';

/** Data on a cell is the components of an entity that is tied to it. Each plugin has its own, which ends when the cell is cleared. */
export interface Cells {
  find(cell: Vec3): Entity | undefined;
  /** The same, made if there is none. */
  entityOf(cell: Vec3): Entity;
}

/** By `cellIndex`, the entities of each cell of one chunk that has any, by their plugin. */
type ChunkData = Map<number, Map<string, Entity>>;

const keyOf = ([x, y, z]: Vec3) => chunkKey(x >> 5, y >> 5, z >> 5);
const FIRST_SWEEP = 1024;

/** Finds the entities of cells. An edit costs by the cells that it reaches, however many others have data. */
export class CellEntities {
  readonly #chunks = new Map<number, ChunkData>();
  readonly #entities: Entities;
  readonly #grid: ReadonlyGrid;
  #tiesUntilSweep = FIRST_SWEEP;

  constructor(entities: Entities, grid: ReadonlyGrid) {
    this.#entities = entities;
    this.#grid = grid;
  }

  /** Call it when the plugin's saved entities have come to life. */
  apiFor(plugin: string): Cells {
    const entities = this.#entities;
    const cells = entities.store(Cell);
    const origins = entities.store(Origin);
    for (const index of Array.from(entities.tables.get(Cell.name)!.having)) {
      if (origins.plugin[index] === plugin)
        this.#tie(plugin, [cells.x[index]!, cells.y[index]!, cells.z[index]!], entities.idOf(index));
    }

    const find = (given: Vec3) => {
      const cell = check.cell('cell', given);
      const entity = this.#chunks
        .get(keyOf(cell))
        ?.get(cellIndex(...cell))
        ?.get(plugin);
      return entity !== undefined && entities.exists(entity) ? entity : undefined;
    };
    const make = ([x, y, z]: Vec3) => {
      const entity = entities.create(plugin);
      cells.add(entity, { x, y, z });
      this.#tie(plugin, [x, y, z], entity);
      return entity;
    };
    return { find, entityOf: (cell) => find(cell) ?? make(cell) };
  }

  /** Ends the entities of the cells that are now empty. Each box lies within one chunk. */
  edited(boxes: readonly Box[]): void {
    const ended: Entity[] = [];
    for (const box of boxes) {
      const key = keyOf(box.min);
      const data = this.#chunks.get(key);
      if (!data) continue;
      for (const cell of cellsWithData(data, box)) {
        if (this.#grid.get(...cell) !== 0) continue;
        ended.push(...data.get(cellIndex(...cell))!.values());
        data.delete(cellIndex(...cell));
      }
      if (data.size === 0) this.#chunks.delete(key);
    }
    // Oldest first, so that the order is the same in a world that was loaded as in one that was played.
    for (const entity of ended.sort((a, b) => a - b)) {
      if (this.#entities.exists(entity)) this.#entities.destroy(entity);
    }
  }

  #tie(plugin: string, cell: Vec3, entity: Entity): void {
    const data: ChunkData = this.#chunks.get(keyOf(cell)) ?? new Map();
    const byPlugin = data.get(cellIndex(...cell)) ?? new Map<string, Entity>();
    const other = byPlugin.get(plugin);
    // If a map gives one cell two entities, the newer counts, in whichever order they come.
    const isOlder = other !== undefined && other > entity && this.#entities.exists(other);
    if (!isOlder) byPlugin.set(plugin, entity);
    data.set(cellIndex(...cell), byPlugin);
    this.#chunks.set(keyOf(cell), data);
    this.#tiesUntilSweep--;
    if (this.#tiesUntilSweep === 0) this.#sweep();
  }

  /** Forgets the entities that their plugins have destroyed. It runs each time the entries can have doubled. */
  #sweep(): void {
    let living = 0;
    for (const [key, data] of this.#chunks) {
      for (const [index, byPlugin] of data) {
        for (const [plugin, entity] of byPlugin) {
          if (!this.#entities.exists(entity)) byPlugin.delete(plugin);
        }
        living += byPlugin.size;
        if (byPlugin.size === 0) data.delete(index);
      }
      if (data.size === 0) this.#chunks.delete(key);
    }
    this.#tiesUntilSweep = Math.max(FIRST_SWEEP, living);
  }
}

/** Goes through the box's cells or the chunk's entries, whichever are fewer. */
function cellsWithData(data: ChunkData, box: Box): Vec3[] {
  const { min, max } = box;
  const volume = (max[0] - min[0] + 1) * (max[1] - min[1] + 1) * (max[2] - min[2] + 1);
  if (data.size < volume) {
    const cellAt = (index: number): Vec3 => [
      (min[0] & ~31) + (index >> 10),
      (min[1] & ~31) + (index & 31),
      (min[2] & ~31) + ((index >> 5) & 31),
    ];
    return Array.from(data.keys(), cellAt).filter((cell) => contains(box, cell));
  }
  const cells: Vec3[] = [];
  for (let x = min[0]; x <= max[0]; x++) {
    for (let z = min[2]; z <= max[2]; z++) {
      for (let y = min[1]; y <= max[1]; y++) {
        if (data.has(cellIndex(x, y, z))) cells.push([x, y, z]);
      }
    }
  }
  return cells;
}
