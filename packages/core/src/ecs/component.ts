import { GableError } from '../errors.ts';

/** An entity's id. It means the same on both threads and is never reused within a world. */
export type Entity = number;

export interface EntityOptions {
  /** `map` (the default) is saved in maps; `session` survives a crash of the worker, but is left out of maps. */
  readonly keep?: 'map' | 'session';
}

/** Field names with their defaults. Numbers are kept in typed arrays; any other value must be plain JSON data. */
export type Fields = object;

export interface Component<F extends Fields = Fields> {
  readonly name: string;
  readonly defaults: F;
  /** Mirrored from the worker to the main thread's world. */
  readonly replicated: boolean;
  /** Kept in maps and restored after a crash. */
  readonly saved: boolean;
  /**
   * It changes whenever its entity moves, as a velocity does. It is saved like any other, but a change to it does not
   * raise `ctx.map.revision`, and so sets off no autosave. False by default.
   */
  readonly motion?: boolean;
}

/** The methods of stores, and two names by which bitECS would take a store for something else. */
const RESERVED = ['component', 'data', 'definition', 'add', 'set', 'get', 'has', 'remove', 'all', 'write'];

/** Describes a component. Its data lives in each world's own store, from `ctx.store(component)`. */
export function component<F extends Fields>(
  name: string,
  defaults: F,
  { replicated = false, saved = false, motion = false } = {},
): Component<F> {
  const clash = Object.keys(defaults).find((field) => RESERVED.includes(field));
  if (clash)
    throw new GableError(
      `Component "${name}" has a field "${clash}", which is a name that stores keep for themselves. Rename it.`,
    );
  return { name, defaults, replicated, saved, motion };
}
