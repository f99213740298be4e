import { type Not, type World, query as search } from 'bitecs';
import type { Component } from './component.ts';

/** A component, its store, or `Not`, `Or` or `And` of those. */
export type QueryTerm = Component | { readonly definition: Component } | ReturnType<typeof Not>;

const queriesByWorld = new WeakMap<World, Queries>();

/** bitECS's queries over one world, made to work with Gable's components and with removal in the middle of a loop. */
export class Queries {
  readonly #world: World;
  readonly #storeOf: (component: Component) => object;
  /** For each of bitECS's live results, the copy that `query` hands out. */
  readonly #copies = new Map<readonly number[], { indexes: number[]; version: number }>();
  #version = 0;
  #refreshedVersion = 0;

  constructor(world: World, storeOf: (component: Component) => object) {
    this.#world = world;
    this.#storeOf = storeOf;
    queriesByWorld.set(world, this);
  }

  /** Says that an entity or a component has come or gone. */
  changed(): void {
    this.#version++;
  }

  /** bitECS's own result, which changes the moment that an entity comes or goes. */
  live(terms: readonly QueryTerm[]): readonly number[] {
    return search(this.#world, terms.map(this.resolve)) as readonly number[];
  }

  /** A result that stands still while a plugin loops over it. Removing from a live one would make the loop skip entities. */
  steady(terms: readonly QueryTerm[]): readonly number[] {
    const live = this.live(terms);
    if (!this.#copies.has(live)) this.#copies.set(live, { indexes: [], version: -1 });
    return this.#refresh(live);
  }

  /** Brings the steady results up to date, for plugins that keep one. Call it only where no plugin's code is running. */
  refreshAll(): void {
    if (this.#refreshedVersion === this.#version) return;
    this.#refreshedVersion = this.#version;
    for (const live of this.#copies.keys()) this.#refresh(live);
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

  #refresh(live: readonly number[]): readonly number[] {
    const copy = this.#copies.get(live)!;
    const { indexes } = copy;
    if (copy.version === this.#version) return indexes;
    copy.version = this.#version;
    for (let at = 0; at < live.length; at++) indexes[at] = live[at]!;
    indexes.length = live.length;
    return indexes;
  }
}

/**
 * bitECS's query: the indexes of the entities that match all the terms. A term is a component, its store, or `Not`, `Or`
 * or `And` of those. Entities may be made and destroyed while looping over the result. It catches up when the same query
 * is made again, and before each system and each message.
 */
export const query: typeof search = (world, terms, ...modifiers) => {
  const queries = queriesByWorld.get(world);
  if (!queries) return search(world, terms, ...modifiers);
  if (modifiers.length > 0) return search(world, terms.map(queries.resolve), ...modifiers);
  return queries.steady(terms);
};
