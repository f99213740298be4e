import {
  AXES,
  type Box,
  CHUNK,
  Cell,
  type Entity,
  type Patch,
  type Vec3,
  cellIndex,
  check,
  chunkKey,
  contains,
  chunkCoords,
  scale,
  vec,
} from '@gable/core';
import { type Entities, Origin } from '@gable/core/host';
import type { ReadonlyGrid } from '../grid/grid.ts';

/**
 * `ctx.cells`: data on cells. It is kept in the components of an entity that is tied to the cell. Each plugin has its
 * own entity there, which is destroyed when the cell is cleared.
 *
 * @example
 * ```ts
 * const Chest = component('Chest', { coins: 0 }, { saved: true });
 * ctx.store(Chest).add(ctx.cells.entityOf([4, 1, 4]), { coins: 20 });
 * ```
 */
export interface Cells {
  /** Gives this plugin's entity on a cell, or `undefined` if it has none there. */
  find(cell: Vec3): Entity | undefined;
  /** Gives this plugin's entity on a cell, and makes one with a `Cell` component if there is none. */
  entityOf(cell: Vec3): Entity;
}

/** By `cellIndex`, the entities of each cell of one chunk that has any, by their plugin. */
type ChunkData = Map<number, Map<string, Entity>>;

export interface Tie {
  readonly plugin: string;
  readonly cell: Vec3;
  readonly entity: Entity;
}

/** What an edit has changed. Each of its boxes lies within one chunk. */
interface Written {
  readonly boxes: readonly Box[];
  readonly undo: Patch;
}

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
    this.#forget(plugin);
    for (const index of Array.from(entities.tables.get(Cell.name)!.having)) {
      if (origins.plugin[index] === plugin)
        this.tie(plugin, [cells.x[index]!, cells.y[index]!, cells.z[index]!], entities.idOf(index));
    }

    const find = (cell: Vec3) => this.find(plugin, check.cell('cell', cell));
    const make = ([x, y, z]: Vec3) => {
      const entity = entities.create(plugin);
      cells.add(entity, { x, y, z });
      this.tie(plugin, [x, y, z], entity);
      return entity;
    };
    return { find, entityOf: (cell) => find(cell) ?? make(cell) };
  }

  find(plugin: string, cell: Vec3): Entity | undefined {
    const entity = this.#chunks
      .get(keyOf(cell))
      ?.get(cellIndex(...cell))
      ?.get(plugin);
    return entity !== undefined && this.#entities.exists(entity) ? entity : undefined;
  }

  within(box: Box): Tie[] {
    return [...this.#chunks].flatMap(([key, data]) => {
      const corner = scale(chunkCoords(key), CHUNK);
      const min = vec((axis) => Math.max(box.min[axis], corner[axis]));
      const max = vec((axis) => Math.min(box.max[axis], corner[axis] + CHUNK - 1));
      const isReached = AXES.every((axis) => min[axis] <= max[axis]);
      return isReached ? this.#tiesOf(data, cellsWithData(data, { min, max })) : [];
    });
  }

  /** The entities of the cells that an edit has emptied. */
  clearedBy(edit: Written): Tie[] {
    return this.#changedBy(edit, (cell) => this.#grid.get(...cell) === 0);
  }

  /** The entities of the cells that were empty until an edit filled them. */
  filledBy(edit: Written): Tie[] {
    return this.#changedBy(edit, (_, before) => before === 0);
  }

  #changedBy({ boxes, undo }: Written, picks: (cell: Vec3, before: number) => boolean): Tie[] {
    return boxes.flatMap((box) => {
      const key = keyOf(box.min);
      const data = this.#chunks.get(key);
      if (!data) return [];
      const picked = cellsWithData(data, box).filter((cell) => {
        const before = blockInRuns(undo.get(key)!, cellIndex(...cell));
        return before !== undefined && picks(cell, before);
      });
      return this.#tiesOf(data, picked);
    });
  }

  #tiesOf(data: ChunkData, cells: readonly Vec3[]): Tie[] {
    const ties = cells.flatMap((cell) =>
      Array.from(data.get(cellIndex(...cell))!, ([plugin, entity]) => ({ plugin, cell, entity })),
    );
    return ties.filter(({ entity }) => this.#entities.exists(entity));
  }

  untie(plugin: string, cell: Vec3): void {
    const data = this.#chunks.get(keyOf(cell));
    const byPlugin = data?.get(cellIndex(...cell));
    if (!data || !byPlugin) return;
    byPlugin.delete(plugin);
    if (byPlugin.size === 0) data.delete(cellIndex(...cell));
    if (data.size === 0) this.#chunks.delete(keyOf(cell));
  }

  tie(plugin: string, cell: Vec3, entity: Entity): void {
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

  /** While a plugin was off, its entities may have been moved to other cells. They come back with the same ids. */
  #forget(plugin: string): void {
    for (const data of this.#chunks.values()) {
      for (const byPlugin of data.values()) byPlugin.delete(plugin);
    }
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

/** The block that a patch's runs give a cell, if they give it one. They must be in order. */
function blockInRuns(runs: Uint16Array, index: number): number | undefined {
  let low = 0;
  let high = runs.length / 3;
  while (low < high) {
    const middle = (low + high) >> 1;
    const start = runs[middle * 3]!;
    if (index < start) high = middle;
    else if (index >= start + runs[middle * 3 + 1]!) low = middle + 1;
    else return runs[middle * 3 + 2];
  }
  return undefined;
}
