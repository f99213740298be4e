import type { BlockDefinition, Contract, OptionsOf, Vec3 } from '@gable/core';
import type { DistantCells } from './distant.ts';

/** What a generator is set up with, once for each world. It is all that the land may depend on. */
export interface GeneratorSetup<C extends Contract = Contract> {
  /** The world's seed, a whole number from 0 to 2³² - 1. */
  readonly seed: number;
  /** The plugin's options as the map has fixed them, whatever they are now. */
  readonly options: OptionsOf<C>;
  /** The version of the generator that the map was made with. It is one of the contract's `generates`. */
  readonly version: number;
  /** A block's index in this world. A definition is used only if the world has no block of that name. */
  block(block: string | BlockDefinition): number;
}

/** The terrain of one endless world, as a {@link ChunkGenerator} returns it. */
export interface Land {
  /** The Y of the lowest cell that `fill` may fill. */
  readonly bottom: number;
  /** The Y of the highest cell that `fill` may fill. */
  readonly top: number;
  /** Where the player's feet start, unless the map has a `spawn` marker. */
  readonly spawn: Vec3;
  /**
   * Writes one chunk into `cells`, which is all air and in `cellIndex` order. It must be pure: a chunk is made again
   * whenever it is needed, in any order, on any machine. `Math.sin` and its like differ between browsers.
   */
  fill(cells: Uint16Array, cx: number, cy: number, cz: number): void;
  /**
   * The height of the highest cell that `fill` may fill in one column of chunks. The chunks above it are air, and are
   * never made, which saves time in a tall world. It must be pure too. Without it, every column reaches `top`.
   */
  topAt?(cx: number, cz: number): number;
  /**
   * Describes, for a view from afar, the square of `size` cells whose corner is (x, z). `size` is a power of two, up to
   * 32. Call `layer` from the bottom up: each call fills the column with a block, or with 0 for air, up to just below
   * `top`. Only the picture depends on it, so it may be rough, and may change between releases. Without it, distant
   * land is made with `fill`, which takes far longer.
   */
  coarse?(x: number, z: number, size: number, layer: (top: number, block: number) => void): void;
}

/** A generator as the engine runs it. */
export interface CheckedLand extends Omit<Land, 'coarse'>, Pick<DistantCells, 'coarseRow'> {
  topAt(cx: number, cz: number): number;
  /** Once it has failed, why no edit is taken. */
  readonly broken: string | undefined;
}

/**
 * Makes the land of an endless world. Pass it as the third argument of {@link defineWorker}, and list its versions
 * under `generates` in the contract.
 *
 * @example
 * ```ts
 * const flat: ChunkGenerator = ({ block }) => {
 *   const grass = block('grass');
 *   return { bottom: -32, top: -1, spawn: [0.5, 0, 0.5], fill: (cells, cx, cy) => cells.fill(cy === -1 ? grass : 0) };
 * };
 * ```
 */
export type ChunkGenerator<C extends Contract = Contract> = (setup: GeneratorSetup<C>) => Land;
