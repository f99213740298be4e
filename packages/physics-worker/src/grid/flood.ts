import { type Axis, type Vec3, WORLD_LIMIT, chunkKey } from '@gable/core';

/** Cells between two pauses. */
const STRIDE = 4096;

/**
 * The flood-fill: breadth first, so nearest first, and able to pause. What counts as a neighbour is up to the caller.
 * Cells wait in a typed queue, and are remembered as bits, in a page for each chunk.
 */
export class Flood {
  /** x, y and z of each cell that was added, in order. Replaced as it grows. */
  cells = new Int32Array(3 * 1024);
  count = 0;
  /** Whether a cell was turned away because of the limit. */
  truncated = false;
  readonly #limit: number;
  readonly #pages = new Map<number, Int32Array>();
  /** The pages used last: a slot for the low two bits of each chunk coordinate. */
  readonly #recent: Int32Array[] = [];
  readonly #tags = new Int32Array(128).fill(2 ** 31 - 1);
  #next = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Marks a cell as seen, and returns whether that was the first time. */
  see(x: number, y: number, z: number): boolean {
    const page = this.#page(x >> 5, y >> 5, z >> 5);
    const word = ((y & 31) << 5) | (z & 31);
    const bits = page[word]!;
    page[word] = bits | (1 << (x & 31));
    return (bits & (1 << (x & 31))) === 0;
  }

  /** Queues a cell. Returns false when the limit has been reached. */
  add(x: number, y: number, z: number): boolean {
    if (this.count >= this.#limit) return !(this.truncated = true);
    const at = this.count++ * 3;
    if (at === this.cells.length) {
      const larger = new Int32Array(Math.min(at * 16, this.#limit * 3));
      larger.set(this.cells);
      this.cells = larger;
    }
    const { cells } = this;
    cells[at] = x;
    cells[at + 1] = y;
    cells[at + 2] = z;
    return true;
  }

  /** Visits the queued cells, and those that the visits add, pausing now and then. `index` counts the cells. */
  *spread(visit: (x: number, y: number, z: number, index: number) => void): Generator<void, this> {
    while (this.#stride(visit)) yield;
    return this;
  }

  #stride(visit: (x: number, y: number, z: number, index: number) => void): boolean {
    let next = this.#next;
    for (const stop = next + STRIDE; next < this.count && next < stop; next++) {
      const { cells } = this;
      visit(cells[next * 3]!, cells[next * 3 + 1]!, cells[next * 3 + 2]!, next);
    }
    return (this.#next = next) < this.count;
  }

  #page(cx: number, cy: number, cz: number): Int32Array {
    const slot = ((cx & 3) << 4) | ((cy & 3) << 2) | (cz & 3);
    const tag = (cx << 16) | (cz & 0xffff);
    if (this.#tags[slot * 2] === tag && this.#tags[slot * 2 + 1] === cy) return this.#recent[slot]!;
    return this.#turnTo(slot, tag, cy, chunkKey(cx, cy, cz));
  }

  #turnTo(slot: number, tag: number, cy: number, key: number): Int32Array {
    let page = this.#pages.get(key);
    if (!page) this.#pages.set(key, (page = new Int32Array(1024)));
    this.#tags[slot * 2] = tag;
    this.#tags[slot * 2 + 1] = cy;
    return (this.#recent[slot] = page);
  }
}

export interface FloodOptions {
  readonly start: Vec3;
  /** Whether the fill may enter a cell. Asked once for each. */
  enters(x: number, y: number, z: number): boolean;
  /** The most cells. */
  readonly limit: number;
  /** Keeps the fill in the plane across this axis. */
  readonly across?: Axis | undefined;
}

/** Fills through the faces of cells. Run it with `yield*` in a job or a task, or at once with `finish`. */
export function floodFill({ start, enters, limit, across }: FloodOptions): Generator<void, Flood> {
  const flood = new Flood(Math.min(limit, WORLD_LIMIT * 16));
  if (flood.see(...start) && enters(...start)) flood.add(...start);
  return flood.spread((x, y, z) => {
    for (let side = 0; side < 6; side++) {
      const axis = side >> 1;
      if (axis === across) continue;
      const step = (side & 1) * 2 - 1;
      const nx = axis === 0 ? x + step : x;
      const ny = axis === 1 ? y + step : y;
      const nz = axis === 2 ? z + step : z;
      if (flood.see(nx, ny, nz) && enters(nx, ny, nz)) flood.add(nx, ny, nz);
    }
  });
}
