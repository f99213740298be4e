import type { Store } from '@gable/core';
import { Character } from './contract.ts';
import type { State } from './turn.ts';

type NumberField = Exclude<keyof State, 'tuning'>;

const FIELDS = Object.keys(Character.defaults).filter((field) => field !== 'tuning') as NumberField[];

/** Copies one character's component out and back. The store's own `get` and `set` would take longer than its move. */
export class StateRows {
  /** The one copy that all turns use. */
  readonly state: State = { ...Character.defaults };
  readonly #store: Store<State>;
  #columns: Float64Array[] = [];

  constructor(store: Store<State>) {
    this.#store = store;
  }

  /** Call it again after an entity may have been made, since the columns are replaced as the world grows. */
  findColumns(): void {
    this.#columns = FIELDS.map((field) => this.#store[field] as Float64Array);
  }

  read(index: number): State {
    const { state } = this;
    for (let number = 0; number < FIELDS.length; number++) state[FIELDS[number]!] = this.#columns[number]![index]!;
    return state;
  }

  /** Returns whether anything has changed. */
  write(index: number): boolean {
    let changed = false;
    for (let number = 0; number < FIELDS.length; number++) {
      const value = this.state[FIELDS[number]!];
      const column = this.#columns[number]!;
      if (column[index] === value) continue;
      column[index] = value;
      changed = true;
    }
    if (changed) this.#store.write(index);
    return changed;
  }
}
