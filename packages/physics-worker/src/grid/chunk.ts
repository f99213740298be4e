import { CHUNK_CELLS, type PackedChunk, type Vec3, chunkCoords, unpackChunk } from '@gable/core';
import { type Palette, packChunk } from '@gable/core/host';
import type { ChunkMemory } from './chunk-memory.ts';

export const COLUMNS = 1024;
const NO_BITS = new Int32Array(COLUMNS);
const ALL_BITS = new Int32Array(COLUMNS).fill(-1);

/** A cube of 32 × 32 × 32 cells. Its arrays are the live ones, so never write to them or keep them across a yield. */
export interface ReadonlyChunk {
  /** Its coordinates as one number, as `chunkKey` gives it. */
  readonly key: number;
  /** Its coordinates in chunks. Multiply them by 32 for its lowest cell. */
  readonly coords: Vec3;
  /** The palette index of each cell, in `cellIndex` order. */
  readonly cells: Uint16Array;
  /** The number of its cells that are not air. */
  readonly filled: number;
  /** Grows with every change. A chunk of air has 0. */
  readonly revision: number;
  /** Gives the cells whose block has one `Trait`, as bits. The entry at `x << 5 | z` is a column, with bit 0 lowest. */
  mask(trait: number): Int32Array;
}

/** It has its cells plain, or packed, or both. A packed one unpacks itself when it is read, so no reader can tell. */
export class Chunk implements ReadonlyChunk {
  readonly key: number;
  readonly coords: Vec3;
  filled = 0;
  revision = 0;
  #cells: Uint16Array | undefined;
  #packed: PackedChunk | undefined;
  /** Whether it holds one block alone, in an array that other chunks have too. */
  #shared = true;
  #filledMask: Int32Array = NO_BITS;
  /** The traits that every block here has, and that any has. Most masks are then the filled one, or empty. */
  #every = -1;
  #any = 0;
  #masks: (Int32Array | undefined)[] = [];
  /** The traits whose mask is known to be the filled one. There are none while the chunk is packed. */
  #likeFilled = 0;
  readonly #palette: Palette;
  readonly #memory: ChunkMemory;

  constructor(key: number, palette: Palette, memory: ChunkMemory) {
    this.key = key;
    this.coords = chunkCoords(key);
    this.#cells = memory.sharedCells(0);
    this.#palette = palette;
    this.#memory = memory;
  }

  get cells(): Uint16Array {
    return this.#cells ?? this.#unpack();
  }

  /** The height of the lowest filled cell within the chunk, from 0 to 31. It unpacks nothing. */
  get lowest(): number {
    if (this.#cells) {
      let heights = 0;
      for (let column = 0; column < COLUMNS; column++) heights |= this.#filledMask[column]!;
      return 31 - Math.clz32(heights & -heights);
    }
    const packed = this.#packed!;
    let lowest = 31;
    for (let i = 0, at = 0; i < packed.length; at += packed[i]!, i += 2) {
      if (packed[i + 1] === 0) continue;
      const reachesNextColumn = (at & 31) + packed[i]! > 32;
      lowest = Math.min(lowest, reachesNextColumn ? 0 : at & 31);
    }
    return lowest;
  }

