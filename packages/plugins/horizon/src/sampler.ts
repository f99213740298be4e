import { CHUNK, CHUNK_CELLS, cellIndex } from '@gable/core';
import type { DistantCells } from '@gable/physics-worker';
import { type Columns, RUN, STRIDE } from './columns.ts';
import { SIDE, type Tile } from './tiles.ts';

/** Rows of coarse columns in one step of the job. */
const ROWS_A_STEP = 8;

/** A column of chunks within a tile. */
interface Stack {
  readonly cx: number;
  readonly cz: number;
  /** The index of its first coarse column in the tile. */
  readonly first: number;
  /** Coarse columns along its side. */
  readonly side: number;
  readonly level: number;
}

/** The coarse cells of one chunk: 32 heights for each coarse column, at `(x * side + z) * 32 + y`. */
type Slab = Uint16Array;

/**
 * Fills a tile's columns. Generated land comes from the generator's coarse columns, or else from the cells in the
 * middle of each column. Every stored cell is then laid over that, so that even a thin tower shows.
 */
export class Sampler {
  readonly #world: DistantCells;
  readonly #layersAt: (cx: number, cz: number) => readonly number[];
  readonly #columns: Columns;
  readonly #cells = new Uint16Array(CHUNK_CELLS);

  constructor(world: DistantCells, layersAt: (cx: number, cz: number) => readonly number[], columns: Columns) {
    this.#world = world;
    this.#layersAt = layersAt;
    this.#columns = columns;
  }

  *fill(tile: Tile, kinds: Uint8Array): Generator<void> {
    const { level } = tile;
    this.#columns.clear(1 << level, kinds);
    const isSketched = yield* this.#sketch(tile);
    if (!isSketched) this.#columns.clear(1 << level, kinds);
    const needsCells = !isSketched && this.#world.bottom !== undefined;
    const side = CHUNK >> level;
    for (let x = 0; x < SIDE; x += side) {
      for (let z = 0; z < SIDE; z += side) {
        const cx = (tile.x + (x << level)) >> 5;
        const cz = (tile.z + (z << level)) >> 5;
        if (!needsCells && this.#world.storedLayersAt(cx, cz).length === 0) continue;
        yield* this.#refine({ cx, cz, first: x * SIDE + z, side, level }, needsCells);
      }
    }
  }

  /** Takes the generator's coarse columns, and returns whether it has any. */
  *#sketch({ x, z, level }: Tile): Generator<void, boolean> {
    const columns = this.#columns;
    const bottom = this.#world.bottom ?? 0;
    let row = 0;
    let current = 0;
    let height = bottom;
    function layer(column: number, top: number, block: number): void {
      if (column !== current) {
        columns.finish(row * SIDE + current);
        current = column;
        height = bottom;
      }
      if (top <= height) return;
      columns.add(height, top, block);
      height = top;
    }
    for (; row < SIDE; row++) {
      current = 0;
      height = bottom;
      if (!this.#world.coarseRow(x + (row << level), z, 1 << level, SIDE, layer)) return false;
      columns.finish(row * SIDE + current);
      if ((row + 1) % ROWS_A_STEP === 0) yield;
    }
    return true;
  }

  /** Makes the coarse columns of one column of chunks again, from its cells. */
  *#refine(stack: Stack, needsCells: boolean): Generator<void> {
    const { cx, cz, side } = stack;
    const world = this.#world;
    const stored = world.storedLayersAt(cx, cz).map((cy) => ({ cy, runs: world.storedRuns(cx, cy, cz) }));
    const slabs = new Map<number, Slab>();
    const slabAt = (cy: number) => {
      if (!slabs.has(cy)) slabs.set(cy, new Uint16Array(side * side * CHUNK));
      return slabs.get(cy)!;
    };

    // A coarse column knows nothing of digging, so one whose middle was dug into is read from the real cells.
    const exact = new Uint8Array(side * side).fill(needsCells ? 1 : 0);
    if (world.bottom !== undefined) {
      for (const { runs } of stored) markDug(stack, runs, exact);
      this.#spread(stack, exact, slabAt);
    }
    if (exact.includes(1)) {
      for (const cy of this.#layersAt(cx, cz)) {
        world.copy(this.#cells, cx, cy, cz);
        copyMiddles(stack, this.#cells, exact, slabAt(cy));
        yield;
      }
    }
    for (const { cy, runs } of stored) {
      this.#overlay(stack, runs, slabAt(cy));
      yield;
    }
    this.#gather(stack, slabs);
  }

  /** Writes the columns that the tile has so far into slabs, except those that will be read exactly. */
  #spread(stack: Stack, exact: Uint8Array, slabAt: (cy: number) => Slab): void {
    const { runs, counts } = this.#columns;
    for (let place = 0; place < exact.length; place++) {
      if (exact[place]) continue;
      const column = columnOf(stack, place);
      const end = column * STRIDE + counts[column]! * RUN;
      for (let at = column * STRIDE; at < end; at += RUN) {
        const top = runs[at + 1]!;
        for (let y = runs[at]!; y < top; y = (y | 31) + 1) {
          const start = place * CHUNK + (y & 31);
          const count = Math.min(top - y, CHUNK - (y & 31));
          slabAt(y >> 5).fill(runs[at + 2]!, start, start + count);
        }
      }
    }
  }

  /** Each stored block fills the coarse cell that it lies in, unless a block that shows more is there. */
  #overlay({ side, level }: Stack, runs: Uint16Array, slab: Slab): void {
    const { kinds } = this.#columns;
    for (let run = 0; run < runs.length; run += 3) {
      const block = runs[run + 2]!;
      const kind = kinds[block];
      if (!kind) continue;
      const end = runs[run]! + runs[run + 1]!;
      for (let cell = runs[run]!; cell < end; cell++) {
        const x = cell >> (10 + level);
        const z = ((cell >> 5) & 31) >> level;
        const at = (x * side + z) * CHUNK + (cell & 31);
        if (kind >= kinds[slab[at]!]!) slab[at] = block;
      }
    }
  }

