import type { Component, Entity, Fields } from './component.ts';

export type Columns<F> = { readonly [Name in keyof F]: F[Name] extends number ? Float64Array : F[Name][] };
type ReadonlyColumns<F> = { readonly [Name in keyof F]: { readonly [index: number]: F[Name] } };

/**
 * A component's data in one world, and the thing to pass to bitECS's `query`.
 *
 * The methods take entity ids. For hot loops there is a column for each field, indexed by the numbers that `query`
 * returns. Columns are replaced as the world grows, so don't keep one across the creation of an entity.
 */
export type Store<F extends Fields> = ReadonlyColumns<F> & {
  readonly definition: Component<F>;
  /** Gives the entity this component, with defaults for the fields left out. */
  add(entity: Entity, values?: Partial<F>): void;
  set(entity: Entity, values: Partial<F>): void;
  /** A copy of the entity's values. Lists and objects within are not copied: replace them with `set`. */
  get(entity: Entity): F | undefined;
  has(entity: Entity): boolean;
  remove(entity: Entity): void;
  /** The entities that have it, oldest first. A copy, so they may be destroyed while looping over it. */
  all(): Entity[];
  /** The columns, writable, with the row at this index marked as changed. */
  write(index: number): Columns<F>;
};
