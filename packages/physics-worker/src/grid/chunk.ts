import { CHUNK_CELLS, type PackedChunk, Trait, type Vec3, chunkCoords, unpackChunk } from '@gable/core';
import { type Palette, packChunk } from '@gable/core/host';

export const COLUMNS = 1024;
const NO_BITS = new Int32Array(COLUMNS);
const ALL_BITS = new Int32Array(COLUMNS).fill(-1);

/** 32³ cells. The arrays are the live ones: read them, and never write to them or keep them across a pause. */
export interface ReadonlyChunk {
  readonly key: number;
  readonly coords: Vec3;
  /** Blocks, in `cellIndex` order. */
  readonly cells: Uint16Array;
  readonly filled: number;
  /** Grows with every change. A chunk of air has 0. */
  readonly revision: number;
  /** For each column, at `x << 5 | z`, a bit for each cell whose block has the trait. */
  mask(trait: number): Int32Array;
}

/** Chunks of one block all share one array for that block, until they are written to. */
export class Uniforms {
  readonly #cells = new Map<number, Uint16Array>();

  of(block: number): Uint16Array {
    let cells = this.#cells.get(block);
    if (!cells) this.#cells.set(block, (cells = new Uint16Array(CHUNK_CELLS).fill(block)));
    return cells;
  }
}

export class Chunk implements ReadonlyChunk {
  readonly key: number;
  readonly coords: Vec3;
  cells: Uint16Array;
  filled = 0;
  revision = 0;
  #uniform = true;
  #filledMask = NO_BITS;
  /** The traits that every block here has, and that any has. Most masks are then the filled one, or empty. */
  #every = -1;
  #any = 0;
  #masks: (Int32Array | undefined)[] = [];
  readonly #palette: Palette;
  readonly #uniforms: Uniforms;

  constructor(key: number, palette: Palette, uniforms: Uniforms) {
    this.key = key;
    this.coords = chunkCoords(key);
    this.cells = uniforms.of(0);
    this.#palette = palette;
    this.#uniforms = uniforms;
  }

  mask(trait: number): Int32Array {
    if (trait === Trait.FILLED || this.#every & trait) return this.#filledMask;
    if (!(this.#any & trait)) return NO_BITS;
    return (this.#masks[trait] ??= this.#maskOf(trait));
  }

  pack(): PackedChunk {
    return this.#uniform ? Uint16Array.of(CHUNK_CELLS, this.cells[0]!) : packChunk(this.cells);
  }

  load(packed: PackedChunk): void {
    if (packed.length === 2) return this.fill(packed[1]!);
    this.cells = unpackChunk(packed);
    this.#uniform = false;
    this.#filledMask = new Int32Array(COLUMNS);
    this.filled = 0;
    this.#forgetTraits();
    for (let i = 0, at = 0; i < packed.length; at += packed[i]!, i += 2) {
      if (packed[i + 1] === 0) continue;
      this.#note(packed[i + 1]!);
      this.filled += packed[i]!;
      for (let from = at, end = at + packed[i]!; from < end; from = (from | 31) + 1) {
        const count = Math.min(end - from, 32 - (from & 31));
        this.#filledMask[from >> 5]! |= (-1 >>> (32 - count)) << (from & 31);
      }
    }
  }

  /** Takes the array for its own, unless it holds one block alone. */
  adopt(cells: Uint16Array): void {
    const first = cells[0]!;
    const pairs = new Int32Array(cells.buffer);
    let same = 0;
    while (same < pairs.length && pairs[same] === (first | (first << 16))) same++;
    if (same === pairs.length) return this.fill(first);
    const mask = new Int32Array(COLUMNS);
    let filled = 0;
    this.#forgetTraits();
    for (let column = 0, at = 0, last = 0; column < COLUMNS; column++) {
      let bits = 0;
      for (let y = 0; y < 32; y++) {
        const block = cells[at++]!;
        if (block === 0) continue;
        if (block !== last) this.#note((last = block));
        bits |= 1 << y;
        filled++;
      }
      mask[column] = bits;
    }
    this.cells = cells;
    this.filled = filled;
    this.#filledMask = mask;
    this.#uniform = false;
  }

  fill(block: number): void {
    this.cells = this.#uniforms.of(block);
    this.#uniform = true;
    this.#filledMask = block ? ALL_BITS : NO_BITS;
    this.filled = block ? CHUNK_CELLS : 0;
    this.#forgetTraits();
    if (block) this.#note(block);
  }

  set(index: number, block: number): void {
    if (this.#uniform) {
      this.cells = this.cells.slice();
      this.#filledMask = this.#filledMask.slice();
      this.#uniform = false;
    }
    if ((this.cells[index] === 0) !== (block === 0)) {
      this.filled += block ? 1 : -1;
      this.#filledMask[index >> 5]! ^= 1 << (index & 31);
    }
    this.cells[index] = block;
    if (block) this.#note(block);
  }

  /** After the last `set` of an edit. */
  changed(revision: number): void {
    this.revision = revision;
    this.#masks = [];
    const first = this.cells[0]!;
    if (!this.#uniform && this.filled === CHUNK_CELLS && this.cells.every((block) => block === first)) this.fill(first);
  }

  #forgetTraits(): void {
    this.#every = -1;
    this.#any = 0;
    this.#masks = [];
  }

  #note(block: number): void {
    const traits = this.#palette.traits[block]!;
    this.#every &= traits;
    this.#any |= traits;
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
