import {
  type Box,
  CHUNK,
  type GableMap,
  type ReadonlyPalette,
  Trait,
  add,
  chunkCoords,
  chunkKey,
  scale,
  union,
} from '@gable/core';
import { Palette } from '@gable/core/host';
import { Chunk, type ReadonlyChunk, Uniforms } from './chunk.ts';

/** The voxels, for reading. These are the hot paths: they check nothing, and want whole numbers. */
export interface ReadonlyGrid {
  readonly palette: ReadonlyPalette;
  /** Grows with every change. */
  readonly revision: number;
  /** Whether a generator makes the land. Reading any cell then makes its chunk, if that is not in memory. */
  readonly endless: boolean;
  /** The number of filled cells; in an endless world, of those that differ from the generator's. */
  readonly count: number;
  /** A box of cells round every chunk that holds anything, or `null` in an empty world. */
  readonly bounds: Box | null;
  /** The height of the lowest filled cell, or `Infinity`. */
  readonly lowest: number;
  /** A cell's index into the palette. 0 is air. */
  get(x: number, y: number, z: number): number;
  /** Whether a cell's block has one `Trait`. Over many cells it is quicker than `get`, because it reads bits. */
  is(x: number, y: number, z: number, trait: number): boolean;
  /** The chunk at these chunk coordinates; where there is none, one of air. */
  chunk(cx: number, cy: number, cz: number): ReadonlyChunk;
  /** The chunks that hold anything; in an endless world, only those that were edited or came with the map. */
  chunks(): Iterable<ReadonlyChunk>;
  /** The heights, in chunks and from the top, at which a column of chunks may hold anything. */
  layersAt(cx: number, cz: number): readonly number[];
  /** The cells from `y` up to `y + 31` that have a trait, a bit each. */
  column(x: number, y: number, z: number, trait: number): number;
}

/** A chunk's slot in the cache is the low four bits of each of its coordinates. */
const SLOTS = 4096;
const NO_TAG = 2 ** 31 - 1;

export class Grid implements ReadonlyGrid {
  readonly palette: Palette;
  readonly endless: boolean = false;
  revision = 1;
  count = 0;
  /** Keys of the chunks that have changed since the last reply. */
  readonly dirty = new Set<number>();
  protected readonly stored = new Map<number, Chunk>();
  protected readonly air: Chunk;
  readonly #uniforms = new Uniforms();

  readonly #cached: Chunk[];
  readonly #tags = new Int32Array(SLOTS * 2).fill(NO_TAG);
  /** The mask that `is` read last, which is nearly always the one that it needs next. Trait -1 is none. */
  readonly #lastMask = { x: 0, y: 0, z: 0, trait: -1, bits: new Int32Array(0) as Int32Array };
  #bounds: Box | null | undefined;
  #lowest: number | undefined;
  #layers: Map<number, number[]> | undefined;

