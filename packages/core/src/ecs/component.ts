import { GableError } from '../errors.ts';

/** An entity's id. It means the same on both threads and is never reused within a world. */
export type Entity = number;

/** Field names with their defaults. Numbers are kept in typed arrays; any other value must be plain JSON data. */
export type Fields = object;

export interface Component<F extends Fields = Fields> {
  readonly name: string;
  readonly defaults: F;
  /** Mirrored from the worker to the main thread's world. */
  readonly replicated: boolean;
  /** Kept in maps and restored after a crash. */
  readonly saved: boolean;
}

const RESERVED = ['component', 'add', 'set', 'get', 'has', 'remove', 'all', 'write'];

/** Describes a component. Its data lives in each world's own store, from `ctx.store(component)`. */
export function component<F extends Fields>(
  name: string,
  defaults: F,
  { replicated = false, saved = false } = {},
): Component<F> {
  const clash = Object.keys(defaults).find((field) => RESERVED.includes(field));
  if (clash) throw new GableError(`Component "${name}" has a field "${clash}", which is a method of stores. Rename it.`);
  return { name, defaults, replicated, saved };
}
