import { type Box, Trait } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';

/**
 * A room is looked for in a square of this many columns round its start. A step along Z is this far in the arrays, and a
 * power of two would put a whole row of them in one set of the processor's cache.
 */
export const SPAN = 500;
export const xOf = (column: number): number => column % SPAN;
export const zOf = (column: number): number => (column / SPAN) | 0;
/** From a column to the four beside it. */
export const STEPS = [1, -1, SPAN, -SPAN];
/** The ceiling of a run that has none. */
export const SKY = 2 ** 30;
/** The most cells that a floor or a ceiling is looked for over. */
const FARTHEST = 512;
const BAND_BELOW = 10;

/** The cells of air in one column from `floor` up to, but not counting, `ceiling`. */
export interface Run {
  readonly column: number;
  readonly floor: number;
  readonly ceiling: number;
}

/**
 * The voxels round one spot as vertical runs of air. Only blocks that can be a roof count as solid, so leaves, fences
 * and water neither cover a room nor bound it. The 32 cells round the start's height are cached for each column.
 */
export class Columns {
  x0 = 0;
  z0 = 0;
  #grid!: ReadonlyGrid;
  #base = 0;
  #top = 0;
  #bottom = 0;
  #stamp = 0;
  readonly #stamps = new Int32Array(SPAN * SPAN);
  readonly #bits = new Int32Array(SPAN * SPAN);

  /** Forgets all, and returns the index of the column at the start. */
  centre(grid: ReadonlyGrid, x: number, y: number, z: number): number {
    this.#grid = grid;
    this.x0 = x - SPAN / 2;
    this.z0 = z - SPAN / 2;
    // A band that lies in one chunk takes one read.
    this.#base = (y & 31) > 0 && (y & 31) <= 32 - BAND_BELOW ? y & ~31 : y - BAND_BELOW;
    this.#top = grid.bounds?.max[1] ?? -SKY;
    this.#bottom = grid.bounds?.min[1] ?? SKY;
    this.#stamp++;
    return (SPAN / 2) * SPAN + SPAN / 2;
  }

  solid(column: number, y: number): boolean {
    const bit = y - this.#base;
    return ((bit >>> 5 === 0 ? this.#band(column) >>> bit : this.#read(column, y)) & 1) === 1;
  }

  /** The first solid cell at or above `y`, or `SKY`. */
  ceiling(column: number, y: number): number {
    const bit = y - this.#base;
    const near = bit >>> 5 === 0 ? this.#band(column) >>> bit : 0;
    if (near !== 0) return y + 31 - Math.clz32(near & ~(near - 1));
    for (let from = y; from <= this.#top && from < y + FARTHEST; from += 32) {
      const bits = this.#read(column, from);
      if (bits !== 0) return from + 31 - Math.clz32(bits & -bits);
    }
    return SKY;
  }

  /** The lowest cell of the run of air that `y` is in. */
  floor(column: number, y: number): number {
    const bit = y - this.#base;
    const near = bit >>> 5 === 0 ? this.#band(column) << (31 - bit) : 0;
    if (near !== 0) return y + 1 - Math.clz32(near);
    for (let from = y; from >= this.#bottom && from > y - FARTHEST; from -= 32) {
      const bits = this.#read(column, from - 31);
      if (bits !== 0) return from + 1 - Math.clz32(bits);
    }
    return Math.min(y, Math.max(this.#bottom, y - FARTHEST));
  }

  /** The first cell of air from `y` up to, but not counting, `limit`; or else `limit`. */
  air(column: number, y: number, limit: number): number {
    while (y < limit && this.solid(column, y)) y++;
    return y;
  }

  /** Whether the cells from `floor` up to `ceiling` are a whole run of air here. Most columns are like their neighbour. */
  isRun(column: number, floor: number, ceiling: number): boolean {
    const under = floor - 1 - this.#base;
    const over = ceiling - this.#base;
    if ((under | over) >>> 5 !== 0) return false;
    return (this.#band(column) >>> under) << (31 - over + under) === ((1 << 31) | (1 << (31 - over + under)));
  }

  /** Whether the next `count` columns in one direction are air at this height. */
  isClear(column: number, step: number, y: number, count: number): boolean {
    for (let steps = 1; steps <= count; steps++) {
      if (this.solid(column + step * steps, y)) return false;
    }
    return true;
  }

  /** Free columns from this one in one direction, itself not counted, up to `most`. */
  clearance(column: number, step: number, y: number, most: number): number {
    let free = 0;
    while (free < most && !this.solid(column + step * (free + 1), y)) free++;
    return free;
  }

  /** The true height of a run. It is more than its cells of air where a rug or a slab is its floor or its ceiling. */
  headroom(column: number, floor: number, ceiling: number): number {
    const below = this.#boxesAt(column, floor - 1);
    const above = this.#boxesAt(column, ceiling);
    const ground = floor - 1 + (below ? Math.max(0, ...below.map(({ max }) => max[1])) : 1);
    const overhead = ceiling + (above ? Math.min(1, ...above.map(({ min }) => min[1])) : 0);
    return overhead - ground;
  }

  #boxesAt(column: number, y: number): readonly Box[] | null {
    const block = this.#grid.get(this.x0 + xOf(column), y, this.z0 + zOf(column));
    return this.#grid.palette.boxes(block);
  }

  #band(column: number): number {
    if (this.#stamps[column] === this.#stamp) return this.#bits[column]!;
    this.#stamps[column] = this.#stamp;
    const bits = this.#read(column, this.#base);
    this.#bits[column] = bits;
    return bits;
  }

  #read(column: number, y: number): number {
    return this.#grid.column(this.x0 + xOf(column), y, this.z0 + zOf(column), Trait.ROOF);
  }
}
