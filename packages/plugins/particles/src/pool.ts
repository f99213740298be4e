/** The numbers that describe a particle. They are eight texels, which shader.ts names. */
export const FLOATS = 32;
/** A row of the texture is 2,048 texels, which is the most that WebGL2 guarantees. */
export const PER_ROW = 256;

/** What is drawn together: opaque cubes, cubes that blend, and everything flat, which always blends. */
export const SOLID_CUBES = 0;
export const CLEAR_CUBES = 1;
export const SPRITES = 2;

/** Slots beyond the cap, as a share of it. With some always free, new particles lie together and are sent together. */
const SPARE = 0.25;

/** The particles that exist. Each is written once, at its birth, and is then only listed until it dies. */
export class Pool {
  readonly cap: number;
  readonly slots: number;
  readonly data: Float32Array;
  /** The slots to draw: those of each group in turn, oldest first. */
  readonly listed: Uint32Array;
  /** How many of each group are listed. */
  readonly counts = [0, 0, 0];
  /** Grows whenever the list changes. */
  revision = 0;
  /** 1 for each row of `data` that has been written. Whoever sends a row to the GPU clears its mark. */
  readonly dirtyRows: Uint8Array;

  readonly #deaths: Float64Array;
  readonly #groups: Uint8Array;
  readonly #used: Uint8Array;
  /** The slots in use, oldest first, from `#first` up to `#last`. */
  readonly #order: Uint32Array;
  #first = 0;
  #last = 0;
  #cursor = 0;
  #nextDeath = Infinity;
  #isListed = true;

  constructor(cap: number) {
    const rows = Math.ceil((cap * (1 + SPARE)) / PER_ROW);
    this.cap = cap;
    this.slots = rows * PER_ROW;
    this.data = new Float32Array(this.slots * FLOATS);
    this.listed = new Uint32Array(this.slots);
    this.dirtyRows = new Uint8Array(rows);
    this.#deaths = new Float64Array(this.slots);
    this.#groups = new Uint8Array(this.slots);
    this.#used = new Uint8Array(this.slots);
    this.#order = new Uint32Array(cap * 2);
  }

  get count(): number {
    return this.#last - this.#first;
  }

  /** Gives a slot to a particle that dies at `death`, and returns where its numbers begin in `data`. */
  take(group: number, death: number): number {
    const order = this.#order;
    if (this.count === this.cap) {
      this.#used[order[this.#first]!] = 0;
      this.#first++;
    }
    if (this.#last === order.length) {
      order.copyWithin(0, this.#first, this.#last);
      this.#last = this.count;
      this.#first = 0;
    }
    let slot = this.#cursor;
    while (this.#used[slot] === 1) slot = (slot + 1) % this.slots;
    this.#cursor = (slot + 1) % this.slots;
    this.#used[slot] = 1;
    this.#deaths[slot] = death;
    this.#groups[slot] = group;
    this.#nextDeath = Math.min(this.#nextDeath, death);
    order[this.#last] = slot;
    this.#last++;
    this.dirtyRows[Math.floor(slot / PER_ROW)] = 1;
    this.#isListed = false;
    return slot * FLOATS;
  }

  /** Frees the slots of those that have died by this time. */
  expire(time: number): void {
    if (time < this.#nextDeath) return;
    const order = this.#order;
    const deaths = this.#deaths;
    const last = this.#last;
    let nextDeath = Infinity;
    let kept = 0;
    for (let at = this.#first; at < last; at++) {
      const slot = order[at]!;
      const death = deaths[slot]!;
      if (death <= time) {
        this.#used[slot] = 0;
        continue;
      }
      order[kept++] = slot;
      if (death < nextDeath) nextDeath = death;
    }
    this.#first = 0;
    this.#last = kept;
    this.#nextDeath = nextDeath;
    this.#isListed = false;
  }

  /** Brings `listed` and `counts` up to date. */
  list(): void {
    if (this.#isListed) return;
    const { listed } = this;
    const order = this.#order;
    const groups = this.#groups;
    const last = this.#last;
    let size = 0;
    for (let group = 0; group < this.counts.length; group++) {
      const before = size;
      for (let at = this.#first; at < last && size < last - this.#first; at++) {
        const slot = order[at]!;
        if (groups[slot] === group) listed[size++] = slot;
      }
      this.counts[group] = size - before;
    }
    this.#isListed = true;
    this.revision++;
  }
}
