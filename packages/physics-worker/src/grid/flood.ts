import { type Axis, type Vec3, chunkKey } from '@gable/core';

/** Cells between two pauses. */
const STRIDE = 4096;

/**
 * A breadth-first flood fill that can pause. {@link floodFill} makes one that spreads through the faces of cells. To
 * choose the neighbours yourself, make a `Flood`, `add` the first cell, and run `spread`.
 */
export class Flood {
  /** The number of cells that it has filled. */
  count = 0;
  /** Whether a cell was turned away because of the limit. */
  truncated = false;
  readonly #limit: number;
  readonly #pages = new Map<number, Int32Array>();
  /** The pages used last: a slot for the low two bits of each chunk coordinate. */
  readonly #recent: Int32Array[] = [];
  readonly #tags = new Int32Array(128).fill(2 ** 31 - 1);
  /** x, y and z of each cell that was added singly, in order. */
  #cells = new Int32Array(0);
  #next = 0;
  /** For each row that was filled: the first x of its page, its y and z, and a bit for each cell. */
  readonly #rows: number[] = [];

  /** `limit` is the most cells that it will fill. */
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
    if (this.count >= this.#limit) {
      this.truncated = true;
      return false;
    }
    const at = this.count * 3;
    this.count++;
    if (at === this.#cells.length) {
      const larger = new Int32Array(Math.min(at * 4 || 3 * 4096, this.#limit * 3));
      larger.set(this.#cells);
      this.#cells = larger;
    }
    const cells = this.#cells;
    cells[at] = x;
    cells[at + 1] = y;
    cells[at + 2] = z;
    return true;
  }

  /** Visits the queued cells, and those that the visits add, pausing now and then. `index` counts the cells. */
  *spread(visit: (x: number, y: number, z: number, index: number) => void): Generator<void, this> {
    for (;;) {
      this.#next = this.#stride(visit);
      if (this.#next >= this.count) return this;
      yield;
    }
  }

  /** Visits every cell that was filled, pausing now and then. */
  *each(visit: (x: number, y: number, z: number) => void): Generator<void, void> {
    const cells = this.#cells;
    const rows = this.#rows;
    for (let at = 0; at < this.#next * 3; at += 3) {
      visit(cells[at]!, cells[at + 1]!, cells[at + 2]!);
      if (at % STRIDE === 0) yield;
    }
    for (let at = 0; at < rows.length; at += 4) {
      for (let bits = rows[at + 3]!; bits !== 0; bits &= bits - 1)
        visit(rows[at]! + 31 - Math.clz32(bits & -bits), rows[at + 1]!, rows[at + 2]!);
      if (at % 1024 === 0) yield;
    }
  }

  /** Spreads from a cell through the faces of cells. It goes a row of up to 32 at a time, so only roughly nearest first. */
  *throughFaces({ start: [x, y, z], enters, across }: FloodOptions): Generator<void, this> {
    const rows = this.#rows;
    const enter = (first: number, rowY: number, rowZ: number, wanted: number) => {
      const filled = this.#fillRow(first, rowY, rowZ, wanted, across !== 0, enters);
      if (filled !== 0) rows.push(first, rowY, rowZ, filled);
    };
    enter(x & ~31, y, z, 1 << (x & 31));
    for (let next = 0, pauseAt = STRIDE; next < rows.length && !this.truncated; next += 4) {
      const first = rows[next]!,
        rowY = rows[next + 1]!,
        rowZ = rows[next + 2]!,
        filled = rows[next + 3]!;
      if (across !== 0 && filled & 1) enter(first - 32, rowY, rowZ, 1 << 31);
      if (across !== 0 && filled < 0) enter(first + 32, rowY, rowZ, 1);
      for (let step = -1; step <= 1; step += 2) {
        if (across !== 1) enter(first, rowY + step, rowZ, filled);
        if (across !== 2) enter(first, rowY, rowZ + step, filled);
      }
      if (this.count < pauseAt) continue;
      pauseAt += STRIDE;
      yield;
    }
    return this;
  }

  /** Tries the wanted cells of a row that are not yet seen, and with `along` their neighbours. Returns those it filled. */
  #fillRow(
    first: number,
    y: number,
    z: number,
    wanted: number,
    along: boolean,
    enters: FloodOptions['enters'],
  ): number {
    const page = this.#page(first >> 5, y >> 5, z >> 5);
    const word = ((y & 31) << 5) | (z & 31);
    let seen = page[word]!;
    let filled = 0;
    let room = this.#limit - this.count;
    for (let open = wanted & ~seen; open !== 0; open &= ~seen) {
      const at = 31 - Math.clz32(open);
      const bit = 1 << at;
      const x = first + at;
      seen |= bit;
      if (!enters(x, y, z)) continue;
      room--;
      if (room < 0) break;
      filled |= bit;
      if (along) open |= (bit << 1) | (bit >>> 1);
    }
    page[word] = seen;
    this.count = this.#limit - Math.max(room, 0);
    if (room < 0) this.truncated = true;
    return filled;
  }

  #stride(visit: (x: number, y: number, z: number, index: number) => void): number {
    let next = this.#next;
    for (const stop = next + STRIDE; next < this.count && next < stop; next++) {
      const cells = this.#cells;
      visit(cells[next * 3]!, cells[next * 3 + 1]!, cells[next * 3 + 2]!, next);
    }
    return next;
  }

  #page(cx: number, cy: number, cz: number): Int32Array {
    const slot = ((cx & 3) << 4) | ((cy & 3) << 2) | (cz & 3);
    const tag = (cx << 16) | (cz & 0xffff);
    if (this.#tags[slot * 2] === tag && this.#tags[slot * 2 + 1] === cy) return this.#recent[slot]!;
    return this.#turnTo(slot, tag, cy, chunkKey(cx, cy, cz));
  }

  #turnTo(slot: number, tag: number, cy: number, key: number): Int32Array {
    const page = this.#pages.get(key) ?? new Int32Array(1024);
    this.#pages.set(key, page);
    this.#tags[slot * 2] = tag;
    this.#tags[slot * 2 + 1] = cy;
    this.#recent[slot] = page;
    return page;
  }
}

/** What {@link floodFill} takes. */
export interface FloodOptions {
  /** The cell to spread from. Nothing is filled if `enters` refuses it. */
  readonly start: Vec3;
  /** Whether the fill may enter a cell. Asked once for each. */
  enters(x: number, y: number, z: number): boolean;
  /** The most cells to fill. The result's `truncated` says whether there would have been more. */
  readonly limit: number;
  /**
   * Keeps the fill in the plane that is perpendicular to this axis, so 1 fills one level. By default it spreads every
   * way.
   */
  readonly across?: Axis | undefined;
}

/**
 * Finds the cells that are connected to a start through their faces. It changes nothing. Run it with `yield*` in a job
 * or a task, or at once with `finish`.
 *
 * @example
 * ```ts
 * const cave = finish(floodFill({ start: [0, 1, 0], limit: 5000, enters: (x, y, z) => ctx.grid.get(x, y, z) === 0 }));
 * const isSealed = !cave.truncated;
 * ```
 */
export const floodFill = (options: FloodOptions): Generator<void, Flood> =>
  new Flood(options.limit).throughFaces(options);
