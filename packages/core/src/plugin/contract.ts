import type { Component } from '../ecs/component.ts';
import { GableError, show } from '../errors.ts';
import { assetName } from './asset-name.ts';
import type { OptionValues, Options, Values } from './options.ts';
import type { Ports } from './ports.ts';
import type { Runs } from './routes.ts';

/** Carries the type of what one half offers to other plugins on its thread. Make one with {@link service}. */
export interface Service<T> {
  /** It exists only for the type checker, and is never set. */
  readonly type?: T;
}

/**
 * Declares the type of a service, for a contract's `mainService` or `workerService`. That half then offers the service
 * with `ctx.provide`, and other plugins reach it as `ctx.use(contract).service`.
 *
 * @example
 * ```ts
 * interface Score {
 *   add(points: number): void;
 * }
 * export default definePlugin({ id: 'score', source: import.meta.url, workerService: service<Score>() });
 * ```
 */
export const service = <T>(): Service<T> => ({});

/** An object with no fields. It stands for the options or the ports of a plugin that has none. */
type None = Record<never, never>;

/** Gives `checkOptions` the values that another plugin's options would have. */
export interface OptionsLookup {
  /** For `physics` or a required plugin. */
  <C extends Contract>(other: C): OptionsOf<C>;
  /** For an optional plugin. It gives `undefined` if the plugin is not in this build. */
  <C extends Contract>(id: C['id']): OptionsOf<C> | undefined;
}

/** What {@link definePlugin} takes. Only `id` and `source` are required. */
export interface PluginDefinition<Id extends string, O extends Options, P extends Ports, Main, Worker> {
  /** Lower-case words joined by hyphens. It names the plugin in configs, maps, errors and profiles. */
  readonly id: Id;
  /** Always `import.meta.url`. The halves are the files `main` and `worker` beside this one; either may be absent. */
  readonly source: string;
  /**
   * The engine versions that the plugin works with, as a semver range that is checked at build time. By default, any.
   */
  readonly engine?: string;
  /**
   * The contracts of the plugins that must be on for this one to run. They are set up first, and `ctx.use` reaches
   * them. If one of them stops, so does this one.
   */
  readonly requires?: readonly Contract[];
  /**
   * The ids of plugins that this one works with when they are on. `ctx.find` and `ctx.when` reach them. Import their
   * contracts with `import type`, so that they are not bundled.
   */
  readonly optional?: readonly string[];
  /** The plugin's settings by name, each made with {@link option}. Both halves read them as `ctx.options`. */
  readonly options?: O;
  /**
   * Checks options that depend on each other, or on another plugin's, and throws a GableError to refuse them.
   * It is called with the values that would result: for the config, when a map opens, and before any plugin's options
   * change. Each value has already passed its own option's check. It must not change anything.
   */
  checkOptions?(options: OptionValues<O>, optionsOf: OptionsLookup): void;
  /** Where the worker half runs when the world is on a server. By default it runs on the server, the `authority`. */
  readonly runs?: Runs;
  /**
   * The options that each player sets for their own page when the world is on a server, such as a volume, or `true` for
   * all. That holds anyway in a viewer, and in a plugin with no worker half. Only a host may set the others.
   */
  readonly personal?: true | readonly string[];
  /** The channels between the two halves by name, each made with {@link port}. Both use them as `ctx.ports`. */
  readonly ports?: P;
  /** The replicated and saved components that this plugin defines. Using one that is not listed is an error. */
  readonly components?: readonly Component[];
  /** The type of what the main half offers to other plugins, as `service<T>()`. */
  readonly mainService?: Service<Main>;
  /** The type of what the worker half offers to other plugins, as `service<T>()`. */
  readonly workerService?: Service<Worker>;
  /** The versions of the chunk generator that its worker half has. A map names the one that made it. */
  readonly generates?: readonly number[];
  /** The one of `generates` that `generatedMap` takes when it is given no version. By default it is the highest. */
  readonly defaultVersion?: number;
  /** npm dependencies that ship only as CommonJS, which the dev server must convert ahead of time. */
  readonly commonjs?: readonly string[];
  /**
   * A folder of models, sounds and images that the plugin ships, as a path from this file, such as `'./assets'`. A build
   * that has the plugin gets a copy of the folder. `asset` gives the name of a file in it. There is none by default.
   */
  readonly assets?: string;
  /** Set this if the plugin calls `ctx.files.list`. The build then includes a list of the files in `public`. */
  readonly listsFiles?: boolean;
  /**
   * Set this if the plugin calls `ctx.files.saveInProject`. The dev server then lets its own page write maps into
   * `public`.
   */
  readonly savesMaps?: boolean;
  /** Marks a part of the engine, which is always on and is not listed as a plugin. False by default. */
  readonly builtin?: boolean;
}

