import { GableError, type Section, check } from '@gable/core';
import { sameData } from '@gable/core/host';
import { SlowComparison } from './slow-comparison.ts';

export interface SavedOptions<T> {
  /** Raise it whenever the shape of the state changes. */
  readonly version: number;
  /** For a map that has none. Each world gets a copy of its own. */
  readonly initial: T;
  /** Brings the state of an older version up to this one. */
  readonly migrate?: (state: unknown, version: number) => T;
}

/** Plain JSON data that is kept in maps and survives a crash. */
export interface Saved<T> {
  /**
   * A change made to it in place is saved too, once it is found. The engine looks through 2,000 values a frame, and
   * through all of them for the `save` command. In a larger state, call `set` to have a change saved at once.
   */
  readonly value: T;
  set(value: T): void;
}

export type StoredState = Pick<Section, 'version' | 'state'>;

const VALUES_A_REPLY = 2000;

/** One `ctx.saved`: the plugin's own value, and a copy of it as it was last stored. */
export class SavedState<T> {
  value: T;
  readonly #version: number;
  #stored: unknown;
  #comparison: SlowComparison | undefined;

  constructor(section: Section, options: SavedOptions<T>) {
    this.#version = check.integer('version', options.version, 0);
    this.value = valueIn(section, options);
    const isAsStored = section.state !== undefined && section.version === options.version;
    this.#stored = isAsStored ? section.state : structuredClone(this.value);
  }

  /** Takes the value, and returns what the map is to hold. It throws if that is not plain data. */
  store(value: T): StoredState {
    const state = structuredClone(check.json('The saved state', value));
    this.value = value;
    this.#stored = state;
    this.#comparison = undefined;
    return { version: this.#version, state };
  }

  /** Whether the value has been changed in place. Unless it is `thorough`, it looks only at the next part of a large one. */
  hasChanged(thorough: boolean): boolean {
    if (thorough) return !sameData(this.value, this.#stored);
    this.#comparison ??= new SlowComparison(this.value, this.#stored);
    const outcome = this.#comparison.advance(VALUES_A_REPLY);
    if (outcome !== 'unfinished') this.#comparison = undefined;
    return outcome === 'different';
  }
}

function valueIn<T>({ version: found, state }: Section, { version, initial, migrate }: SavedOptions<T>): T {
  const isNewer = found !== undefined && found > version;
  const isOlder = found !== undefined && found < version;
  if (isNewer || (isOlder && !migrate)) {
    const fix = isNewer ? 'Update the plugin.' : 'Give ctx.saved a "migrate" function.';
    throw new GableError(`The map holds version ${found} of its state, and it reads version ${version}. ${fix}`);
  }
  // The first value is often a constant, which a change in place would otherwise carry into the next world.
  if (state === undefined) return structuredClone(initial);
  const copy = structuredClone(state);
  return isOlder ? migrate!(copy, found) : (copy as T);
}
