import { type Box, type Vec3, grow, vec } from '@gable/core';
import type { Tracked } from './tracked.ts';

/** This few bodies are quicker to look through than to sort into cells. */
const FEW = 16;
const SMALLEST_CELL = 8;

/** The bodies of about one size, each in the cell that holds its centre. None is wider than a cell. */
interface Level {
  readonly cellSize: number;
  readonly cells: Map<number, Set<Tracked>>;
}

/** Two cells may share a key, which only gives a search a few more bodies to look at. */
const keyOf = (x: number, y: number, z: number) =>
  (Math.imul(x, 73_856_093) ^ Math.imul(y, 19_349_663) ^ Math.imul(z, 83_492_791)) >> 1;

/**
 * The bodies that are new or have moved since the last step, so that Rapier's queries do not know where they are.
 * They are sorted by place only once somebody searches them, so a tick without a search pays for a Set alone.
 */
export class Unsettled {
  readonly #positionOf: (tracked: Tracked) => Vec3;
  readonly #unsorted = new Set<Tracked>();
  readonly #cellOf = new Map<Tracked, Set<Tracked>>();
  readonly #levels = new Map<number, Level>();

  constructor(positionOf: (tracked: Tracked) => Vec3) {
    this.#positionOf = positionOf;
  }

  has(tracked: Tracked): boolean {
    return this.#unsorted.has(tracked) || this.#cellOf.has(tracked);
  }

  /** Call it again each time that the body moves. */
  add(tracked: Tracked): void {
    this.#leaveCell(tracked);
    this.#unsorted.add(tracked);
  }

  delete(tracked: Tracked): void {
    this.#leaveCell(tracked);
    this.#unsorted.delete(tracked);
  }

  clear(): void {
    if (this.#unsorted.size > 0) this.#unsorted.clear();
    if (this.#levels.size === 0) return;
    this.#cellOf.clear();
    this.#levels.clear();
  }

  /** All that reach into a region, and some that are only close to it. */
  near(region: Box): Set<Tracked> {
    if (this.#unsorted.size > FEW) this.#sort();
    const found = new Set(this.#unsorted);
    for (const level of this.#levels.values()) {
      for (const cell of cellsNear(level, region)) for (const tracked of cell) found.add(tracked);
    }
    return found;
  }

  #leaveCell(tracked: Tracked): void {
    this.#cellOf.get(tracked)?.delete(tracked);
    this.#cellOf.delete(tracked);
  }

  #sort(): void {
    for (const tracked of this.#unsorted) {
      const { cellSize, cells } = this.#levelFor(tracked.radius * 2);
      const key = keyOf(...cellHolding(this.#positionOf(tracked), cellSize));
      const cell = cells.get(key) ?? new Set();
      cell.add(tracked);
      cells.set(key, cell);
      this.#cellOf.set(tracked, cell);
    }
    this.#unsorted.clear();
  }

  #levelFor(width: number): Level {
    let cellSize = SMALLEST_CELL;
    while (cellSize < width) cellSize *= 4;
    const level = this.#levels.get(cellSize) ?? { cellSize, cells: new Map() };
    this.#levels.set(cellSize, level);
    return level;
  }
}

const cellHolding = (point: Vec3, cellSize: number) => vec((axis) => Math.floor(point[axis] / cellSize));

function cellsNear({ cellSize, cells }: Level, region: Box): Iterable<Set<Tracked>> {
  // The bounds of a body lie within its radius of its centre, and that is at most half a cell.
  const reach = grow(region, cellSize / 2);
  const [x0, y0, z0] = cellHolding(reach.min, cellSize);
  const [x1, y1, z1] = cellHolding(reach.max, cellSize);
  const lookups = (x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1);
  if (lookups > cells.size) return cells.values();
  const found: Set<Tracked>[] = [];
  for (let x = x0; x <= x1; x++) {
    for (let y = y0; y <= y1; y++) {
      for (let z = z0; z <= z1; z++) {
        const cell = cells.get(keyOf(x, y, z));
        if (cell) found.push(cell);
      }
    }
  }
  return found;
}
