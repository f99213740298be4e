import { GableError } from '../errors.ts';

/** An entity's id. It means the same on both threads and is never reused within a world. */
export type Entity = number;

/** The options of a new entity. */
export interface EntityOptions {
  /**
   * How long it lasts. With `map`, the default, it is saved in maps. With `session` it survives a crash of the worker,
   * but is left out of maps, as a player's character is.
   */
  readonly keep?: 'map' | 'session';
}

/** Field names with their defaults. Numbers are kept in typed arrays; any other value must be plain JSON data. */
export type Fields = object;

/**
 * The definition of a kind of data that entities can have. {@link component} makes one, and `ctx.store` gives its data.
 */
export interface Component<F extends Fields = Fields> {
  /** Identifies it in maps and between the threads, so it must be unique in a game. */
  readonly name: string;
  /** Its fields, each with the value that it has unless another is given. */
  readonly defaults: F;
  /** Whether the worker's values are copied to the main thread, where they can be read. */
  readonly replicated: boolean;
  /** Whether it is kept in maps, and restored after a crash of the worker. */
  readonly saved: boolean;
  /**
   * It changes whenever its entity moves, as a velocity does. It is saved like any other, but a change to it does not
   * raise `ctx.map.revision`, and so sets off no autosave. False by default.
   */
  readonly motion?: boolean;
  /**
   * How closely other players follow each numeric field of a `motion` component while it keeps changing, when the world
   * is on a server. A value goes in steps of this size, and `Infinity` holds it back. Once the row is at rest it is sent
   * exactly. A field that is not listed is always exact.
   */
  readonly steps?: Readonly<Record<string, number>> | undefined;
}

/** The options of {@link component}. {@link Component} explains each. */
export interface ComponentOptions {
  /** Copies the worker's values to the main thread. False by default. */
  replicated?: boolean | undefined;
  /** Keeps it in maps. False by default. */
  saved?: boolean | undefined;
  /** Says that it changes whenever its entity moves. False by default. */
  motion?: boolean | undefined;
  /** By field: how closely other players follow it while it changes. By default they follow exactly. */
  steps?: Readonly<Record<string, number>> | undefined;
}

/** The methods of stores, and two names by which bitECS would take a store for something else. */
const RESERVED = ['component', 'data', 'definition', 'add', 'set', 'get', 'has', 'remove', 'all', 'write'];

/**
 * Defines a component: a named set of fields that entities can have. `defaults` gives the fields and their types. Its
 * data is reached with `ctx.store(component)`.
 *
 * The options `replicated`, `saved` and `motion` are false by default, and {@link Component} explains them. List a
 * replicated or saved component under `components` in the plugin's contract.
 *
 * @example
 * ```ts
 * const Health = component('Health', { points: 10 }, { replicated: true, saved: true });
 *
 * // In a worker half:
 * const health = ctx.store(Health);
 * health.add(ctx.entities.create(), { points: 3 });
 * ```
 */
export function component<F extends Fields>(
  name: string,
  defaults: F,
  { replicated = false, saved = false, motion = false, steps }: ComponentOptions = {},
): Component<F> {
  const clash = Object.keys(defaults).find((field) => RESERVED.includes(field));
  if (clash)
    throw new GableError(
      `Component "${name}" has a field "${clash}", which is a name that stores keep for themselves. Rename it.`,
    );
  return { name, defaults, replicated, saved, motion, ...(steps && { steps }) };
}
