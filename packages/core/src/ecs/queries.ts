import { type Not, type World, observe, onAdd, onRemove, query as search } from 'bitecs';
import type { Component } from './component.ts';
import { makeSafeToLoop } from './safe-loop.ts';

/** One condition of a query: a component, its store, or `Not`, `Or` or `And` of those. */
export type QueryTerm =
  | Component
  | {
      /** The component, by which a store is recognised. */
      readonly definition: Component;
    }
  | ReturnType<typeof Not>;

const queriesByWorld = new WeakMap<World, Queries>();

/** bitECS's queries over one world, made to work with Gable's components and with removal in the middle of a loop. */
export class Queries {
  readonly #world: World;
  readonly #storeOf: (component: Component) => object;
  readonly #prepared = new WeakSet<object>();

  constructor(world: World, storeOf: (component: Component) => object) {
    this.#world = world;
    this.#storeOf = storeOf;
    queriesByWorld.set(world, this);
  }

  /** bitECS's own result, which changes the moment that an entity comes or goes. */
  find(given: readonly QueryTerm[]): readonly number[] {
    const world = this.#world;
    const terms = given.map(this.resolve);
    const indexes = search(world, terms) as readonly number[];
    if (this.#prepared.has(indexes)) return indexes;

    this.#prepared.add(indexes);
    const history = makeSafeToLoop(indexes);
    observe(world, onAdd(...terms), history.noteChange);
    observe(world, onRemove(...terms), history.noteChange);
    return indexes;
  }

  /** bitECS knows the stores. It would take a component's description for one that no entity has. */
  resolve = (term: QueryTerm): object => {
    if ('definition' in term) return term;
    if ('defaults' in term) return this.#storeOf(term);
    // An operator keeps its own terms in a list under a symbol.
    const operator = term as Record<symbol, unknown>;
    const key = Object.getOwnPropertySymbols(term).find((symbol) => Array.isArray(operator[symbol]));
    if (!key) return term;
    return { ...term, [key]: (operator[key] as QueryTerm[]).map(this.resolve) };
  };
}

/**
 * bitECS's query: the indexes of the entities that match all the terms. A term is a component, its store, or `Not`, `Or`
 * or `And` of those. The list changes the moment that an entity comes or goes, and a `for...of` loop over it skips none.
 */
export const query: typeof search = (world, terms, ...modifiers) => {
  const queries = queriesByWorld.get(world);
  if (!queries) return search(world, terms, ...modifiers);
  if (modifiers.length > 0) return search(world, terms.map(queries.resolve), ...modifiers);
  return queries.find(terms);
};
