import type { Component } from '../ecs/component.ts';
import { GableError, show } from '../errors.ts';
import { assetName } from './asset-name.ts';
import type { OptionValues, Options, Values } from './options.ts';
import type { Ports } from './ports.ts';

/** The type of what one half offers to other plugins on its thread. */
export interface Service<T> {
  readonly type?: T;
}

export const service = <T>(): Service<T> => ({});

type None = Record<never, never>;

/** Gives `checkOptions` the values that another plugin's options would have. */
export interface OptionsLookup {
  /** For `physics` or a required plugin. */
  <C extends Contract>(other: C): OptionsOf<C>;
  /** For an optional plugin. It gives `undefined` if the plugin is not in this build. */
  <C extends Contract>(id: C['id']): OptionsOf<C> | undefined;
}

export interface PluginDefinition<Id extends string, O extends Options, P extends Ports, Main, Worker> {
  /** Lower-case words joined by hyphens. It names the plugin in configs, maps, errors and profiles. */
  readonly id: Id;
  /** Always `import.meta.url`. The halves are the files `main` and `worker` beside this one; either may be absent. */
  readonly source: string;
  /** The engine versions that the plugin works with, as a semver range. Checked at build time. */
  readonly engine?: string;
  readonly requires?: readonly Contract[];
  /** Ids of plugins that this one works with when they are on. Take their types with `import type`. */
  readonly optional?: readonly string[];
  readonly options?: O;
  /**
   * Checks options that depend on each other, or on another plugin's, and throws a GableError to refuse them.
   * It is called with the values that would result: for the config, when a map opens, and before any plugin's options
   * change. Each value has already passed its own option's check. It must not change anything.
   */
  checkOptions?(options: OptionValues<O>, optionsOf: OptionsLookup): void;
  readonly ports?: P;
  /** The replicated and saved components that this plugin defines. */
  readonly components?: readonly Component[];
  readonly mainService?: Service<Main>;
  readonly workerService?: Service<Worker>;
  /** The versions of the chunk generator that its worker half has. A map names the one that made it. */
  readonly generates?: readonly number[];
  /** npm dependencies that ship only as CommonJS, which the dev server must convert ahead of time. */
  readonly commonjs?: readonly string[];
  /**
   * A folder of models, sounds and images that the plugin ships, as a path from this file, such as `'./assets'`. A build
   * that has the plugin gets a copy of the folder. `asset` gives the name of a file in it. There is none by default.
   */
  readonly assets?: string;
  /** It calls `ctx.files.list`, so a build that has it holds a list of the files in `public`. */
  readonly listsFiles?: boolean;
  /** It calls `ctx.files.saveInProject`, so the dev server lets its own page write maps into `public`. */
  readonly savesMaps?: boolean;
  /** A part of the engine: always on, and not listed as a plugin. */
  readonly builtin?: boolean;
}

export interface Contract<
  Id extends string = string,
  O extends Options = Options,
  P extends Ports = Ports,
  Main = unknown,
  Worker = unknown,
> extends Required<Omit<PluginDefinition<Id, O, P, Main, Worker>, 'checkOptions'>> {
  checkOptions?(options: OptionValues<O>, optionsOf: OptionsLookup): void;
  /** This plugin with some options changed, for a config's list. */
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

export interface Configured {
  readonly contract: Contract;
  readonly options: Values;
}

export type OptionsOf<C extends Contract> = OptionValues<C['options']>;
export type Thread = 'main' | 'worker';
export type ServiceOf<C extends Contract, T extends Thread> = C[`${T}Service`] extends Service<infer S> ? S : never;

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
      throw new GableError(`Plugin "${id}" has no assets. Name their folder in its contract: assets: './assets'`);
    },
  };
  return contract;
}
