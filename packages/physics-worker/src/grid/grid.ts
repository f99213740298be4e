import { type Box, CHUNK, type GableMap, type ReadonlyPalette, Trait, add, chunkKey, scale, union } from '@gable/core';
import { Palette } from '@gable/core/host';
import { Chunk, type ReadonlyChunk, Uniforms } from './chunk.ts';

/** The voxels, for reading. These are the hot paths: they check nothing, and want whole numbers. */
export interface ReadonlyGrid {
  readonly palette: ReadonlyPalette;
  /** Grows with every change. */
  readonly revision: number;
  /** The number of filled cells. */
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
  /** The chunks that hold anything. */
  chunks(): Iterable<ReadonlyChunk>;
  /** The cells from `y` up to `y + 31` that have a trait, a bit each. */
  column(x: number, y: number, z: number, trait: number): number;
}

/** A chunk's slot in the cache is the low four bits of each of its coordinates. */
const SLOTS = 4096;

export class Grid implements ReadonlyGrid {
  readonly palette: Palette;
  revision = 1;
  count = 0;
  /** Keys of the chunks that have changed since the last reply. */
  readonly dirty = new Set<number>();
  readonly #chunks = new Map<number, Chunk>();
  readonly #uniforms = new Uniforms();
  readonly #air: Chunk;
  readonly #cached: Chunk[];
  readonly #tags = new Int32Array(SLOTS * 2).fill(2 ** 31 - 1);
  /** The mask that `is` read last, which is nearly always the one that it needs next. Trait -1 is none. */
  readonly #lastMask = { x: 0, y: 0, z: 0, trait: -1, bits: new Int32Array(0) as Int32Array };
  #bounds: Box | null | undefined;
  #lowest: number | undefined;

  constructor({ palette, chunks }: Pick<GableMap, 'palette' | 'chunks'>, progress?: () => void) {
    this.palette = new Palette(palette.slice(1));
    this.#air = new Chunk(-1, this.palette, this.#uniforms);
    this.#cached = Array.from({ length: SLOTS }, () => this.#air);
    for (const [key, packed] of chunks) {
      const chunk = this.writable(key);
      chunk.load(packed);
      chunk.revision = this.revision;
      this.count += chunk.filled;
      progress?.();
    }
  }

  get size(): number {
    return this.#chunks.size;
  }

  get bounds(): Box | null {
    if (this.#bounds !== undefined) return this.#bounds;
    let bounds: Box | null = null;
    for (const { coords } of this.#chunks.values()) {
      const min = scale(coords, CHUNK);
      const box = { min, max: add(min, [1, 1, 1], CHUNK - 1) };
      bounds = bounds ? union(bounds, box) : box;
    }
    return (this.#bounds = bounds);
  }

  get lowest(): number {
    if (this.#lowest !== undefined) return this.#lowest;
    const floor = this.bounds?.min[1] ?? Infinity;
    let bits = 0;
    for (const chunk of this.#chunks.values()) {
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
    this.#tags[slot * 2] = tag;
    this.#tags[slot * 2 + 1] = cy;
    return (this.#cached[slot] = this.at(chunkKey(cx, cy, cz)));
  }

  at(key: number): Chunk {
    return this.#chunks.get(key) ?? this.#air;
  }

  chunks(): Iterable<Chunk> {
    return this.#chunks.values();
  }

  column(x: number, y: number, z: number, trait: number): number {
    const at = ((x & 31) << 5) | (z & 31);
    const shift = y & 31;
    const low = this.chunk(x >> 5, y >> 5, z >> 5).mask(trait)[at]! >>> shift;
    return shift === 0 ? low | 0 : low | (this.chunk(x >> 5, (y >> 5) + 1, z >> 5).mask(trait)[at]! << (32 - shift));
  }

  /** The chunk to write to, made if need be. Follow the writing with `written`. */
  writable(key: number): Chunk {
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      this.#chunks.set(key, (chunk = new Chunk(key, this.palette, this.#uniforms)));
      this.#uncache(chunk);
    }
    return chunk;
  }

  written(chunk: Chunk, filledBefore: number): void {
    chunk.changed(++this.revision);
    this.count += chunk.filled - filledBefore;
    this.dirty.add(chunk.key);
    this.#lowest = undefined;
    this.#lastMask.trait = -1;
    if (chunk.filled > 0) return;
    this.#chunks.delete(chunk.key);
    this.#uncache(chunk);
  }

  /** After a block has been redefined, what the chunks remember of its traits is stale. */
  reread(): void {
    this.#lastMask.trait = -1;
    for (const chunk of this.#chunks.values()) {
      chunk.load(chunk.pack());
      chunk.changed(++this.revision);
    }
  }

  #uncache({ coords: [cx, cy, cz] }: Chunk): void {
    this.#tags[(((cx & 15) << 8) | ((cy & 15) << 4) | (cz & 15)) * 2 + 1] = 2 ** 31 - 1;
    this.#bounds = undefined;
  }
}

/** A map's voxels as a grid, with no running game: for tests and tools. */
export const gridOf = (map: Pick<GableMap, 'palette' | 'chunks'>): ReadonlyGrid => new Grid(map);
