import type { Entity } from '../ecs/component.ts';
import type { Box, Vec3 } from '../math.ts';
import type { Patch } from './patch.ts';

/** A block's name or its index in the palette. */
export type BlockRef = string | number;

/** One plugin's data on one cell: the entity that `ctx.cells` ties to it, with its saved components. */
export interface CellData {
  readonly plugin: string;
  readonly cell: Vec3;
  /**
   * In an edit, `null` ends the plugin's data on the cell. With the `id` of an entity that is on another cell, that entity
   * moves here as it now is. With the `id` of one that has ended, it comes back. With no `id`, a copy is made.
   */
  readonly entity: {
    readonly id?: Entity;
    readonly session?: true;
    readonly components: Readonly<Record<string, object>>;
  } | null;
}

export type Edit = (
  | { readonly cell: Vec3; readonly block: BlockRef }
  | { readonly box: Box; readonly block: BlockRef }
  | { readonly patch: Patch }
) & {
  /** Leaves alone the cells that are not empty, or not filled. */
  readonly only?: 'empty' | 'filled';
  /** Skips the plugins' vetoes. */
  readonly force?: boolean;
  /** Written along with the cells, unless the edit is refused. Of two entries for one plugin and cell, the later wins. */
  readonly data?: readonly CellData[];
};

export interface EditResult {
  /** The number of cells that now hold another block. */
  readonly changed: number;
  /** Why the edit was not made: a plugin's veto, a generator that has failed, or a limit. */
  readonly refused: string | null;
  /** Set if it was refused because the world would pass one of its limits. */
  readonly pastLimit?: true;
  /** Applied as an edit, this takes the change back. */
  readonly undo: Patch;
  /** Set if the edit reached any data on cells. Given as the `data` of the edit that applies `undo`, it takes that back too. */
  readonly undoData?: readonly CellData[];
}
