import type { BlockDefinition, Contract, OptionsOf, Vec3 } from '@gable/core';

/** What a generator is set up with, once for each world. It is all that the land may depend on. */
export interface GeneratorSetup<C extends Contract = Contract> {
  readonly seed: number;
  /** As the map has fixed them, whatever the plugin's options are now. */
  readonly options: OptionsOf<C>;
  /** One of the contract's `generates`. */
  readonly version: number;
  /** A block's index in this world. A definition is used only if the world has no block of that name. */
  block(block: string | BlockDefinition): number;
}

export interface Land {
  /** The heights of the lowest and the highest cell that `fill` may fill. */
  readonly bottom: number;
  readonly top: number;
  /** Where the player's feet start, unless the map has a `spawn` marker. */
  readonly spawn: Vec3;
  /**
   * Writes one chunk into `cells`, which is all air and in `cellIndex` order. It must be pure: a chunk is made again
   * whenever it is needed, in any order, on any machine. `Math.sin` and its like differ between browsers.
   */
  fill(cells: Uint16Array, cx: number, cy: number, cz: number): void;
}

/** A generator as the engine runs it. */
export interface CheckedLand extends Land {
  /** Once it has failed, why no edit is taken. */
  readonly broken: string | undefined;
}

export type ChunkGenerator<C extends Contract = Contract> = (setup: GeneratorSetup<C>) => Land;
