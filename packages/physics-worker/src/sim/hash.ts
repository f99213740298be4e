import { hashText, mix } from '@gable/core';
import type { Entities } from '@gable/core/host';
import type { ReadonlyChunk } from '../grid/chunk.ts';
import { GeneratedGrid } from '../grid/generated-grid.ts';
import type { ReadonlyGrid } from '../grid/grid.ts';

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

function withNumber(hash: number, value: number): number {
  // Adding zero turns -0 into 0, as saving does.
  number[0] = value + 0;
  return mix(mix(hash ^ words[0]!) ^ words[1]!);
}

function hashCells(key: number, numbers: Uint16Array): number {
  let hash = withNumber(0, key);
  for (const value of numbers) hash = (Math.imul(hash ^ value, 0x01000193) + 1) | 0;
  return mix(hash);
}

/** Hashes all that is saved or replicated. Parts are summed, so the order in which they came to be does not count. */
export class StateHash {
  readonly #chunks = new WeakMap<ReadonlyChunk, readonly [revision: number, hash: number]>();
  readonly #objects = new WeakMap<object, number>();

  of(grid: ReadonlyGrid, entities: Entities, rest: readonly unknown[]): number {
    let sum = rest.reduce<number>((hash, part) => mix(hash ^ this.#ofValue(part)), 1);
    if (grid instanceof GeneratedGrid) for (const [key, runs] of grid.edits) sum = (sum + this.#ofRuns(key, runs)) | 0;
    else for (const chunk of grid.chunks()) sum = (sum + this.#ofChunk(chunk)) | 0;
    for (const [name, table] of entities.tables) {
      const { saved, replicated } = table.store.definition;
      if (!saved && !replicated) continue;
      const seed = hashText(name);
      table.present.forEach((present, index) => {
        if (!present) return;
        let hash = withNumber(seed, entities.idOf(index));
        for (const field of table.numbers) hash = withNumber(hash, table.column(field)[index] as number);
        for (const field of table.others) hash = mix(hash ^ this.#ofValue(table.column(field)[index]));
        sum = (sum + hash) | 0;
      });
    }
    return sum >>> 0;
  }

  #ofValue(value: unknown): number {
    if (typeof value !== 'object' || value === null) return hashText(String(value));
    let hash = this.#objects.get(value);
    if (hash === undefined) this.#objects.set(value, (hash = hashText(JSON.stringify(value))));
    return hash;
  }

  #ofChunk(chunk: ReadonlyChunk): number {
    const known = this.#chunks.get(chunk);
    if (known?.[0] === chunk.revision) return known[1];
    const hash = hashCells(chunk.key, chunk.cells);
    this.#chunks.set(chunk, [chunk.revision, hash]);
    return hash;
  }

  #ofRuns(key: number, runs: Uint16Array): number {
    if (!this.#objects.has(runs)) this.#objects.set(runs, hashCells(key, runs));
    return this.#objects.get(runs)!;
  }
}
