import {
  type Block,
  type Box,
  CHUNK,
  type ReadonlyPalette,
  type Vec3,
  add,
  chunkCoords,
  chunkKey,
  scale,
} from '@gable/core';
import { type Changes, Palette } from '@gable/core/host';
import { CellBytes } from './cell-bytes.ts';
import { ChunkMemory } from './chunk-memory.ts';
import { Chunk, type ReadonlyChunk } from './chunk.ts';
import type { DistantCells } from './distant.ts';
import { Extent } from './extent.ts';
import { type Beat, SignsOfLife } from './signs-of-life.ts';

/**
 * `ctx.grid`: the live voxels, for reading. Its calls check nothing, so that they are fast, and must be given whole
 * numbers.
 *
 * @example
 * ```ts
 * const block = ctx.grid.palette.blocks[ctx.grid.get(3, 0, 3)];
 * const canStand = ctx.grid.is(3, 0, 3, Trait.SOLID);
 * ```
 */
export interface ReadonlyGrid {
  /** The world's blocks, by the indexes that the cells hold. */
  readonly palette: ReadonlyPalette;
  /** A number that grows with every change, so that a reader can tell whether to look again. */
  readonly revision: number;
  /** Whether a generator makes the land. Reading any cell then makes its chunk, if that is not in memory. */
  readonly endless: boolean;
  /** The number of filled cells; in an endless world, of those that differ from the generator's. */
  readonly count: number;
  /** A box of cells round every chunk that holds anything, or `null` in an empty world. */
  readonly bounds: Box | null;
  /** The height of the lowest filled cell, or `Infinity`. */
  readonly lowest: number;
  /** Reads land that is far away, and leaves the chunks in memory as they are. */
  readonly distant: DistantCells;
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
  /** Tests 32 cells at once, from `y` upwards. Bit N of the result is set if the cell at `y + N` has the `Trait`. */
  column(x: number, y: number, z: number, trait: number): number;
}

/** A chunk's slot in the cache is the low four bits of each of its coordinates. */
const SLOTS = 4096;
const NO_TAG = 2 ** 31 - 1;

/** The box of all a chunk's cells. */
export function boxOfChunk(key: number): Box {
  const min = scale(chunkCoords(key), CHUNK);
  return { min, max: add(min, [1, 1, 1], CHUNK - 1) };
}

/**
 * The voxels of a world. It has two kinds, `BoundedGrid` and `GeneratedGrid`, which differ only in the abstract members.
 * No other code needs to know which it has.
 */
export abstract class Grid implements ReadonlyGrid {
  readonly palette: Palette;
  abstract readonly endless: boolean;
  abstract readonly distant: DistantCells;
  /** Where the player starts in a map that has no `spawn` marker, if the grid knows. */
  abstract readonly spawn: Vec3 | undefined;
  readonly signs: SignsOfLife;
  readonly bytes = new CellBytes((key) => this.saved(key));
  revision = 1;
  count = 0;
  /** Keys of the chunks that have changed since the last reply. */
  protected readonly dirty = new Set<number>();
  protected readonly stored = new Map<number, Chunk>();
  protected readonly air: Chunk;
  protected readonly extent = new Extent();
  readonly #memory = new ChunkMemory();

  readonly #cached: Chunk[];
  readonly #tags = new Int32Array(SLOTS * 2).fill(NO_TAG);
  /** The mask that `is` read last, which is nearly always the one that it needs next. Trait -1 is none. */
  readonly #lastMask = { x: 0, y: 0, z: 0, trait: -1, bits: new Int32Array(0) as Int32Array };

  constructor(blocks: readonly Block[], heartbeat: Beat) {
    this.palette = new Palette(blocks.slice(1));
    this.signs = new SignsOfLife(heartbeat);
    this.air = new Chunk(-1, this.palette, this.#memory);
    this.#cached = Array.from({ length: SLOTS }, () => this.air);
  }

  /** The number of chunks that an edit can add to: all of them, or in an endless world the edited ones. */
  abstract get size(): number;
  abstract get bounds(): Box | null;
  abstract get lowest(): number;
  /** The chunk with this key; where there is none, one of air. */
  abstract at(key: number): Chunk;
  abstract chunks(): Iterable<Chunk>;
  /** The keys of the chunks that a save would list. Asking makes no chunk. */
  abstract keys(): Iterable<number>;
  /** Why these chunks cannot be written to at all. */
  abstract refusal(keys: Iterable<number>, beat: Beat): string | undefined;
  /** Whether these runs would make the world one chunk larger. */
  abstract wouldAdd(key: number, runs: Uint16Array): boolean;
  /** The numbers that a save would hold for a chunk, if any. */
  abstract saved(key: number): Uint16Array | undefined;
  /** The same, if the chunk had these cells. */
  abstract savedWith(key: number, cells: Uint16Array): Uint16Array | undefined;
  /** How many more numbers a save can hold at most once these runs are written. `selective` says that some cells are skipped. */
  abstract mostAdded(runs: Uint16Array, selective: boolean): number;
  /** The chunk to write to, made if need be. Follow the writing with `written`. */
  abstract writable(key: number): Chunk;
  abstract written(chunk: Chunk, filledBefore: number): void;
  /** What the checkpoint must be told of the chunks that have changed since the last call. */
  abstract takeChanges(): Pick<Changes, 'chunks' | 'edits'>;
  /** A hash of the cells that a save would hold. */
  abstract hash(): number;
  /** Figures for the profiler. */
  abstract counters(): Record<string, number>;
  /** In an endless world: a chunk's cells as they are without edits. */
  baseOf?(key: number): Uint16Array;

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
    const chunk = this.at(chunkKey(cx, cy, cz));
    this.#cached[slot] = chunk;
    this.#tags[slot * 2] = tag;
    this.#tags[slot * 2 + 1] = cy;
    return chunk;
  }

  layersAt(cx: number, cz: number): readonly number[] {
    return this.extent.layersAt(cx, cz);
  }

  column(x: number, y: number, z: number, trait: number): number {
    const at = ((x & 31) << 5) | (z & 31);
    const shift = y & 31;
    const low = this.chunk(x >> 5, y >> 5, z >> 5).mask(trait)[at]! >>> shift;
    return shift === 0 ? low | 0 : low | (this.chunk(x >> 5, (y >> 5) + 1, z >> 5).mask(trait)[at]! << (32 - shift));
  }

  /** After a block has been redefined, what the chunks remember of its traits is stale. */
  reread(): void {
    const beat = this.signs.forCall();
    this.#lastMask.trait = -1;
    for (const chunk of this.stored.values()) {
      chunk.reread();
      chunk.changed(++this.revision);
      beat();
    }
  }

  protected create(key: number): Chunk {
    const chunk = new Chunk(key, this.palette, this.#memory);
    this.stored.set(key, chunk);
    this.#uncache(chunk);
    return chunk;
  }

  protected touched(chunk: Chunk): void {
    chunk.changed(++this.revision);
    this.dirty.add(chunk.key);
    this.#lastMask.trait = -1;
  }

  protected discard(chunk: Chunk): void {
    this.stored.delete(chunk.key);
    this.#memory.release(chunk);
    this.#uncache(chunk);
  }

  #uncache({ coords: [cx, cy, cz] }: Chunk): void {
    const slot = ((cx & 15) << 8) | ((cy & 15) << 4) | (cz & 15);
    this.#tags[slot * 2 + 1] = NO_TAG;
    this.#cached[slot] = this.air;
  }

  protected uncacheAll(): void {
    this.#tags.fill(NO_TAG);
  }
}
