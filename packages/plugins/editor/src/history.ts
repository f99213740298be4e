import { type Box, Cancelled, type Edit, type EditResult, GableError, type Marker } from '@gable/core';
import { markerChange } from './marker-changes.ts';
import {
  type Edited,
  type Floating,
  type Reversal,
  type Reversible,
  type Step,
  bytesOf,
  bytesOfReversal,
  reverseStep,
  reversibly,
} from './reversals.ts';

/** Makes the changes of one step of the history. */
export interface Changes {
  edit(edit: Edit): Promise<EditResult>;
  /** Only the markers that differ are remembered. A list that changes nothing makes no step. */
  setMarkers(markers: readonly Marker[]): Promise<void>;
  /** Moves the selection along with what this step has changed. */
  select(box: Box): void;
  /** Selects what this step has moved or pasted, and leaves it floating until any other step is made. */
  float(floating: Floating): void;
  /** Adds a change that the caller has just made by other means. */
  remember(change: Reversible): void;
  /** Takes back all that was changed through this, and leaves nothing to redo. */
  revert(): Promise<void>;
}

/** The steps of a history, to be given back to it, or to another, once the same map is open again. */
export interface KeptHistory {
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
}

const sumOf = (steps: readonly Step[]) => steps.reduce((sum, step) => sum + bytesOf(step), 0);

/** The steps that can be undone and redone, within a limit of memory. */
export class History {
  readonly #edited: Edited;
  readonly #mostBytes: () => number;
  readonly #changed: () => void;
  #done: Step[] = [];
  #undone: Step[] = [];
  #bytes = 0;
  /** Grows with each map, so that a stroke which outlives its map changes nothing in the next. */
  #era = 0;

  constructor(edited: Edited, mostBytes: () => number, changed: () => void) {
    this.#edited = edited;
    this.#mostBytes = mostBytes;
    this.#changed = changed;
  }

  get state(): { undo: number; redo: number; bytes: number } {
    return { undo: this.#done.length, redo: this.#undone.length, bytes: this.#bytes };
  }

  keep(): KeptHistory {
    return { done: [...this.#done], undone: [...this.#undone] };
  }

  restore({ done, undone }: KeptHistory): void {
    this.#done = [...done];
    this.#undone = [...undone];
    this.#bytes = sumOf(done) + sumOf(undone);
    this.#era++;
    this.#changed();
  }

  clear(): void {
    this.restore({ done: [], undone: [] });
  }

  /** Whatever is changed through the result joins one step, which begins with the first change that does anything. */
  begin(): Changes {
    const { ctx, selection, floating } = this.#edited;
    const era = this.#era;
    let step: Step | undefined;
    /** What could be redone before this step began. */
    let redoable: Step[] = [];

    const assertSameMap = () => {
      if (era !== this.#era) throw new Cancelled('The map was replaced.');
    };
    const append = (to: Step, reversal: Reversal) => {
      to.push(reversal);
      this.#bytes += bytesOfReversal(reversal);
    };
    const record = (reversal: Reversal) => {
      if (era !== this.#era) return;
      if (!step || this.#done.at(-1) !== step) {
        redoable = this.#undone;
        this.#bytes -= sumOf(redoable);
        this.#undone = [];
        step = [];
        this.#done.push(step);
        // A new step puts down what floats, and undoing it takes that up again.
        if (floating.value) append(step, { floating: floating.value });
        floating.value = null;
      }
      append(step, reversal);
      this.#forgetOldest();
      this.#changed();
    };
    return {
      edit: async (edit) => {
        assertSameMap();
        const { result, reversal } = await reversibly(ctx, edit);
        if (result.changed > 0 || result.undoData) record(reversal);
        return result;
      },
      select: (box) => {
        assertSameMap();
        if (step) record({ selection: selection.value });
        selection.value = box;
      },
      float: (now) => {
        assertSameMap();
        record({ selection: selection.value });
        if (!step!.some((reversal) => 'floating' in reversal)) record({ floating: null });
        floating.value = now;
        selection.value = now.box;
      },
      setMarkers: async (markers) => {
        assertSameMap();
        const before = ctx.map.markers;
        await ctx.map.setMarkers(markers);
        const change = markerChange(before, structuredClone(markers));
        if (change.added.length > 0 || change.removed.length > 0) record({ markers: change });
      },
      remember: (other) => record({ other }),
      revert: async () => {
        if (!step || this.#done.at(-1) !== step) return;
        if (await this.undo()) this.#replaceUndone(redoable);
      },
    };
  }

  undo = (): Promise<boolean> => this.#reverse(this.#done, this.#undone);
  redo = (): Promise<boolean> => this.#reverse(this.#undone, this.#done);

  #replaceUndone(steps: Step[]): void {
    this.#bytes += sumOf(steps) - sumOf(this.#undone);
    this.#undone = steps;
    this.#changed();
  }

  /** Drops old steps until the rest fit. The newest is always kept. */
  #forgetOldest(): void {
    while (this.#bytes > this.#mostBytes() && this.#done.length > 1) {
      const oldest = this.#done.shift()!;
      this.#bytes -= bytesOf(oldest);
    }
  }

  async #reverse(from: Step[], to: Step[]): Promise<boolean> {
    const era = this.#era;
    const step = from.at(-1);
    if (!step) return false;
    // A replay takes no edits, so only the part of the step that is on this thread would be reversed.
    if (this.#edited.ctx.recordings.playback) {
      throw new GableError('A replay is being watched. Return to the game first.');
    }
    const opposite = await reverseStep(this.#edited, step);
    if (era !== this.#era) return false;
    from.pop();
    to.push(opposite);
    this.#bytes += bytesOf(opposite) - bytesOf(step);
    this.#changed();
    return true;
  }
}
