import { type Box, CHUNK, chunkCoords, chunkKey, vec } from '@gable/core';

/** Counts how often each number occurs, to know the least and the greatest as numbers come and go. */
export class Tally {
  readonly #counts = new Map<number, number>();
  /** These are looked for again only if, when they are asked for, the number no longer occurs. */
  #least = Infinity;
  #greatest = -Infinity;

  /** `Infinity` if there is none. */
  get least(): number {
    if (!this.#counts.has(this.#least)) this.#search();
    return this.#least;
  }

  get greatest(): number {
    if (!this.#counts.has(this.#greatest)) this.#search();
    return this.#greatest;
  }

  add(value: number): void {
    this.#counts.set(value, (this.#counts.get(value) ?? 0) + 1);
    this.#least = Math.min(this.#least, value);
    this.#greatest = Math.max(this.#greatest, value);
  }

  remove(value: number): void {
    const count = this.#counts.get(value)!;
    if (count > 1) this.#counts.set(value, count - 1);
    else this.#counts.delete(value);
  }

  #search(): void {
    this.#least = Infinity;
    this.#greatest = -Infinity;
    for (const value of this.#counts.keys()) {
      this.#least = Math.min(this.#least, value);
      this.#greatest = Math.max(this.#greatest, value);
    }
  }
}

interface Column {
  readonly layers: Set<number>;
  /** From the top. It is replaced, never changed, since a job may be going through it. */
  sorted: readonly number[] | undefined;
}

/** Where a grid's chunks are. Adding or removing one costs the same however many others there are. */
export class Extent {
  readonly #axes = [new Tally(), new Tally(), new Tally()] as const;
  readonly #columns = new Map<number, Column>();
  #bounds: Box | null | undefined;

  /** A box of cells round all the chunks, or `null` if there are none. */
  get bounds(): Box | null {
    if (this.#bounds === undefined) this.#bounds = this.#measure();
    return this.#bounds;
  }

  /** The heights of a column's chunks, from the top. */
  layersAt(cx: number, cz: number): readonly number[] {
    const column = this.#columns.get(chunkKey(cx, 0, cz));
    if (!column) return [];
    column.sorted ??= [...column.layers].sort((a, b) => b - a);
    return column.sorted;
  }

  add(key: number): void {
    const coords = chunkCoords(key);
    const columnKey = chunkKey(coords[0], 0, coords[2]);
    const layers = this.#columns.get(columnKey)?.layers ?? new Set();
    layers.add(coords[1]);
    this.#columns.set(columnKey, { layers, sorted: undefined });
    this.#axes.forEach((tally, axis) => tally.add(coords[axis]!));
    this.#bounds = undefined;
  }

  remove(key: number): void {
    const coords = chunkCoords(key);
    const columnKey = chunkKey(coords[0], 0, coords[2]);
    const column = this.#columns.get(columnKey)!;
    column.layers.delete(coords[1]);
    column.sorted = undefined;
    if (column.layers.size === 0) this.#columns.delete(columnKey);
    this.#axes.forEach((tally, axis) => tally.remove(coords[axis]!));
    this.#bounds = undefined;
  }

  #measure(): Box | null {
    if (this.#columns.size === 0) return null;
    return {
      min: vec((axis) => this.#axes[axis].least * CHUNK),
      max: vec((axis) => this.#axes[axis].greatest * CHUNK + CHUNK - 1),
    };
  }
}
