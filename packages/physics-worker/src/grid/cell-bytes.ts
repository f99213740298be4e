import { MOST_CELL_BYTES, bytesOfRow } from '@gable/core/host';
import type { Beat } from './signs-of-life.ts';

/** The bytes that a chunk's numbers take in a file. A chunk that is not saved has no numbers. */
export const bytesOf = (numbers: Uint16Array | undefined): number => (numbers ? bytesOfRow(numbers) : 0);

/**
 * How much of a file a grid's cells would fill. To measure a chunk is to read all of it, which is too slow for each edit.
 * So an edit only says how much it can have added at most, and chunks are measured when that could pass the limit.
 */
export class CellBytes {
  readonly #numbersOf: (key: number) => Uint16Array | undefined;
  readonly #byKey = new Map<number, number>();
  readonly #unmeasured = new Set<number>();
  #measured = 0;
  #mostAdded = 0;

  /** `numbersOf` gives what is saved of a chunk, if anything is. */
  constructor(numbersOf: (key: number) => Uint16Array | undefined) {
    this.#numbersOf = numbersOf;
  }

  /** Counts a chunk that came with the map. One that no edit can change needs no key. */
  loaded(numbers: Uint16Array, key?: number): void {
    const bytes = bytesOfRow(numbers);
    this.#measured += bytes;
    if (key !== undefined) this.#byKey.set(key, bytes);
  }

  changed(key: number, mostAdded: number): void {
    this.#unmeasured.add(key);
    this.#mostAdded += mostAdded;
  }

  /** Whether so many more bytes are sure to fit. If not, they still may. */
  surelyFits(added: number): boolean {
    return this.#measured + this.#mostAdded + added <= MOST_CELL_BYTES;
  }

  /** The exact total. */
  measure(beat: Beat): number {
    for (const key of this.#unmeasured) {
      const bytes = bytesOf(this.#numbersOf(key));
      this.#measured += bytes - this.of(key);
      if (bytes > 0) this.#byKey.set(key, bytes);
      else this.#byKey.delete(key);
      beat();
    }
    this.#unmeasured.clear();
    this.#mostAdded = 0;
    return this.#measured;
  }

  /** One chunk's part of the total, as it was last measured. */
  of(key: number): number {
    return this.#byKey.get(key) ?? 0;
  }
}
