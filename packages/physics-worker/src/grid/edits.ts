import {
  type Box,
  type CellData,
  type Edit,
  type EditResult,
  GableError,
  Hooks,
  type Patch,
  blockInPatch,
} from '@gable/core';
import { MOST_QUEUED } from '@gable/core/host';
import type { Grid } from './grid.ts';
import { type Target, patchOf, targetOf } from './patches.ts';
import type { Beat } from './signs-of-life.ts';
import { limitPassed, mayReplace, writeRuns } from './write.ts';

/**
 * An edit that is about to be made, or that somebody asks about. A block that is new to the world is in the palette
 * while the vetoes run. It stays only if the edit is made, so do not keep its index.
 */
export interface ProposedEdit {
  /** The plugin that asked for it; `physics` for one from the main thread. */
  readonly by: string;
  /** The cells that the edit names, each with the block that it would get. */
  readonly patch: Patch;
  /** The block that a cell would change to, or nothing if it would stay as it is. */
  blockAt(x: number, y: number, z: number): number | undefined;
}

/** An edit that has been made, as `ctx.voxels.onEdit` hears of it. The grid already holds the new blocks. */
export interface AppliedEdit {
  /** The plugin that asked for it; `physics` for one from the main thread. */
  readonly by: string;
  /** For each chunk that changed, a box round the cells that did. */
  readonly boxes: readonly Box[];
  /** What the changed cells held. Empty when a block was redefined, which in an endless world changes cells beyond `boxes` too. */
  readonly undo: Patch;
}

/** A block has new properties. No cell has changed its index, but any cell may look or behave differently. */
export interface Redefinition {
  /** The index of the block, and those of its rotations. */
  readonly blocks: readonly number[];
}

interface Checked extends Pick<Edit, 'only' | 'force'> {
  readonly by: string;
  readonly target: Target;
  readonly data: readonly CellData[];
}

/** What keeps the data on cells. */
export interface DataKeeper {
  check(data: unknown): CellData[];
  /** Called once the cells are written. Returns what takes its changes back. */
  write(edit: AppliedEdit, data: readonly CellData[]): CellData[];
}

const MOST_WAITING = MOST_QUEUED * 10;

interface Refusal extends Pick<EditResult, 'pastLimit'> {
  readonly refused: string;
}

/** The one path that every edit takes. */
export class Edits {
  readonly vetoes = new Hooks<[ProposedEdit], string | null | undefined>('edit veto');
  readonly observers = new Hooks<[AppliedEdit]>('edit');
  readonly redefinitionObservers = new Hooks<[Redefinition]>('edit');
  /** The engine's own observers, which hear before any plugin does. */
  onChange: ((edit: AppliedEdit) => void) | undefined;
  onRedefine: ((redefinition: Redefinition) => void) | undefined;
  cellData: DataKeeper | undefined;
  readonly #grid: Grid;
  readonly #heartbeat: Beat;
  #deferred: [Checked, ((result: EditResult) => void) | undefined][] = [];
  #openQuestions = 0;

  constructor(grid: Grid, heartbeat: Beat) {
    this.#grid = grid;
    this.#heartbeat = heartbeat;
    grid.palette.onRedefine = () => {
      const blocks = grid.palette.lastRedefined;
      grid.reread();
      this.onRedefine?.({ blocks });
      this.redefinitionObservers.call({ blocks });
    };
  }

  get waiting(): number {
    return this.#deferred.length;
  }

  /** Whether the vetoes are running for `vetoOf`, which must leave the world as it is. */
  get asking(): boolean {
    return this.#openQuestions > 0;
  }

  check(by: string, edit: Edit): Checked {
    const target = targetOf(this.#grid, edit);
    const data = edit.data === undefined ? [] : (this.cellData?.check(edit.data) ?? []);
    return { by, target, data, only: edit.only, force: edit.force };
  }

  defer(edit: Checked, done?: (result: EditResult) => void): void {
    if (this.#deferred.length >= MOST_WAITING) {
      throw new GableError(`${MOST_WAITING} edits are waiting, which is the limit. Put many cells in one patch.`);
    }
    // A veto may ask for an edit with the index of the new block that it was shown.
    this.#grid.palette.keep();
    this.#deferred.push([edit, done]);
  }

  /** Edits that these lead to wait for the next flush. */
  flush(): void {
    const deferred = this.#deferred;
    this.#deferred = [];
    for (const [edit, done] of deferred) {
      const result = this.apply(edit);
      done?.(result);
    }
  }

  vetoOf(edit: Checked, beat: Beat): string | null {
    this.#openQuestions++;
    try {
      return this.#grid.palette.tentatively(
        () => this.#judge(edit, patchOf(this.#grid, edit.target), beat)?.refused ?? null,
      );
    } finally {
      this.#openQuestions--;
    }
  }

  apply(edit: Checked): EditResult {
    const verdict = this.#grid.palette.tentatively(() => this.#admit(edit));
    if ('refused' in verdict) return { changed: 0, ...verdict, undo: new Map() };
    const undo = new Map<number, Uint16Array>();
    const boxes: Box[] = [];
    let changed = 0;
    for (const [key, runs] of verdict.patch) {
      const written = writeRuns(this.#grid, key, runs, edit.only, this.#heartbeat);
      if (!written) continue;
      boxes.push(written.box);
      undo.set(key, written.undo);
      changed += written.count;
    }
    const applied = { by: edit.by, boxes, undo };
    if (changed > 0) this.onChange?.(applied);
    const undoData = this.cellData?.write(applied, edit.data) ?? [];
    if (changed > 0) this.observers.call(applied);
    return { changed, refused: null, undo, ...(undoData.length > 0 && { undoData }) };
  }

  /** Returns the patch to write, with its blocks in the palette for good, or else the reason for refusing it. */
  #admit(edit: Checked): { patch: Patch } | Refusal {
    let patch: Patch;
    try {
      patch = patchOf(this.#grid, edit.target);
    } catch (error) {
      // The palette can have filled up since the edit was checked.
      if (error instanceof GableError) return { refused: error.message, pastLimit: true };
      throw error;
    }
    const refusal = this.#judge(edit, patch, this.#heartbeat);
    if (refusal) return refusal;
    this.#grid.palette.keep();
    return { patch };
  }

  #judge({ by, only, force }: Checked, patch: Patch, beat: Beat): Refusal | undefined {
    const grid = this.#grid;
    const limit = limitPassed(grid, patch, only, beat);
    if (limit) return { refused: limit, pastLimit: true };
    const broken = grid.refusal(patch.keys(), beat);
    if (broken) return { refused: broken };
    if (force) return undefined;

    const blockAt = (x: number, y: number, z: number) => {
      const old = grid.get(x, y, z);
      const block = mayReplace(only, old) ? blockInPatch(patch, x, y, z) : undefined;
      return block === old ? undefined : block;
    };
    const veto = this.vetoes.first({ by, patch, blockAt });
    return veto ? { refused: veto } : undefined;
  }
}
