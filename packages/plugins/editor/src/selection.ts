import {
  type Box,
  type GableMap,
  GableError,
  PatchBuilder,
  type Vec3,
  add,
  check,
  finishGently,
  vec,
} from '@gable/core';
import { type Clip, type Turn, clipOf, pasteInto, patchOfChunks, turnClip, usedBlocks } from './clip.ts';
import type { Changes } from './history.ts';
import type { EditorContext, EditorState } from './state.ts';

export const boxAt = (min: Vec3, size: Vec3): Box => ({ min, max: add(add(min, size), [-1, -1, -1]) });

/** What can be done with the selection and the clipboard. Each waits its turn, and is one step of the history. */
export class Selection {
  readonly #ctx: EditorContext;
  readonly #state: EditorState;

  constructor(ctx: EditorContext, state: EditorState) {
    this.#ctx = ctx;
    this.#state = state;
  }

  copy = (): Promise<void> =>
    this.#withSelection(async (box) => {
      this.#state.clip.value = await this.#read(box);
    });

  delete = (): Promise<void> =>
    this.#withSelection(async (box) => {
      const changes = this.#state.begin();
      await changes.edit({ box, block: 'air' });
    });

  cut = (): Promise<void> => this.copy().then(this.delete);

  move = (by: Vec3): Promise<void> =>
    this.#withSelection(async (box) => {
      const changes = this.#state.begin();
      const clip = await this.#read(box);
      await this.put(changes, clip, add(box.min, by), box);
    });

  /** Turns what is about to be pasted while the Paste tool is chosen, and otherwise the selection, about its middle. */
  turn(turn: Turn): Promise<void> {
    const { clip, toolName } = this.#state;
    if (toolName.value === 'paste') {
      return this.#state.inTurn(async () => {
        if (clip.value) clip.value = await finishGently(turnClip(clip.value, turn));
      });
    }
    return this.#withSelection(async (box) => {
      const before = await this.#read(box);
      const after = await finishGently(turnClip(before, turn));
      const corner = vec((axis) => box.min[axis] + Math.trunc((before.size[axis] - after.size[axis]) / 2));
      await this.put(this.#state.begin(), after, corner, box);
    });
  }

  paste = (at: Vec3): Promise<void> => this.#state.inTurn(() => this.put(this.#state.begin(), this.clipboard(), at));

  async stamp({ chunks, palette }: GableMap): Promise<void> {
    this.#state.clip.value = await finishGently(clipOf(patchOfChunks(chunks), palette));
    this.#state.choose('paste');
  }

  clipboard(): Clip {
    if (this.#state.clip.value) return this.#state.clip.value;
    throw new GableError('The clipboard is empty. Select something and copy it first.');
  }

  /** Writes a clip, and clears where it came from in the same edit, so that a refusal leaves both as they were. */
  async put(changes: Pick<Changes, 'edit' | 'select'>, clip: Clip, at: Vec3, cleared?: Box): Promise<void> {
    const { voxels } = this.#ctx;
    const box = check.box('The place', boxAt(at, clip.size), check.cell);
    const known = new Set(voxels.palette.map(({ name }) => name));
    const indexOf = async (own: number) => {
      const block = clip.blocks[own]!;
      const index = known.has(block.name) ? await voxels.resolve(block.name) : await voxels.define(block);
      return [own, index] as const;
    };
    const indexes = new Map(await Promise.all(usedBlocks(clip).map(indexOf)));
    const builder = new PatchBuilder();
    if (cleared) builder.fill(cleared, 0);
    const patch = await finishGently(pasteInto(builder, clip, at, indexes));
    const { refused } = await changes.edit({ patch });
    if (refused) throw new GableError(refused);
    changes.select(box);
  }

  async #read(box: Box): Promise<Clip> {
    const patch = await this.#ctx.voxels.read(box);
    return finishGently(clipOf(patch, this.#ctx.voxels.palette, box));
  }

  #withSelection(work: (box: Box) => Promise<void>): Promise<void> {
    return this.#state.inTurn(() => {
      if (this.#state.selection.value) return work(this.#state.selection.value);
      throw new GableError('Nothing is selected. Drag with the Select tool first.');
    });
  }
}
