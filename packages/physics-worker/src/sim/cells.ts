import { type Box, Cell, type Entity, type Vec3, check, contains } from '@gable/core';
import { type Entities, Origin } from '@gable/core/host';
import type { ReadonlyGrid } from '../grid/grid.ts';

/** Data on a cell is the components of an entity that is tied to it. Each plugin has its own, which ends when the cell is cleared. */
export interface Cells {
  find(cell: Vec3): Entity | undefined;
  /** The same, made if there is none. */
  entityOf(cell: Vec3): Entity;
}

export class CellEntities {
  /** By plugin and cell. */
  readonly #index = new Map<string, Entity>();
  readonly #entities: Entities;
  readonly #grid: ReadonlyGrid;

  constructor(entities: Entities, grid: ReadonlyGrid) {
    this.#entities = entities;
    this.#grid = grid;
  }

  /** Call it when the plugin's saved entities have come to life. */
  apiFor(plugin: string): Cells {
    const entities = this.#entities;
    const [cells, origins] = [entities.store(Cell), entities.store(Origin)];
    const keyOf = (cell: Vec3) => `${plugin} ${cell.join()}`;
    for (const entity of cells.all())
      if (origins.get(entity)!.plugin === plugin) this.#index.set(keyOf(this.#cellOf(entity)), entity);

    const find = (cell: Vec3) => {
      const entity = this.#index.get(keyOf(check.cell('cell', cell)));
      return entity !== undefined && entities.exists(entity) ? entity : undefined;
    };
    const make = ([x, y, z]: Vec3) => {
      const entity = entities.create(plugin);
      cells.add(entity, { x, y, z });
      this.#index.set(keyOf([x, y, z]), entity);
      return entity;
    };
    return { find, entityOf: (cell) => find(cell) ?? make(cell) };
  }

  edited(boxes: readonly Box[]): void {
    for (const [key, entity] of this.#index) {
      const cell = this.#entities.exists(entity) && this.#cellOf(entity);
      if (cell && (this.#grid.get(...cell) !== 0 || !boxes.some((box) => contains(box, cell)))) continue;
      this.#index.delete(key);
      if (cell) this.#entities.destroy(entity);
    }
  }

  #cellOf(entity: Entity): Vec3 {
    const { x, y, z } = this.#entities.store(Cell).get(entity)!;
    return [x, y, z];
  }
}
