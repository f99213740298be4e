import {
  type Box,
  CHUNK,
  type Edit,
  type EditResult,
  GableError,
  Hooks,
  type Patch,
  PatchBuilder,
  add,
  blockInPatch,
  scale,
} from '@gable/core';
import { MOST_CHUNKS, MOST_QUEUED } from '@gable/core/host';
import type { Grid } from './grid.ts';
import { mayReplace, patchOf, writeRuns } from './patches.ts';

/** An edit that is about to be made. */
export interface ProposedEdit {
  /** The plugin that asked for it; `physics` for one from the main thread. */
  readonly by: string;
  readonly patch: Patch;
  /** The block that a cell would change to, or nothing if it would stay as it is. */
  blockAt(x: number, y: number, z: number): number | undefined;
}

export interface AppliedEdit {
  readonly by: string;
  /** For each chunk that changed, a box round the cells that did. */
  readonly boxes: readonly Box[];
  /** What the changed cells held. Empty when a block was redefined, which in an endless world changes cells beyond `boxes` too. */
  readonly undo: Patch;
}

interface Checked extends Pick<Edit, 'only' | 'force'> {
  readonly by: string;
  readonly patch: Patch;
}

/** The one path that every edit takes. */
export class Edits {
  readonly vetoes = new Hooks<[ProposedEdit], string | null | undefined>('edit veto');
  readonly observers = new Hooks<[AppliedEdit]>('edit');
  /** The engine's own observer. */
  onChange: ((edit: AppliedEdit) => void) | undefined;
  readonly #grid: Grid;
  readonly #heartbeat: () => void;
  #deferred: [Checked, ((result: EditResult) => void) | undefined][] = [];

  constructor(grid: Grid, heartbeat: () => void) {
    this.#grid = grid;
    this.#heartbeat = heartbeat;
    grid.palette.onRedefine = () => {
      grid.reread();
      const boxes = Array.from(grid.chunks()).map(({ coords }) => scale(coords, CHUNK));
      this.#tell({
        by: 'physics',
        boxes: boxes.map((min) => ({ min, max: add(min, [1, 1, 1], CHUNK - 1) })),
        undo: new Map(),
      });
    };
  }

  get waiting(): number {
    return this.#deferred.length;
  }

  check(by: string, edit: Edit): Checked {
    const patch = patchOf(this.#grid, edit);
    return { by, patch, only: edit.only, force: edit.force };
  }

  defer(edit: Checked, done?: (result: EditResult) => void): void {
    if (this.#deferred.length >= MOST_QUEUED * 10) {
      throw new GableError(`${MOST_QUEUED * 10} edits are waiting, which is the limit. Put many cells in one patch.`);
    }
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

  vetoOf({ by, patch, only, force }: Checked): string | null {
    const grid = this.#grid;
    let added = 0;
    for (const [key, runs] of patch) if (grid.wouldAdd(key, runs)) added++;
    if (grid.size + added > MOST_CHUNKS)
      return `The world would have more than ${MOST_CHUNKS} chunks, which is the limit.`;
    const refusal = grid.refusal(patch.keys());
    if (refusal || force) return refusal ?? null;
    const blockAt = (x: number, y: number, z: number) => {
      const old = grid.get(x, y, z);
      const block = mayReplace(only, old) ? blockInPatch(patch, x, y, z) : undefined;
      return block === old ? undefined : block;
    };
    return this.vetoes.first({ by, patch, blockAt }) ?? null;
  }

  apply(edit: Checked): EditResult {
    const refused = this.vetoOf(edit);
    if (refused) return { changed: 0, refused, undo: new Map() };
    const builder = new PatchBuilder();
    const boxes: Box[] = [];
    let changed = 0;
    for (const [key, runs] of edit.patch) {
      const written = writeRuns(this.#grid, key, runs, edit.only, builder);
      if (written) boxes.push(written.box);
      changed += written?.count ?? 0;
      this.#heartbeat();
    }
    const undo = builder.build();
    if (changed > 0) this.#tell({ by: edit.by, boxes, undo });
    return { changed, refused: null, undo };
  }

  #tell(edit: AppliedEdit): void {
    this.onChange?.(edit);
    this.observers.call(edit);
  }
}
