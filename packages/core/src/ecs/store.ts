import type { Component, Entity, Fields } from './component.ts';

/** A store's data for writing, as one array for each field, indexed by an entity's index. */
export type Columns<F> = { readonly [Name in keyof F]: F[Name] extends number ? Float64Array : F[Name][] };
/** A store's data for reading, as one array for each field, indexed by an entity's index. */
type ReadonlyColumns<F> = { readonly [Name in keyof F]: { readonly [index: number]: F[Name] } };

/**
 * A component's data on one thread, from `ctx.store(component)`.
 *
 * The methods take entity ids. For hot loops there is also a column for each field, such as `store.x[index]`, indexed
 * by the numbers that `ctx.select` gives. Columns are replaced as the world grows, so do not keep one across the
 * creation of an entity.
 *
 * @example
 * ```ts
 * // In a worker half:
 * const looks = ctx.store(Appearance);
 * looks.add(entity, { shape: 'ball', colour: rgb('#e8a33d') });
 * looks.set(entity, { glow: 1 });
 * const width = looks.get(entity)?.width;
 * ```
 */
export type Store<F extends Fields> = ReadonlyColumns<F> & {
  /** The component whose data this is. */
  readonly definition: Component<F>;
  /** Gives the entity this component, with defaults for the fields left out. Any values that it had are replaced. */
  add(entity: Entity, values?: Partial<F>): void;
  /** Changes the given fields, and leaves the rest. It throws if the entity does not have the component. */
  set(entity: Entity, values: Partial<F>): void;
  /**
   * Gives a copy of the entity's values, or `undefined` if it does not have the component. Lists and objects within are
   * not copied, so replace them with `set` and do not change them in place.
   */
  get(entity: Entity): F | undefined;
  /** Whether the entity exists and has this component. */
  has(entity: Entity): boolean;
  /** Takes the component off the entity. It does nothing if the entity does not have it. */
  remove(entity: Entity): void;
  /** The entities that have it, oldest first. A copy, so they may be destroyed while looping over it. */
  all(): Entity[];
  /**
   * Marks the row at this index as changed, and gives the columns for writing, as in `store.write(index).x[index] = 1`.
   * It is faster than `set`, and does not check the values.
   */
  write(index: number): Columns<F>;
};
