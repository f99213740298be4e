import {
  type BlockDefinition,
  type BlockRef,
  type Box,
  type CellData,
  type Dispose,
  type Edit,
  type EditResult,
  GableError,
  type Patch,
  check,
  messageOf,
  physics,
} from '@gable/core';
import type { Entities, Scope } from '@gable/core/host';
import type { AppliedEdit, Edits, ProposedEdit, Redefinition } from '../grid/edits.ts';
import { type Grid, boxOfChunk } from '../grid/grid.ts';
import { checkCells, readBox } from '../grid/patches.ts';
import type { Warnings } from './warnings.ts';

/** `ctx.voxels` in the worker: changes the voxels and the palette. To read single cells, use `ctx.grid`. */
export interface Voxels {
  /**
   * Checks an edit now, and makes it a little later: before this tick's physics step if that is still to come, and
   * otherwise when the tick or the port's handler ends. `done` is then given the result. A block that is new to the
   * world joins the palette at once, as with `resolve`.
   *
   * @example
   * ```ts
   * ctx.voxels.edit({ box: { min: [0, 0, 0], max: [9, 0, 9] }, block: 'stone', only: 'empty' }, ({ changed }) => {
   *   ctx.counter('paved', changed);
   * });
   * ```
   */
  edit(edit: Edit, done?: (result: EditResult) => unknown): void;
  /** Why an edit would be refused, or `null`. Asking changes nothing, not even the palette. */
  vetoOf(edit: Edit): string | null;
  /** Gives the filled cells of a box, with both corners included. */
  read(box: Box): Patch;
  /** Every plugin's data on the cells of a box, oldest first. */
  readData(box: Box): CellData[];
  /**
   * Adds a block to the palette, or replaces the one of that name, and returns its index.
   *
   * @example
   * ```ts
   * ctx.voxels.define({ name: 'rubber', colour: '#c8453b', bounce: 0.8 });
   * ```
   */
  define(block: BlockDefinition): number;
  /**
   * A block's index. A colour, a rotation or a default block joins the palette when it is first named. That changes the
   * world, so a job or a `publish` system may name only the blocks that are there already.
   */
  resolve(block: BlockRef): number;
  /**
   * Adds a judge that is asked about every edit that is not forced. To refuse the whole edit, it returns the reason.
   *
   * @example
   * ```ts
   * ctx.voxels.veto((edit) => (edit.blockAt(0, 0, 0) === undefined ? null : 'The altar cannot be changed.'));
   * ```
   */
  veto(judge: (edit: ProposedEdit) => string | null | undefined): Dispose;
  /**
   * Called after each edit that changed a cell. A plugin that has no `onRedefine` listener also hears of a redefined
   * block here, as an edit of every chunk with an empty `undo`.
   *
   * @example
   * ```ts
   * const tally = ctx.saved({ version: 1, initial: { edits: 0 } });
   * ctx.voxels.onEdit(() => tally.set({ edits: tally.value.edits + 1 }));
   * ```
   */
  onEdit(listener: (edit: AppliedEdit) => unknown): Dispose;
  /** Called after `define` has changed a block that was in the palette. */
  onRedefine(listener: (redefinition: Redefinition) => unknown): Dispose;
}

export interface VoxelParts {
  readonly grid: Grid;
  readonly edits: Edits;
  readonly cellData: { read(box: Box): CellData[] };
  readonly entities: Pick<Entities, 'assertWritable'>;
  readonly warnings: Pick<Warnings, 'warn'>;
  readonly heartbeat: () => void;
}

/** One plugin's `ctx.voxels`. */
export function voxelsFor({ grid, edits, cellData, entities, warnings, heartbeat }: VoxelParts, scope: Scope): Voxels {
  const { palette } = grid;
  const onDone = scope.guard('edit done', (done: () => unknown) => done());
  // The engine's own half works for the main thread, whose messages are sure to end.
  const beatForCall = () => (scope.id === physics.id ? heartbeat : grid.signs.forCall());
  const redefinitionListeners = new Set<Dispose>();

  function resolve(block: BlockRef): number {
    if (edits.asking) return resolveForQuestion(block);
    const { size } = palette;
    return palette.tentatively(() => {
      const index = palette.resolve(block);
      if (palette.size > size) assertMayAdd(block);
      palette.keep(index);
      return index;
    });
  }

  /** What a veto names while it answers a question is taken back with the block that was asked about. */
  function resolveForQuestion(block: BlockRef): number {
    const { size } = palette;
    const index = palette.resolve(block);
    if (palette.size === size) return index;
    const text = `A veto of plugin "${scope.id}" is the first to name the block "${block}", so its index will not last.`;
    warnings.warn(`${text} Resolve the block in setup.`, `veto of ${scope.id}`);
    return index;
  }

  function assertMayAdd(block: BlockRef): void {
    try {
      entities.assertWritable();
    } catch (error) {
      throw new GableError(`Block "${block}" would have to be added to the palette. ${messageOf(error)}`);
    }
  }

  function define(block: BlockDefinition): number {
    entities.assertWritable();
    if (edits.asking) throw new GableError('A veto cannot define a block while it answers vetoOf.');
    const index = palette.define(block);
    palette.keep(index);
    return index;
  }

  function onEdit(listener: (edit: AppliedEdit) => unknown): Dispose {
    const stopEdits = edits.observers.add(scope, listener);
    const stopRedefinitions = edits.redefinitionObservers.add(scope, () => {
      if (redefinitionListeners.size > 0) return undefined;
      return listener({ by: 'physics', boxes: Array.from(grid.keys(), boxOfChunk), undo: new Map() });
    });
    return () => {
      stopEdits();
      stopRedefinitions();
    };
  }

  function onRedefine(listener: (redefinition: Redefinition) => unknown): Dispose {
    const stop = edits.redefinitionObservers.add(scope, listener);
    redefinitionListeners.add(stop);
    return () => {
      redefinitionListeners.delete(stop);
      stop();
    };
  }

  return {
    edit(edit, done) {
      entities.assertWritable();
      const checked = edits.check(scope.id, edit);
      if (!('patch' in edit)) resolve(edit.block);
      edits.defer(checked, done && ((result) => onDone(() => done(result))));
    },
    vetoOf: (edit) => edits.vetoOf(edits.check(scope.id, edit), beatForCall()),
    read: (box) => readBox(grid, checkCells('box', box), beatForCall()),
    readData: (box) => structuredClone(cellData.read(check.box('box', box, check.cell))),
    define,
    resolve,
    veto: (judge) => edits.vetoes.add(scope, judge),
    onEdit,
    onRedefine,
  };
}
