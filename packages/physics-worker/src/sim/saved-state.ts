import { GableError, type Section, check } from '@gable/core';
import { sameData } from '@gable/core/host';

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
   * A change made to it in place is found and saved too. In a state of more than a thousand values that can take up to
   * a second, so call `set` to have it saved at once.
   */
  readonly value: T;
  set(value: T): void;
}

/** The values that may be compared for each reply. A larger state is compared less often. */
const VALUES_A_REPLY = 1000;
const MOST_REPLIES_SKIPPED = 60;

/** One `ctx.saved`: the plugin's own value, and a copy of it as it was last stored. */
export class SavedState<T> {
  value: T;
  readonly #version: number;
  readonly #store: (state: Pick<Section, 'version' | 'state'>) => void;
  #stored: unknown;
  /** How many replies go by between two comparisons. It is worked out when first needed. */
  #period: number | undefined;
  #skipped = 0;

  constructor(section: Section, options: SavedOptions<T>, store: (state: Pick<Section, 'version' | 'state'>) => void) {
    this.#version = check.integer('version', options.version, 0);
    this.#store = store;
    this.value = valueIn(section, options);
    this.#stored = structuredClone(this.value);
  }

  set(value: T): void {
    const state = structuredClone(check.json('The saved state', value));
    this.value = value;
    this.#stored = state;
    this.#period = undefined;
    this.#skipped = 0;
    this.#store({ version: this.#version, state });
  }

  /** Stores the value if it has been changed in place. Unless it is `thorough`, it may put off looking at a large one. */
  catchUp(thorough: boolean): void {
    if (!thorough && !this.#isDue()) return;
    this.#skipped = 0;
    if (!sameData(this.value, this.#stored)) this.set(this.value);
  }

  #isDue(): boolean {
    const most = VALUES_A_REPLY * MOST_REPLIES_SKIPPED;
    this.#period ??= countValues(this.#stored, most) / VALUES_A_REPLY;
    this.#skipped++;
    return this.#skipped >= this.#period;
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

/** It stops counting at about `most`. */
function countValues(value: unknown, most: number): number {
  if (typeof value !== 'object' || value === null) return 1;
  let count = 1;
  for (const part of Array.isArray(value) ? value : Object.values(value)) {
    if (count >= most) break;
    count += countValues(part, most - count);
  }
  return count;
}
