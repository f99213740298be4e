import { GableError, type Section, check } from '@gable/core';
import { sameData } from '@gable/core/host';
import { SlowComparison } from './slow-comparison.ts';

/** The options of `ctx.saved`. */
export interface SavedOptions<T> {
  /**
   * A whole number that is saved with the state. Raise it whenever the state's shape changes. A map with a newer
   * version stops the plugin, and keeps its state.
   */
  readonly version: number;
  /** The state in a map that has none. Each world gets a copy of its own. */
  readonly initial: T;
  /** Turns the state of an older version into this one's. Without it, a map with an older version stops the plugin. */
  readonly migrate?: (state: unknown, version: number) => T;
  /**
   * `map` (the default) belongs to this map. `game` belongs to the saved game: it goes along to other levels, and is
   * left out of plain maps, as the player is. A plugin can have one of each.
   */
  readonly keep?: 'map' | 'game';
}

/** A plugin's state, from `ctx.saved`. It is plain JSON data that is kept in maps and survives a crash. */
export interface Saved<T> {
  /**
   * The current state. A change that is made to it in place is saved too, once it is found. The engine looks through
   * 2,000 values a frame, and through all of them for the `save` command. In a larger state, call `set` to have a
   * change saved at once.
   */
  readonly value: T;
  /** Replaces the state. It throws if the value is not plain JSON data. */
  set(value: T): void;
}

const VALUES_A_REPLY = 2000;

/** One `ctx.saved`: the plugin's own value, and a copy of it as it was last stored. */
export class SavedState<T> {
  value: T;
  readonly keep: 'map' | 'game';
  readonly #version: number;
  #stored: unknown;
  #comparison: SlowComparison | undefined;

  constructor(section: Section, options: SavedOptions<T>) {
    this.#version = check.integer('version', options.version, 0);
    this.keep = check.choice('keep', options.keep ?? 'map', ['map', 'game']);
    const found = this.keep === 'game' ? (section.game ?? {}) : section;
    this.value = valueIn(found, options);
    const isAsStored = found.state !== undefined && found.version === options.version;
    this.#stored = isAsStored ? found.state : structuredClone(this.value);
  }

  /** Takes the value, and returns the fields that the section is to hold. It throws if that is not plain data. */
  store(value: T): Section {
    const state = structuredClone(check.json('The saved state', value));
    this.value = value;
    this.#stored = state;
    this.#comparison = undefined;
    const stored = { version: this.#version, state };
    return this.keep === 'game' ? { game: stored } : stored;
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