  constructor({ palette, chunks }: Pick<GableMap, 'palette' | 'chunks'>, progress?: () => void) {
    this.palette = new Palette(palette.slice(1));
    this.air = new Chunk(-1, this.palette, this.#uniforms);
    this.#cached = Array.from({ length: SLOTS }, () => this.air);
    for (const [key, packed] of chunks) {
      const chunk = this.create(key);
      chunk.load(packed);
      chunk.revision = this.revision;
      this.count += chunk.filled;
      progress?.();
    }
  }

  get size(): number {
    return this.stored.size;
  }

  get bounds(): Box | null {
    return this.#bounds === undefined ? (this.#bounds = this.measure()) : this.#bounds;
  }

  get lowest(): number {
    if (this.#lowest !== undefined) return this.#lowest;
    const floor = this.bounds?.min[1] ?? Infinity;
    let bits = 0;
    for (const chunk of this.stored.values()) {
      if (chunk.coords[1] * CHUNK === floor) for (const column of chunk.mask(Trait.FILLED)) bits |= column;
    }
    return (this.#lowest = floor + 31 - Math.clz32(bits & -bits));
  }

  get(x: number, y: number, z: number): number {
    return this.chunk(x >> 5, y >> 5, z >> 5).cells[((x & 31) << 10) | ((z & 31) << 5) | (y & 31)]!;
  }

  is(x: number, y: number, z: number, trait: number): boolean {
    const last = this.#lastMask;
    if ((((x ^ last.x) | (y ^ last.y) | (z ^ last.z)) >> 5) | (trait ^ last.trait)) this.#findMask(x, y, z, trait);
    return ((last.bits[((x & 31) << 5) | (z & 31)]! >>> y) & 1) === 1;
  }

  #findMask(x: number, y: number, z: number, trait: number): void {
    const last = this.#lastMask;
    last.x = x | 0;
    last.y = y | 0;
    last.z = z | 0;
    last.trait = trait;
    last.bits = this.chunk(x >> 5, y >> 5, z >> 5).mask(trait);
  }

  chunk(cx: number, cy: number, cz: number): Chunk {
    const slot = ((cx & 15) << 8) | ((cy & 15) << 4) | (cz & 15);
    const tag = (cx << 16) | (cz & 0xffff);
    if (this.#tags[slot * 2] === tag && this.#tags[slot * 2 + 1] === cy) return this.#cached[slot]!;
    const chunk = (this.#cached[slot] = this.at(chunkKey(cx, cy, cz)));
    this.#tags[slot * 2] = tag;
    this.#tags[slot * 2 + 1] = cy;
    return chunk;
  }

  at(key: number): Chunk {
    return this.stored.get(key) ?? this.air;
  }

  chunks(): Iterable<Chunk> {
    return this.stored.values();
  }

  layersAt(cx: number, cz: number): readonly number[] {
    if (!this.#layers) {
      this.#layers = new Map();
      for (const key of [...this.keys()].sort((a, b) => b - a)) {
        const [x, y, z] = chunkCoords(key);
        this.#layers.set(chunkKey(x, 0, z), [...(this.#layers.get(chunkKey(x, 0, z)) ?? []), y]);
      }
    }
    return this.#layers.get(chunkKey(cx, 0, cz)) ?? [];
  }

  column(x: number, y: number, z: number, trait: number): number {
    const at = ((x & 31) << 5) | (z & 31);
    const shift = y & 31;
    const low = this.chunk(x >> 5, y >> 5, z >> 5).mask(trait)[at]! >>> shift;
    return shift === 0 ? low | 0 : low | (this.chunk(x >> 5, (y >> 5) + 1, z >> 5).mask(trait)[at]! << (32 - shift));
  }

  /** Why these chunks cannot be written to at all. */
  refusal(_keys: Iterable<number>): string | undefined {
    return undefined;
  }

  /** Whether these runs would make the world one chunk larger. */
  wouldAdd(key: number, runs: Uint16Array): boolean {
    return !this.stored.has(key) && runs.some((block, at) => at % 3 === 2 && block);
  }

  /** The chunk to write to, made if need be. Follow the writing with `written`. */
  writable(key: number): Chunk {
    if (!this.stored.has(key)) this.reshaped();
    return this.stored.get(key) ?? this.create(key);
  }

  written(chunk: Chunk, filledBefore: number): void {
    this.touched(chunk);
    this.count += chunk.filled - filledBefore;
    if (chunk.filled > 0) return;
    this.stored.delete(chunk.key);
    this.uncache(chunk);
    this.reshaped();
  }

  /** After a block has been redefined, what the chunks remember of its traits is stale. */
  reread(): void {
    this.#lastMask.trait = -1;
    for (const chunk of this.stored.values()) {
      chunk.load(chunk.pack());
      chunk.changed(++this.revision);
    }
  }

  protected keys(): Iterable<number> {
    return this.stored.keys();
  }

  protected measure(): Box | null {
    let bounds: Box | null = null;
    for (const key of this.keys()) {
      const min = scale(chunkCoords(key), CHUNK);
      const box = { min, max: add(min, [1, 1, 1], CHUNK - 1) };
      bounds = bounds ? union(bounds, box) : box;
    }
    return bounds;
  }

  protected create(key: number): Chunk {
    const chunk = new Chunk(key, this.palette, this.#uniforms);
    this.stored.set(key, chunk);
    this.uncache(chunk);
    return chunk;
  }

  protected touched(chunk: Chunk): void {
    chunk.changed(++this.revision);
    this.dirty.add(chunk.key);
    this.#lowest = undefined;
    this.#lastMask.trait = -1;
  }

  /** `keys` has changed. */
  protected reshaped(): void {
    this.#bounds = this.#layers = undefined;
  }

  protected uncache({ coords: [cx, cy, cz] }: Chunk): void {
    const slot = ((cx & 15) << 8) | ((cy & 15) << 4) | (cz & 15);
    this.#tags[slot * 2 + 1] = NO_TAG;
    this.#cached[slot] = this.air;
  }

  protected uncacheAll(): void {
    this.#tags.fill(NO_TAG);
  }
}

/** A map's voxels as a grid, with no running game: for tests and tools. */
export const gridOf = (map: Pick<GableMap, 'palette' | 'chunks'>): ReadonlyGrid => new Grid(map);
