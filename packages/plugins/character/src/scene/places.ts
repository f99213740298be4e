/** Finds things by where they are, as seen from above. */

/** A rectangle on the X and Z axes. */
export interface Area {
  minX: number;
  minZ: number;
  maxX: number;
  maxZ: number;
}

/** Something that `Places` can hold. `filed` is for `Places` alone. */
export interface Placed extends Area {
  filed: Filing | undefined;
}

/** The things of about one size. None is wider than a cell, so each is in four cells at most. */
interface Level {
  readonly cellSize: number;
  readonly cells: Map<number, Placed[]>;
}

/** The cells that a thing is in. */
interface Filing extends Area {
  readonly level: Level;
  /** The last search that came across it. */
  search: number;
}

const SMALLEST_CELL = 2;

/** Cells that are 32,768 apart share a key, which only gives a search a few more things to look at. */
const keyOf = (x: number, z: number) => ((x & 0x7fff) << 15) | (z & 0x7fff);

export class Places<T extends Placed> {
  readonly #levels: Level[] = [];
  #searches = 0;

  /** Call it again each time that the thing's area changes. */
  put(thing: T): void {
    const level = this.#levelFor(Math.max(thing.maxX - thing.minX, thing.maxZ - thing.minZ));
    const minX = Math.floor(thing.minX / level.cellSize);
    const minZ = Math.floor(thing.minZ / level.cellSize);
    const maxX = Math.floor(thing.maxX / level.cellSize);
    const maxZ = Math.floor(thing.maxZ / level.cellSize);
    const old = thing.filed;
    if (old?.level === level && old.minX === minX && old.minZ === minZ && old.maxX === maxX && old.maxZ === maxZ)
      return;

    this.remove(thing);
    thing.filed = { level, minX, minZ, maxX, maxZ, search: 0 };
    for (let x = minX; x <= maxX; x++) {
      for (let z = minZ; z <= maxZ; z++) {
        const cell = level.cells.get(keyOf(x, z));
        if (cell) cell.push(thing);
        else level.cells.set(keyOf(x, z), [thing]);
      }
    }
  }

  remove(thing: T): void {
    if (!thing.filed) return;
    const { level, minX, minZ, maxX, maxZ } = thing.filed;
    thing.filed = undefined;
    for (let x = minX; x <= maxX; x++) {
      for (let z = minZ; z <= maxZ; z++) {
        const cell = level.cells.get(keyOf(x, z))!;
        cell[cell.indexOf(thing)] = cell.at(-1)!;
        cell.pop();
        if (cell.length === 0) level.cells.delete(keyOf(x, z));
      }
    }
  }

  /** Adds to `found` each thing that reaches into an area, once and in no set order. */
  collect(area: Area, found: T[]): T[] {
    this.#searches++;
    for (const { cellSize, cells } of this.#levels) {
      if (cells.size === 0) continue;
      const minX = Math.floor(area.minX / cellSize);
      const minZ = Math.floor(area.minZ / cellSize);
      const maxX = Math.floor(area.maxX / cellSize);
      const maxZ = Math.floor(area.maxZ / cellSize);
      if ((maxX - minX + 1) * (maxZ - minZ + 1) > cells.size) {
        for (const cell of cells.values()) this.#collectFrom(cell, area, found);
        continue;
      }
      for (let x = minX; x <= maxX; x++) {
        for (let z = minZ; z <= maxZ; z++) {
          const cell = cells.get(keyOf(x, z));
          if (cell) this.#collectFrom(cell, area, found);
        }
      }
    }
    return found;
  }

  #collectFrom(cell: readonly Placed[], { minX, minZ, maxX, maxZ }: Area, found: T[]): void {
    for (let at = 0; at < cell.length; at++) {
      const thing = cell[at]!;
      if (thing.minX >= maxX || thing.maxX <= minX || thing.minZ >= maxZ || thing.maxZ <= minZ) continue;
      if (thing.filed!.search === this.#searches) continue;
      thing.filed!.search = this.#searches;
      found.push(thing as T);
    }
  }

  #levelFor(width: number): Level {
    for (let number = 0; ; number++) {
      this.#levels[number] ??= { cellSize: SMALLEST_CELL * 4 ** number, cells: new Map() };
      const level = this.#levels[number]!;
      if (width <= level.cellSize) return level;
    }
  }
}
