import type { World } from 'bitecs';
import type { StoreReader } from '../ecs/changes.ts';
import type { Component, Fields } from '../ecs/component.ts';
import type { EntityApi } from '../ecs/entities.ts';
import type { QueryTerm } from '../ecs/queries.ts';
import type { Store } from '../ecs/store.ts';
import type { Contract, OptionsOf, ServiceOf, Thread } from './contract.ts';
import type { Dispose, MainPorts } from './ports.ts';
import type { Owner } from './scope.ts';

/** Another plugin, as seen from one thread. Whatever is registered through it ends with its user. */
export type Peer<C extends Contract, T extends Thread> = {
  readonly options: OptionsOf<C>;
  readonly service: ServiceOf<C, T>;
} & (T extends 'main' ? { readonly ports: MainPorts<C['ports']> } : unknown);

/** What both halves of a plugin can do. Everything added through it is timed under the plugin and ends with it. */
export interface Context<C extends Contract, T extends Thread> extends Owner {
  /** Always current: read an option where it is used, and it follows changes made while running. */
  readonly options: OptionsOf<C>;
  onOptions(listener: (options: OptionsOf<C>) => unknown): Dispose;

  /** This thread's bitECS world, for `query(ctx.world, [store, ...])`. */
  readonly world: World;
  readonly entities: EntityApi;
  /** A component's data on this thread. */
  store<F extends Fields>(component: Component<F>): Store<F>;
  /**
   * A bitECS query that is made once, in setup, and costs nothing to read: the indexes of the entities that match all the
   * terms. The list changes the moment that an entity comes or goes, and a `for...of` loop over it skips none.
   */
  select(...stores: readonly QueryTerm[]): readonly number[];
  /** A reader of what changes in a component's store on this thread. Ask for it once, in setup. */
  changes(component: Component | { readonly definition: Component }): StoreReader;

  /** Offers this half's service. `create` runs once for each plugin that uses it. */
  provide(create: (user: Owner) => ServiceOf<C, T>): void;
  /** A required plugin. */
  use<Other extends Contract>(contract: Other): Peer<Other, T>;
  /** An optional plugin, if it is on. Look it up at each use, because it can be switched off. */
  find<Other extends Contract>(id: Other['id']): Peer<Other, T> | undefined;
  /** Runs each time an optional plugin comes on. What it registers through `peer` or `owner` ends when either stops. */
  when<Other extends Contract>(id: Other['id'], setup: (peer: Peer<Other, T>, owner: Owner) => unknown): Dispose;

  /** Times a stretch of work under a name of its own in the profiler. */
  span<Result>(name: string, work: () => Result): Result;
  /** Shows a number in the profiler. */
  counter(name: string, value: number): void;
}
