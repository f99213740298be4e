import type { Entity } from '../ecs/component.ts';
import type { Box, Vec3 } from '../math.ts';
import type { Patch } from './patch.ts';

/**
 * A block's name or its index in the palette. `air` or 0 clears a cell, `#rrggbb` is a plain cube of that colour, and
 * `stairs@1` is a block in one of its 24 rotations.
 */
export type BlockRef = string | number;

/** One plugin's data on one cell: the entity that `ctx.cells` ties to it, with its saved components. */
export interface CellData {
  /** The id of the plugin whose data it is. */
  readonly plugin: string;
  /** The cell that the data is on. */
  readonly cell: Vec3;
  /** The entity that holds the data. In an edit, `null` ends the plugin's data on the cell. */
  readonly entity: {
    /**
     * In an edit, the entity with this id moves here as it now is, or comes back if it has ended. With no id, a copy is
     * made.
     */
    readonly id?: Entity;
    /** Set if the entity was made with `keep: 'session'`. */
    readonly session?: true;
    /** The values of its saved components, by their names. */
    readonly components: Readonly<Record<string, object>>;
  } | null;
}

/**
 * A change to the voxels, for `ctx.voxels.edit`. It names one `cell`, a `box` or a `patch`.
 *
 * @example
 * ```ts
 * const dig: Edit = { cell: [3, 0, 3], block: 'air' };
 * const flood: Edit = { box: { min: [0, 1, 0], max: [9, 2, 9] }, block: 'water', only: 'empty' };
 * ```
 */
export type Edit = (
  | {
      /** The one cell to change. */
      readonly cell: Vec3;
      /** What to put in it. */
      readonly block: BlockRef;
    }
  | {
      /** The cells to change, with both corners included. It may hold up to 2²⁷ cells. */
      readonly box: Box;
      /** What to fill it with. */
      readonly block: BlockRef;
    }
  | {
      /** Any cells, each with its own block: from a {@link PatchBuilder}, from `read`, or an earlier edit's `undo`. */
      readonly patch: Patch;
    }
) & {
  /** Changes only the cells that are empty, or only those that are filled. By default it changes all. */
  readonly only?: 'empty' | 'filled';
  /** Skips the plugins' vetoes. False by default. */
  readonly force?: boolean;
  /**
   * Plugins' data to write along with the cells, unless the edit is refused. Of two entries for one plugin and cell,
   * the later wins.
   */
  readonly data?: readonly CellData[];
};

/** What an edit did. */
export interface EditResult {
  /** The number of cells that now hold another block. */
  readonly changed: number;
  /**
   * Why the edit was not made: a plugin's veto, a generator that has failed, or a limit. It is `null` if it was made.
   */
  readonly refused: string | null;
  /** Set if it was refused because the world would pass one of its limits. */
  readonly pastLimit?: true;
  /** The blocks that the changed cells held before. The edit `{ patch: undo }` takes the change back. */
  readonly undo: Patch;
  /** Set if the edit reached any data on cells. Given as the `data` of the edit that applies `undo`, it takes that back too. */
  readonly undoData?: readonly CellData[];
}
