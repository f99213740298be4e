import type { BlockDefinition, Contract, Game, Marker, OptionsOf, Vec3 } from '@gable/core';

/**
 * The map that a level script works on. It is open in a real game without a browser, and it starts empty.
 *
 * Everything happens in the order in which the script asks for it. A method that only changes the map needs no `await`.
 * If such a change fails, the script is stopped with the line that asked for it, and no file is written.
 */
export interface Level {
  /** Replaces the map with a file in any format that the game knows. Its path is from the current folder or `public`. */
  open(file: string): void;
  /** Adds a block to the map's palette, or redefines the block of that name. */
  defineBlock(block: BlockDefinition): void;
  /** Sets one cell. `block` is a name such as `stone` or `stairs@1`, or a colour such as `#ff8800`. `air` clears it. */
  set(cell: Vec3, block: string): void;
  /** Fills the box between two corner cells, which are both included. `block` is as for `set`. */
  fill(from: Vec3, to: Vec3, block: string): void;
  /** Sets where the player's feet start, in place of any earlier spawn point. The middle of a cell is at 0.5. */
  setSpawn(position: Vec3): void;
  /** Adds a marker of any kind, such as a prop, a zone or one of the game's own. */
  addMarker(marker: Marker): void;
  /** Removes the markers for which `picked` returns true. */
  removeMarkers(picked: (marker: Marker) => boolean): void;
  /** Stores values for a plugin's options in the map. They take the place of the config's while the map is open. */
  override<C extends Contract>(plugin: C, options: Partial<OptionsOf<C>>): void;
  /** Resolves to the name of the block in a cell, which is `air` for an empty one. */
  get(cell: Vec3): Promise<string>;
  /** Resolves to the map's markers, the spawn point among them. */
  markers(): Promise<readonly Marker[]>;
  /** Runs a console command, and resolves to its answer. */
  run<Answer = unknown>(line: string): Promise<Answer>;
  /** Resolves to the running game once all earlier changes are made. Use it to reach a plugin's ports or service. */
  game(): Promise<Game>;
}

/** The default export of a level script. The map is saved when it returns, or when its promise resolves. */
export type LevelScript = (level: Level) => unknown;

/**
 * Gives a level script its types. `gable level SCRIPT OUT` runs the script, and saves its map as `OUT`.
 *
 * @example
 * ```ts
 * import { defineLevel } from '@gable/cli';
 *
 * export default defineLevel((level) => {
 *   level.fill([-8, 0, -8], [8, 0, 8], 'grass');
 *   level.setSpawn([0.5, 1, 0.5]);
 *   level.addMarker({ kind: 'prop', name: 'tree.glb', position: [4, 1, 4], data: { yaw: 90 } });
 * });
 * ```
 */
export const defineLevel = (script: LevelScript): LevelScript => script;