  #gather(stack: Stack, slabs: Map<number, Slab>): void {
    const columns = this.#columns;
    const upwards = [...slabs].sort(([a], [b]) => a - b);
    for (let place = 0; place < stack.side * stack.side; place++) {
      for (const [cy, slab] of upwards) {
        let start = 0;
        for (let y = 1; y <= CHUNK; y++) {
          const block = slab[place * CHUNK + start]!;
          if (y < CHUNK && slab[place * CHUNK + y] === block) continue;
          columns.add(cy * CHUNK + start, cy * CHUNK + y, block);
          start = y;
        }
      }
      columns.finish(columnOf(stack, place));
    }
  }
}

/** The index in the tile of a stack's coarse column. */
const columnOf = ({ first, side }: Stack, place: number) => first + Math.floor(place / side) * SIDE + (place % side);

/** Marks the coarse columns in whose middle these runs put air. */
function markDug({ side, level }: Stack, runs: Uint16Array, exact: Uint8Array): void {
  const size = 1 << level;
  for (let run = 0; run < runs.length; run += 3) {
    if (runs[run + 2] !== 0) continue;
    const last = (runs[run]! + runs[run + 1]! - 1) >> 5;
    for (let column = runs[run]! >> 5; column <= last; column++) {
      const x = column >> 5;
      const z = column & 31;
      if (x % size === size / 2 && z % size === size / 2) exact[(x >> level) * side + (z >> level)] = 1;
    }
  }
}

function copyMiddles({ side, level }: Stack, cells: Uint16Array, exact: Uint8Array, slab: Slab): void {
  const size = 1 << level;
  for (let place = 0; place < exact.length; place++) {
    if (!exact[place]) continue;
    const x = Math.floor(place / side) * size + size / 2;
    const z = (place % side) * size + size / 2;
    const start = cellIndex(x, 0, z);
    slab.set(cells.subarray(start, start + CHUNK), place * CHUNK);
  }
}
