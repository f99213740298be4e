import type { Budgets, Configured, Contract, OptionsOf, physics } from '@gable/core';
import type render from '@gable/render/contract';

/** A plugin's contract, or `contract.with({ ...options })`. */
export type PluginEntry = Contract | Configured;

/** `simd` steps faster, and needs the package `@dimforge/rapier3d-simd-compat`. The two do not replay each other. */
export type RapierFlavour = 'default' | 'simd';

/** The settings that both a whole config and one of its builds can have. */
export interface Settings {
  /** The map that the page opens and plays at the start, by its path within `public`. */
  readonly map?: string;
  /** The options of the simulation, such as `gravity` and `layers`. {@link physics} lists them. */
  readonly physics?: Partial<OptionsOf<typeof physics>>;
  /** The options of the renderer, such as `quality` and `viewDistance`. {@link render} lists them. */
  readonly render?: Partial<OptionsOf<typeof render>>;
  /** How many milliseconds a tick, a frame and each plugin may take before the profiler reports it. */
  readonly budgets?: Partial<Budgets>;
  /** Milliseconds of silence after which the worker is taken to hang. 3000 by default. */
  readonly watchdog?: number;
  /** The build of the Rapier physics engine to use. It is `default` unless set. */
  readonly rapier?: RapierFlavour;
}

/** How a named build differs from the config as a whole. */
export interface BuildConfig extends Settings {
  /** Plugins to add. One that is there already keeps its place, and takes these options on top of its own. */
  readonly add?: readonly PluginEntry[];
  /** Plugins to leave out, by contract or by id. */
  readonly drop?: readonly (Contract | string)[];
}

/** What `gable.config.ts` exports: the game's plugins, its first map and its settings. */
export interface GableConfig extends Settings {
  /**
   * The game's plugins. Within a phase they run in this order, except that a plugin runs after those that it depends
   * on. One that is not listed adds nothing to the build.
   */
  readonly plugins: readonly PluginEntry[];
  /** Variants of the game by name, which `--build NAME` chooses. The first one is the default. */
  readonly builds?: Readonly<Record<string, BuildConfig>>;
}

/**
 * Gives a config its type, and returns it unchanged. Export the result by default from `gable.config.ts`.
 *
 * @example
 * ```ts
 * export default defineConfig({
 *   map: 'village.gable',
 *   plugins: [terrain, character.with({ speed: 8 }), camera, cursor, editor],
 *   builds: { full: {}, play: { drop: [editor] } },
 * });
 * ```
 */
export const defineConfig = (config: GableConfig): GableConfig => config;
