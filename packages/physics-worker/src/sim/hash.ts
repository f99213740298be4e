import { hashText, mix } from '@gable/core';
import type { Entities } from '@gable/core/host';
import type { Grid } from '../grid/grid.ts';
import { withNumber } from '../grid/hash-cells.ts';

/** Hashes all that is saved or replicated. Parts are summed, so the order in which they came to be does not count. */
export class StateHash {
  readonly #objects = new WeakMap<object, number>();

  of(grid: Grid, entities: Entities, rest: readonly unknown[]): number {
    let sum = rest.reduce<number>((hash, part) => mix(hash ^ this.#ofValue(part)), 1);
    sum = (sum + grid.hash()) | 0;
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
    if (hash === undefined) {
      hash = hashText(JSON.stringify(value));
      this.#objects.set(value, hash);
    }
    return hash;
  }
}
