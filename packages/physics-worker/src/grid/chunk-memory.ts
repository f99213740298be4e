import { CHUNK_CELLS } from '@gable/core';
import { MOST_UNPACKED_CHUNKS } from '@gable/core/host';

/** The most blocks that get an array for all their chunks to share. These take 64 MiB. */
const MOST_SHARED = 1024;

interface Shrinkable {
  shrink(): void;
}

/**
 * Bounds the memory of a grid's plain cells, which take 64 KiB a chunk however few of them are filled. Chunks of one block
 * share an array. Of the others, the one that was unpacked longest ago is packed again when there are too many.
 */
export class ChunkMemory {
  readonly #shared = new Map<number, Uint16Array>();
  readonly #unpacked = new Set<Shrinkable>();
  /** It stays at the oldest entry. A new one would first have to pass all those that were deleted. */
  #oldest: Iterator<Shrinkable, undefined> | undefined;

  /** The cells of a chunk of this block alone, unless too many blocks have such an array. Air always has one. */
  sharedCells(block: number): Uint16Array | undefined {
    if (!this.#shared.has(block) && this.#shared.size < MOST_SHARED)
      this.#shared.set(block, new Uint16Array(CHUNK_CELLS).fill(block));
    return this.#shared.get(block);
  }

  /** The chunk now has an array of its own. */
  hold(chunk: Shrinkable): void {
    this.#unpacked.add(chunk);
    if (this.#unpacked.size <= MOST_UNPACKED_CHUNKS) return;
    this.#oldest ??= this.#unpacked.values();
    const oldest = this.#oldest.next().value!;
    this.#unpacked.delete(oldest);
    oldest.shrink();
  }

  release(chunk: Shrinkable): void {
    if (!this.#unpacked.delete(chunk)) return;
    // An iterator that rests keeps alive every table that its set has outgrown.
    this.#oldest = undefined;
  }
}
