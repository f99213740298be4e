import type { World } from 'bitecs';
import type { StoreReader } from '../ecs/changes.ts';
import type { Component, Fields } from '../ecs/component.ts';
import type { EntityApi } from '../ecs/entities.ts';
import type { QueryTerm } from '../ecs/queries.ts';
import type { Store } from '../ecs/store.ts';
import type { Contract, OptionsOf, ServiceOf, Thread } from './contract.ts';
import type { Dispose, MainPorts } from './ports.ts';
import type { Owner } from './scope.ts';

/**
 * Another plugin as seen from one thread, from `ctx.use`, `ctx.find` or `ctx.when`. On the main thread it also has that
 * plugin's `ports`. Listeners that you add through it are removed when your own plugin stops.
 */
export type Peer<C extends Contract, T extends Thread> = {
  /** The other plugin's current options. */
  readonly options: OptionsOf<C>;
  /** What the other plugin's half on this thread offers, or `undefined` if it offers nothing. */
  readonly service: ServiceOf<C, T>;
} & (T extends 'main'
  ? {
      /** The main thread's end of the other plugin's ports. */
      readonly ports: MainPorts<C['ports']>;
    }
  : unknown);

/**
 * The part of `ctx` that both halves of a plugin have. Everything that is added through it is timed under the plugin,
 * and is removed when the plugin stops. {@link MainContext} and {@link WorkerContext} add the rest.
 */
export interface Context<C extends Contract, T extends Thread> extends Owner {
  /** The plugin's options. The object is always current, so read an option where it is used, and keep no copy. */
  readonly options: OptionsOf<C>;
  /** Calls `listener` after any of this plugin's options has changed. It is not called for the first values. */
  onOptions(listener: (options: OptionsOf<C>) => unknown): Dispose;

  /** This thread's bitECS world, for `query(ctx.world, [store, ...])`. */
  readonly world: World;
  /** Makes, destroys and looks up the entities of this thread. */
  readonly entities: EntityApi;
  /** Gives a component's data on this thread. Each call gives the same store. */
  store<F extends Fields>(component: Component<F>): Store<F>;
  /**
   * Gives a live list of the indexes of the entities that match all the terms. Call it once, in setup. The list changes
   * the moment that an entity comes or goes, and a `for...of` loop over it skips none. Its order can differ after a
   * save and a load.
   *
   * @example
   * ```ts
   * const poses = ctx.store(Pose);
   * const others = ctx.select(Pose, Not(Focus));
   * ctx.system('update', () => {
   *   for (const index of others) console.log(ctx.entities.idOf(index), poses.y[index]);
   * });
   * ```
   */
  select(...stores: readonly QueryTerm[]): readonly number[];
  /**
   * Gives a reader that lists the rows of a component's store that were written or removed on this thread. Ask for it
   * once, in setup. It takes a component, or a store, whose `definition` is its component.
   *
   * @example
   * ```ts
   * const moved = ctx.changes(Pose);
   * ctx.system('update', () => {
   *   const { removed, written } = moved.take();
   *   ctx.counter('changed rows', removed.length + written.length);
   * });
   * ```
   */
  changes(component: Component | { readonly definition: Component }): StoreReader;

  /**
   * Offers this half's service, whose type the contract declares. `create` runs for each plugin that uses the service.
   * Tie what you hand out to `user`, with {@link Hooks} or {@link Registry}, and it ends when that plugin stops.
   */
  provide(create: (user: Owner) => ServiceOf<C, T>): void;
  /**
   * Gives the options and the service of a plugin that the contract `requires`, or of a part of the engine such as
   * `physics`. It throws if that plugin is not on.
   *
   * @example
   * ```ts
   * const [, pull] = ctx.use(physics).options.gravity;
   * ```
   */
  use<Other extends Contract>(contract: Other): Peer<Other, T>;
  /**
   * Gives a plugin that the contract lists as `optional`, or `undefined` if it is not on. Look it up at each use,
   * because it can be switched off.
   *
   * @example
   * ```ts
   * import type camera from '@gable/plugin-camera';
   *
   * const options = ctx.find<typeof camera>('camera')?.options;
   * ```
   */
  find<Other extends Contract>(id: Other['id']): Peer<Other, T> | undefined;
  /**
   * Runs `setup` each time that an optional plugin comes on, and at once if it is on already. What is registered
   * through `peer` or `owner` ends when either of the two plugins stops.
   *
   * @example
   * ```ts
   * import type editor from '@gable/plugin-editor';
   *
   * // In a main half whose contract has `optional: ['editor']`.
   * ctx.when<typeof editor>('editor', ({ service }) => service.addMarkerKind({ kind: 'coin', label: 'Coin' }));
   * ```
   */
  when<Other extends Contract>(id: Other['id'], setup: (peer: Peer<Other, T>, owner: Owner) => unknown): Dispose;

  /** Runs `work` and returns its result. The profiler shows its time under `name`. */
  span<Result>(name: string, work: () => Result): Result;
  /** Sets a number that the profiler shows as `plugin.name`. */
  counter(name: string, value: number): void;
}
