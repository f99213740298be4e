import { type Marker, hashText, mix } from '@gable/core';
import type { Entities } from '@gable/core/host';
import type { Grid } from '../grid/grid.ts';
import { withNumber } from '../grid/hash-cells.ts';

/** Hashes all that is saved or replicated. Parts are summed, so the order in which they came to be does not count. */
export class StateHash {
  readonly #objects = new WeakMap<object, number>();
  readonly #plainMarkers = new WeakMap<readonly Marker[], readonly object[]>();

  of(grid: Grid, entities: Entities, markers: readonly Marker[], states: readonly unknown[]): number {
    const rest = [this.#asInFile(markers), ...states];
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

  /** Code may list a marker's fields in any order, and a recording's map has them in a file's. */
  #asInFile(markers: readonly Marker[]): readonly object[] {
    let plain = this.#plainMarkers.get(markers);
    if (!plain) {
      plain = markers.map(({ kind, position, name, data }) => ({ kind, position, name, data }));
      this.#plainMarkers.set(markers, plain);
    }
    return plain;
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
