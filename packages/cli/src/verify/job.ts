/** What the command and the thread that examines a plugin tell each other. */

import type { Ground } from './ground.ts';
import type { Folders } from './places.ts';
import type { CheckName, CheckResult, Coverage } from './report.ts';

/** How to play. */
export interface Playing {
  readonly plugin: string;
  readonly ground: Ground;
  readonly seed: number;
  /** Names of actions and commands to leave alone. */
  readonly avoided: readonly string[];
}

export interface Job extends Playing {
  /** The folder that `bundleForNode` made. */
  readonly bundle: string;
  /** The project's folder. */
  readonly root: string;
  readonly folders: Folders;
  /** The assets' folder of each plugin that has one, by its id. */
  readonly assets: Readonly<Record<string, string>>;
  /** The engine's warnings of actions that share a control, from a start of the whole game. */
  readonly clashes: readonly string[];
  readonly ticks: number;
  /** In order. With none, the thread only tells which plugin makes the player, and which controls clash. */
  readonly checks: readonly CheckName[];
  /** The plugins that are on in order to use its service. Their commands are played too. */
  readonly users: readonly string[];
  readonly hasWorker: boolean;
  /** Whether it has a chunk generator, which goes on while the plugin is off. */
  readonly generates: boolean;
  /** The ports on which its worker half can be sent something. */
  readonly inboundPorts: readonly string[];
}

/** A line of the plugin's worker half that asks for chance or the time, and that no play has reached. */
export interface Unreached {
  readonly source: string;
  readonly place: string;
  readonly isChance: boolean;
}

export type News =
  /** The simulation's worker has been heard from. */
  | { readonly kind: 'alive' }
  /** A tick or a check has ended. */
  | { readonly kind: 'progress' }
  | { readonly kind: 'result'; readonly result: CheckResult }
  | { readonly kind: 'coverage'; readonly coverage: Coverage }
  | { readonly kind: 'unreached'; readonly uses: readonly Unreached[] }
  /** The plugin's worker half offers a service. */
  | { readonly kind: 'service' }
  | { readonly kind: 'player'; readonly plugin: string }
  | { readonly kind: 'clashes'; readonly warnings: readonly string[] }
  /** Some block has a texture. */
  | { readonly kind: 'textures' }
  | { readonly kind: 'done' };