/**
 * A plugin as configs and other plugins know it: its id, options, ports and services, without the code of its halves.
 * {@link definePlugin} makes one. It has every field of a {@link PluginDefinition}, with the defaults filled in.
 */
export interface Contract<
  Id extends string = string,
  O extends Options = Options,
  P extends Ports = Ports,
  Main = unknown,
  Worker = unknown,
> extends Required<
  Omit<PluginDefinition<Id, O, P, Main, Worker>, 'checkOptions' | 'defaultVersion' | 'runs' | 'personal'>
> {
  /** The options that each player sets for their own page. See {@link PluginDefinition.personal}. */
  readonly personal?: true | readonly string[];
  /** Where the worker half runs when the world is on a server. Left out, it runs on the server. */
  readonly runs?: Runs;
  /** The generator's version in a new map that names none. Left out, it is the highest of `generates`. */
  readonly defaultVersion?: number;
  /** Refuses options that are wrong together. See {@link PluginDefinition.checkOptions}. */
  checkOptions?(options: OptionValues<O>, optionsOf: OptionsLookup): void;
  /** Gives this plugin with some options changed, for a config's list of plugins. The others keep their defaults. */
  with(options: Partial<OptionValues<O>>): Configured;
  /**
   * The name of a file in the plugin's `assets` folder. It works wherever a path within `public` does, on both threads.
   * It is `plugins/ID/PATH` on every machine and in every build, so it is safe to store in a map.
   *
   * @example
   * ```ts
   * ctx.store(Model).add(entity, { source: contract.asset('bell.glb') });
   * ```
   */
  asset(path: string): string;
}

/** A plugin with some options changed, as `contract.with(options)` returns it. */
export interface Configured {
  /** The plugin that the options are for. */
  readonly contract: Contract;
  /** Only the options that were given. */
  readonly options: Values;
}

/** The type of a plugin's option values, as in `OptionsOf<typeof camera>`. */
export type OptionsOf<C extends Contract> = OptionValues<C['options']>;
/** Where a half runs: on the page's main thread, or in the worker with the simulation. */
export type Thread = 'main' | 'worker';
/** The type of the service that a plugin offers on one thread, as in `ServiceOf<typeof camera, 'main'>`. */
export type ServiceOf<C extends Contract, T extends Thread> = C[`${T}Service`] extends Service<infer S> ? S : never;

/**
 * Makes a plugin's contract, which is the default export of its `contract` file. The plugin's code goes beside that
 * file: {@link defineMain} in `main` for the page, and `defineWorker` in `worker` for the simulation.
 *
 * @example
 * ```ts
 * export default definePlugin({
 *   id: 'jump-pad',
 *   source: import.meta.url,
 *   options: { speed: option.number(18, { min: 0, max: 100 }) },
 *   ports: { launched: port.event<Vec3>() },
 * });
 * ```
 */
export function definePlugin<
  const Id extends string,
  O extends Options = None,
  P extends Ports = None,
  Main = undefined,
  Worker = undefined,
>(definition: PluginDefinition<Id, O, P, Main, Worker>): Contract<Id, O, P, Main, Worker> {
  const { id, requires = [], assets = '' } = definition;
  if (typeof id !== 'string' || !/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(id)) {
    throw new GableError(`${show(id)} cannot be a plugin's id. Use lower-case words and hyphens, like "jump-pad".`);
  }
  if (typeof definition.source !== 'string') {
    throw new GableError(`Plugin "${id}" has no source. Add "source: import.meta.url" to its contract.`);
  }
  if (requires.some((required) => typeof required?.id !== 'string')) {
    throw new GableError(
      `Plugin "${id}" requires something that is not a contract. List the default exports of other contracts; ` +
        'if two contracts import each other, make one of the two optional.',
    );
  }
  if (definition.checkOptions !== undefined && typeof definition.checkOptions !== 'function') {
    throw new GableError(
      `The checkOptions of plugin "${id}" must be a function, not ${show(definition.checkOptions)}.`,
    );
  }
  if (typeof assets !== 'string') {
    throw new GableError(`The assets of plugin "${id}" must be a folder's path, like "./assets", not ${show(assets)}.`);
  }
  const contract: Contract<Id, O, P, Main, Worker> = {
    engine: '*',
    optional: [],
    options: {} as O,
    ports: {} as P,
    components: [],
    mainService: {},
    workerService: {},
    generates: [],
    commonjs: [],
    listsFiles: false,
    savesMaps: false,
    builtin: false,
    ...definition,
    requires,
    assets,
    with: (options) => ({ contract, options }),
    asset(path) {
      if (assets) return assetName(id, path);
      throw new GableError(
        `Plugin "${id}" has no assets. Name their folder in its contract, by its path from that file: ` +
          "assets: './assets' for a folder beside it, or '../assets' for one beside a package's src.",
      );
    },
  };
  return contract;
}