  mask(trait: number): Int32Array {
    if (this.#likeFilled & trait) return this.#filledMask;
    return this.#masks[trait] ?? this.#findMask(trait);
  }

  /** The result is never written to. */
  pack(): PackedChunk {
    if (this.#shared) return Uint16Array.of(CHUNK_CELLS, this.#cells![0]!);
    this.#packed ??= packChunk(this.#cells!);
    return this.#packed;
  }

  load(packed: PackedChunk): void {
    if (packed.length === 2) this.fill(packed[1]!);
    else this.#holdPacked(packed);
  }

  /** Frees the plain cells, until they are next read. */
  shrink(): void {
    this.#packed = this.pack();
    this.#cells = undefined;
    this.#filledMask = NO_BITS;
    this.#forgetMasks();
  }

  /** Takes the array for its own, unless it holds one block alone. */
  adopt(cells: Uint16Array): void {
    if (isUniform(cells)) return this.fill(cells[0]!);
    const mask = new Int32Array(COLUMNS);
    let filled = 0;
    this.#forgetTraits();
    for (let column = 0, at = 0, last = 0; column < COLUMNS; column++) {
      let bits = 0;
      for (let y = 0; y < 32; y++) {
        const block = cells[at++]!;
        if (block === 0) continue;
        if (block !== last) this.#note(block);
        last = block;
        bits |= 1 << y;
        filled++;
      }
      mask[column] = bits;
    }
    this.filled = filled;
    this.#packed = undefined;
    this.#own(cells, mask);
  }

  fill(block: number): void {
    const cells = this.#memory.sharedCells(block);
    if (!cells) return this.#holdPacked(Uint16Array.of(CHUNK_CELLS, block));
    this.#memory.release(this);
    this.#cells = cells;
    this.#packed = undefined;
    this.#shared = true;
    this.#filledMask = block ? ALL_BITS : NO_BITS;
    this.filled = block ? CHUNK_CELLS : 0;
    this.#forgetTraits();
    if (block) this.#note(block);
  }

  /** Takes from another array the cells that `runs` cover, each of which must differ. Follow it with `changed`. */
  write(wanted: Uint16Array, runs: Uint16Array): void {
    if (this.#shared) this.#own(this.cells.slice(), this.#filledMask.slice());
    const { cells } = this;
    const mask = this.#filledMask;
    this.#packed = undefined;
    for (let i = 0; i < runs.length; i += 3) {
      const end = runs[i]! + runs[i + 1]!;
      for (let at = runs[i]!; at < end; at++) {
        const block = wanted[at]!;
        if (block === 0 || cells[at] === 0) {
          this.filled += block ? 1 : -1;
          mask[at >> 5]! ^= 1 << (at & 31);
        }
        cells[at] = block;
        if (block) this.#note(block);
      }
    }
    if (this.filled === CHUNK_CELLS && isUniform(cells)) this.fill(cells[0]!);
  }

  changed(revision: number): void {
    this.revision = revision;
    this.#forgetMasks();
  }

  /** Looks up the traits of its blocks afresh. */
  reread(): void {
    const packed = this.pack();
    this.#forgetTraits();
    for (let i = 1; i < packed.length; i += 2) {
      if (packed[i] !== 0) this.#note(packed[i]!);
    }
  }

  #holdPacked(packed: PackedChunk): void {
    this.#memory.release(this);
    this.#shared = false;
    this.#packed = packed;
    this.shrink();
    this.reread();
    this.filled = 0;
    for (let i = 0; i < packed.length; i += 2) {
      if (packed[i + 1] !== 0) this.filled += packed[i]!;
    }
  }

  #unpack(): Uint16Array {
    const packed = this.#packed!;
    const mask = new Int32Array(COLUMNS);
    for (let i = 0, at = 0; i < packed.length; at += packed[i]!, i += 2) {
      if (packed[i + 1] === 0) continue;
      const end = at + packed[i]!;
      for (let from = at; from < end; from = (from | 31) + 1) {
        const count = Math.min(end - from, 32 - (from & 31));
        mask[from >> 5]! |= (-1 >>> (32 - count)) << (from & 31);
      }
    }
    const cells = unpackChunk(packed);
    this.#own(cells, mask);
    return cells;
  }

  #own(cells: Uint16Array, filledMask: Int32Array): void {
    this.#cells = cells;
    this.#filledMask = filledMask;
    this.#shared = false;
    this.#memory.hold(this);
  }

  #forgetMasks(): void {
    this.#masks = [];
    this.#likeFilled = 0;
  }

  #forgetTraits(): void {
    this.#every = -1;
    this.#any = 0;
    this.#forgetMasks();
  }

  #note(block: number): void {
    const traits = this.#palette.traits[block]!;
    this.#every &= traits;
    this.#any |= traits;
  }

  #findMask(trait: number): Int32Array {
    if (!this.#cells) this.#unpack();
    this.#likeFilled = this.#every;
    if (this.#likeFilled & trait) return this.#filledMask;
    const mask = this.#any & trait ? this.#maskOf(trait) : NO_BITS;
    this.#masks[trait] = mask;
    return mask;
  }

  #maskOf(trait: number): Int32Array {
    const { traits } = this.#palette;
    const { cells } = this;
    const mask = new Int32Array(COLUMNS);
    for (let column = 0; column < COLUMNS; column++) {
      let bits = this.#filledMask[column]!;
      for (let left = bits; left !== 0; left &= left - 1) {
        const bit = left & ~(left - 1);
        if (!(traits[cells[(column << 5) | (31 - Math.clz32(bit))]!]! & trait)) bits ^= bit;
      }
      mask[column] = bits;
    }
    return mask;
  }
}

/** Compares two cells at a time. */
function isUniform(cells: Uint16Array): boolean {
  const pairs = new Int32Array(cells.buffer);
  const twice = cells[0]! | (cells[0]! << 16);
  let same = 0;
  while (same < pairs.length && pairs[same] === twice) same++;
  return same === pairs.length;
}
