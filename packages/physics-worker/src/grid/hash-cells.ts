import { mix } from '@gable/core';

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

/** Mixes all 64 bits of a number into a hash. */
export function withNumber(hash: number, value: number): number {
  // Adding zero turns -0 into 0, as saving does.
  number[0] = value + 0;
  return mix(mix(hash ^ words[0]!) ^ words[1]!);
}

/** Recordings hold hashes, so this must give the same in every release. */
function hashCells(key: number, numbers: Uint16Array): number {
  let hash = withNumber(0, key);
  for (let at = 0; at < numbers.length; at++) hash = (Math.imul(hash ^ numbers[at]!, 0x01000193) + 1) | 0;
  return mix(hash);
}

/** The sum of the chunks' hashes. After the first time, it costs only as much as has changed. */
export class CellsHash {
  readonly #numbersOf: (key: number) => Uint16Array | undefined;
  readonly #heartbeat: () => void;
  readonly #byKey = new Map<number, number>();
  /** Unset until the first sum, since most worlds are never hashed. */
  #stale: Set<number> | undefined;
  #sum = 0;

  /** `numbersOf` gives what is saved of a chunk, if anything is. */
  constructor(numbersOf: (key: number) => Uint16Array | undefined, heartbeat: () => void) {
    this.#numbersOf = numbersOf;
    this.#heartbeat = heartbeat;
  }

  changed(key: number): void {
    this.#stale?.add(key);
  }

  /** `keys` are those of all the chunks. They are read only the first time. */
  sum(keys: Iterable<number>): number {
    for (const key of this.#stale ?? keys) {
      const numbers = this.#numbersOf(key);
      const hash = numbers ? hashCells(key, numbers) : 0;
      this.#sum = (this.#sum - (this.#byKey.get(key) ?? 0) + hash) | 0;
      if (numbers) this.#byKey.set(key, hash);
      else this.#byKey.delete(key);
      this.#heartbeat();
    }
    this.#stale = new Set();
    return this.#sum;
  }
}
