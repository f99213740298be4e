import {
  type Box,
  type Edit,
  type EditResult,
  type MainContext,
  type Marker,
  type Patch,
  patchBytes,
} from '@gable/core';

/** What takes one change back. Applying it gives what does the change again. */
type Reversal =
  | { readonly patch: Patch }
  | { readonly markers: readonly Marker[] }
  | { readonly selection: Box | null };
type Step = Reversal[];

const BYTES_A_MARKER = 128;

function bytesOfReversal(reversal: Reversal): number {
  if ('patch' in reversal) return patchBytes(reversal.patch);
  if ('markers' in reversal) return (reversal.markers.length + 1) * BYTES_A_MARKER;
  return BYTES_A_MARKER;
}

const bytesOf = (step: Step) => step.reduce((sum, reversal) => sum + bytesOfReversal(reversal), 0);

export interface Changes {
  edit(edit: Edit): Promise<EditResult>;
  setMarkers(markers: readonly Marker[]): Promise<void>;
  /** Moves the selection along with what this step has changed. */
  select(box: Box): void;
}

/** The steps that can be undone and redone, within a limit of memory. */
export class History {
  readonly #world: Pick<MainContext, 'voxels' | 'map'>;
  readonly #selection: { value: Box | null };
  readonly #mostBytes: () => number;
  readonly #changed: () => void;
  #done: Step[] = [];
  #undone: Step[] = [];
  #bytes = 0;
  /** Grows with each world, so that a stroke which outlives its world is not recorded in the next. */
  #era = 0;

  constructor(
    world: Pick<MainContext, 'voxels' | 'map'>,
    selection: { value: Box | null },
    mostBytes: () => number,
    changed: () => void,
  ) {
    this.#world = world;
    this.#selection = selection;
    this.#mostBytes = mostBytes;
    this.#changed = changed;
  }

  get state(): { undo: number; redo: number; bytes: number } {
    return { undo: this.#done.length, redo: this.#undone.length, bytes: this.#bytes };
  }

  clear(): void {
    this.#done = [];
    this.#undone = [];
    this.#bytes = 0;
    this.#era++;
    this.#changed();
  }

  /** Whatever is changed through the result joins one step, which begins with the first change that does anything. */
  begin(): Changes {
    const era = this.#era;
    let step: Step | undefined;
    const record = (reversal: Reversal) => {
      if (era !== this.#era) return;
      for (const dropped of this.#undone) this.#bytes -= bytesOf(dropped);
      this.#undone.length = 0;
      if (!step || this.#done.at(-1) !== step) {
        step = [];
        this.#done.push(step);
      }
      step.push(reversal);
      this.#bytes += bytesOfReversal(reversal);
      this.#forgetOldest();
      this.#changed();
    };
    return {
      edit: async (edit) => {
        const result = await this.#world.voxels.edit(edit);
        if (result.changed > 0) record({ patch: result.undo });
        return result;
      },
      select: (box) => {
        if (step) record({ selection: this.#selection.value });
        this.#selection.value = box;
      },
      setMarkers: async (markers) => {
        const reversal = await this.#apply({ markers });
        record(reversal);
      },
    };
  }

  undo = (): Promise<boolean> => this.#reverse(this.#done, this.#undone);
  redo = (): Promise<boolean> => this.#reverse(this.#undone, this.#done);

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
    const opposite = await Promise.all(step.toReversed().map((reversal) => this.#apply(reversal)));
    if (era !== this.#era) return false;
    from.pop();
    to.push(opposite);
    this.#bytes += bytesOf(opposite) - bytesOf(step);
    this.#changed();
    return true;
  }

  async #apply(reversal: Reversal): Promise<Reversal> {
    const { voxels, map } = this.#world;
    if ('patch' in reversal) {
      const { undo } = await voxels.edit({ patch: reversal.patch, force: true });
      return { patch: undo };
    }
    if ('selection' in reversal) {
      const selection = this.#selection.value;
      this.#selection.value = reversal.selection;
      return { selection };
    }
    const { markers } = map;
    await map.setMarkers(reversal.markers);
    return { markers };
  }
}
