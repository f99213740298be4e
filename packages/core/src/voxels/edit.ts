import type { Box, Vec3 } from '../math.ts';
import type { Patch } from './patch.ts';

/** A block's name or its index in the palette. */
export type BlockRef = string | number;

export type Edit = (
  | { readonly cell: Vec3; readonly block: BlockRef }
  | { readonly box: Box; readonly block: BlockRef }
  | { readonly patch: Patch }
) & {
  /** Leaves alone the cells that are not empty, or not filled. */
  readonly only?: 'empty' | 'filled';
  /** Skips the plugins' vetoes. */
  readonly force?: boolean;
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
}
