/** Runs are one chunk's part of a patch: triples of a first cell, a count and a block. */
import { CHUNK_CELLS } from '@gable/core';

export function cellsIn(runs: Uint16Array | undefined): number {
  if (!runs) return 0;
  let cells = 0;
  for (let at = 1; at < runs.length; at += 3) cells += runs[at]!;
  return cells;
}

/** Gathers one chunk's runs, which must come in order. It takes a quarter of the memory that a `PatchBuilder` would. */
export class RunList {
  readonly #numbers = new Uint16Array(CHUNK_CELLS * 3);
  #size = 0;

  add(start: number, count: number, block: number): void {
    const numbers = this.#numbers;
    const last = this.#size - 3;
    if (last >= 0 && numbers[last + 2] === block && numbers[last]! + numbers[last + 1]! === start) {
      numbers[last + 1]! += count;
      return;
    }
    numbers[this.#size++] = start;
    numbers[this.#size++] = count;
    numbers[this.#size++] = block;
  }

  /** Returns the runs, if there are any, and starts afresh. */
  take(): Uint16Array | undefined {
    const size = this.#size;
    this.#size = 0;
    return size > 0 ? this.#numbers.slice(0, size) : undefined;
  }
}
