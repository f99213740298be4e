import type { Store } from '@gable/core';
import { Character } from './contract.ts';
import type { State } from './turn.ts';

type NumberField = Exclude<keyof State, 'tuning'>;

const FIELDS = Object.keys(Character.defaults).filter((field) => field !== 'tuning') as NumberField[];

/** Copies one character's component out and back. The store's own `get` and `set` would take longer than its move. */
export class StateRows {
  /** The one copy that all turns use. */
  readonly state = {} as State;
  readonly #numbers = new Float64Array(FIELDS.length);
  readonly #store: Store<State>;
  #columns: Float64Array[] = [];

  constructor(store: Store<State>) {
    this.#store = store;
    // The fields stand for an array's numbers, since copying them by name would take several times as long.
    const numbers = this.#numbers;
    FIELDS.forEach((field, number) => {
      const set = (value: number) => {
        numbers[number] = value;
      };
      Object.defineProperty(this.state, field, { get: () => numbers[number], set });
    });
  }

  /** Call it again after an entity may have been made, since the columns are replaced as the world grows. */
  findColumns(): void {
    this.#columns = FIELDS.map((field) => this.#store[field] as Float64Array);
  }

  read(index: number): State {
    for (let number = 0; number < FIELDS.length; number++) this.#numbers[number] = this.#columns[number]![index]!;
    return this.state;
  }

  /** Returns whether anything has changed. */
  write(index: number): boolean {
    let changed = false;
    for (let number = 0; number < FIELDS.length; number++) {
      const value = this.#numbers[number]!;
      const column = this.#columns[number]!;
      if (column[index] === value) continue;
      column[index] = value;
      changed = true;
    }
    if (changed) this.#store.write(index);
    return changed;
  }
}
