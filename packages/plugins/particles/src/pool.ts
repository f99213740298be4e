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
  /** How many there are in each group. */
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
      this.#free(order[this.#first]!);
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
    this.counts[group]!++;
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
        this.#free(slot);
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

  #free(slot: number): void {
    this.#used[slot] = 0;
    this.counts[this.#groups[slot]!]!--;
  }

  /** The place in `listed` at which a group begins. */
  startOf(group: number): number {
    return this.counts.slice(0, group).reduce((sum, count) => sum + count, 0);
  }

  /** Brings `listed` up to date. */
  list(): void {
    if (this.#isListed) return;
    this.#isListed = true;
    this.revision++;
    const { listed, counts } = this;
    const groups = this.#groups;
    const living = this.#order.subarray(this.#first, this.#last);
    if (counts.includes(living.length)) {
      listed.set(living);
      return;
    }
    const next = counts.map((_, group) => this.startOf(group));
    for (let at = 0; at < living.length; at++) {
      const slot = living[at]!;
      listed[next[groups[slot]!]!++] = slot;
    }
  }
}
