import type { Budgets, Configured, Contract, OptionsOf, physics } from '@gable/core';
import type render from '@gable/render/contract';

/** A plugin's contract, or `contract.with({ ...options })`. */
export type PluginEntry = Contract | Configured;

/** `simd` steps faster, and needs the package `@dimforge/rapier3d-simd-compat`. The two do not replay each other. */
export type RapierFlavour = 'default' | 'simd';

export interface Settings {
  /** The map that the page opens and plays at the start, by its path within `public`. */
  readonly map?: string;
  readonly physics?: Partial<OptionsOf<typeof physics>>;
  readonly render?: Partial<OptionsOf<typeof render>>;
  /** In milliseconds. */
  readonly budgets?: Partial<Budgets>;
  /** Milliseconds of silence after which the worker is taken to hang. 3000 by default. */
  readonly watchdog?: number;
  readonly rapier?: RapierFlavour;
}

/** How a named build differs from the config as a whole. */
export interface BuildConfig extends Settings {
  /** Plugins to add. One that is there already keeps its place, and takes these options on top of its own. */
  readonly add?: readonly PluginEntry[];
  /** Plugins to leave out, by contract or by id. */
  readonly drop?: readonly (Contract | string)[];
}

export interface GableConfig extends Settings {
  /** Within a phase they run in this order, except that a plugin runs after those that it depends on. */
  readonly plugins: readonly PluginEntry[];
  /** The first one is the default. */
  readonly builds?: Readonly<Record<string, BuildConfig>>;
}

export const defineConfig = (config: GableConfig): GableConfig => config;
