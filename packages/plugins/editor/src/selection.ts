import { type Box, type GableMap, GableError, type Patch, type Vec3, add, finishGently, vec } from '@gable/core';
import { type KindOf, fitToMap } from './carried-markers.ts';
import { type Clip, clipOf, copyOf, mapOf, patchOfChunks, turnClip } from './clip.ts';
import { lift, place, remove } from './floating.ts';
import type { Changes } from './history.ts';
import { hollowOut } from './hollow.ts';
import { blocksIn, swapBlocks } from './patches.ts';
import type { EditorContext, EditorState } from './state.ts';
import { type Turn, baseName } from './turns.ts';

/** What can be done with the selection and the clipboard. Each waits its turn, and is one step of the history. */
export class Selection {
  readonly #ctx: EditorContext;
  readonly #state: EditorState;
  readonly #kindOf: KindOf;

  constructor(ctx: EditorContext, state: EditorState, kindOf: KindOf) {
    this.#ctx = ctx;
    this.#state = state;
    this.#kindOf = kindOf;
  }

  copy = (): Promise<void> => this.#withSelection((box) => this.#copy(box));
  delete = (): Promise<void> => this.#withSelection((box) => this.#delete(box));

  cut = (): Promise<void> =>
    this.#withSelection(async (box) => {
      await this.#copy(box);
      await this.#delete(box);
    });

  move = (by: Vec3): Promise<void> => this.#state.inTurn(() => this.moveNow(this.#state.begin(), by));

  /** For work whose turn it is already, such as a drag. */
  async moveNow(changes: Changes, by: Vec3): Promise<void> {
    const box = this.#box();
    const lifted = await this.#lift(box);
    await place(this.#ctx, changes, lifted.clip, add(box.min, by), lifted);
  }

  /** Turns what is about to be pasted while the Paste tool is chosen, and otherwise the selection, about its middle. */
  turn(turn: Turn): Promise<void> {
    const { clip, toolName } = this.#state;
    if (toolName.value === 'paste') {
      return this.#state.inTurn(async () => {
        if (clip.value) clip.value = await finishGently(turnClip(clip.value, turn, this.#kindOf));
      });
    }
    return this.#withSelection(async (box) => {
      const lifted = await this.#lift(box);
      const turned = await finishGently(turnClip(lifted.clip, turn, this.#kindOf));
      const corner = vec((axis) => box.min[axis] + Math.trunc((lifted.clip.size[axis] - turned.size[axis]) / 2));
      await place(this.#ctx, this.#state.begin(), turned, corner, lifted);
    });
  }

  /** Ends the floating, so that what it covers is gone. It stays selected. */
  putDown = (): Promise<void> =>
    this.#state.inTurn(() => {
      this.#state.lastFloating.value = null;
    });

  /** Undoes every step since the selection began to float. */
  putBack = (): Promise<void> =>
    this.#state.inTurn(async () => {
      const { floating, history } = this.#state;
      const flight = floating.value?.flight;
      if (!flight) throw new GableError('Nothing floats, so there is nothing to put back.');
      while (floating.value?.flight === flight) {
        if (!(await history.undo())) return;
      }
    });

  /** Selecting something else, or nothing, puts down what floats. */
  select = (box: Box | null): Promise<void> =>
    this.#state.inTurn(() => {
      this.#state.selection.value = box;
    });

  deselect = (): Promise<void> => this.select(null);

  fill = (): Promise<void> => {
    const block = this.#state.block.value;
    return this.#withSelection(async (box) => {
      await this.#state.begin().edit({ box, block });
    });
  };

  /** Leaves a shell that is one voxel thick. */
  hollow = (): Promise<void> =>
    this.#withSelection(async (box) => {
      const { voxels } = this.#ctx;
      const filled = await voxels.read(box);
      const patch = await finishGently(hollowOut(filled, voxels.palette));
      if (patch.size === 0) throw new GableError('No voxel of the selection is hidden on all sides by the others.');
      await this.#state.begin().edit({ patch });
    });

  replace = (from: string, to: string): Promise<void> =>
    this.#state.inTurn(() => this.replaceNow(this.#state.begin(), from, to));

  /** Gives the voxels of one block another, in the selection or else in the whole map. Shapes keep their rotations. */
  async replaceNow(changes: Pick<Changes, 'edit'>, from: string, to: string): Promise<void> {
    const { voxels } = this.#ctx;
    const [old, chosen] = await Promise.all([voxels.resolve(from), voxels.resolve(to)]);
    if (old === 0) throw new GableError('Air cannot be replaced. Build in it with the Box tool.');
    const filled = await this.#selectedOrAll();
    const { palette } = voxels;
    const oldName = baseName(palette[old]!.name);
    const newName = baseName(palette[chosen]!.name);
    const matching = [...blocksIn(filled)].filter((index) => baseName(palette[index]!.name) === oldName);
    if (matching.length === 0) {
      const where = this.#state.selection.value ? 'selection' : 'map';
      throw new GableError(`There is no "${oldName}" in the ${where}.`);
    }
    const swapFor = async (index: number) => {
      const { shape, rotation } = palette[index]!;
      return [index, shape === 'cube' ? chosen : await voxels.resolve(`${newName}@${rotation}`)] as const;
    };
    const swaps = new Map(await Promise.all(matching.map(swapFor)));
    await changes.edit({ patch: await finishGently(swapBlocks(filled, swaps)) });
  }

  paste = (at: Vec3): Promise<void> => this.#state.inTurn(() => this.pasteNow(at));

  pasteNow(at: Vec3): Promise<void> {
    const clip = this.clipboard();
    const markers = fitToMap(clip.markers, this.#ctx.map.markers, this.#kindOf);
    return place(this.#ctx, this.#state.begin(), { ...clip, markers }, at);
  }

  async stamp({ chunks, palette }: GableMap): Promise<void> {
    this.#state.clip.value = await finishGently(clipOf(patchOfChunks(chunks), palette));
    this.#state.choose('paste');
  }

  clipboard(): Clip {
    if (this.#state.clip.value) return this.#state.clip.value;
    throw new GableError('The clipboard is empty. Select something and copy it first.');
  }

  /** The selection's voxels and markers as a map of their own, with its lowest corner at the origin. */
  asMap = (): Promise<GableMap> =>
    this.#withSelection(async (box) => {
      const { clip } = await this.#lift(box);
      if (clip.cells.length === 0) throw new GableError('The selection holds no voxels.');
      return finishGently(mapOf(clip));
    });

  /** Writes the selection to a file, in the format of its ending. Resolves to what that format could not hold. */
  async export(name: string): Promise<readonly string[]> {
    const { map, files } = this.#ctx;
    const { contents, lost } = map.encode(name, await this.asMap());
    await files.write(name, contents);
    return lost;
  }

  #lift(box: Box) {
    return lift(this.#ctx, box, this.#state.floating.value);
  }

  async #copy(box: Box): Promise<void> {
    const { clip } = await this.#lift(box);
    this.#state.clip.value = copyOf(clip);
  }

  #delete(box: Box): Promise<void> {
    return remove(this.#ctx, this.#state.begin(), box, this.#state.floating.value);
  }

  async #selectedOrAll(): Promise<Patch> {
    const box = this.#state.selection.value;
    if (box) return this.#ctx.voxels.read(box);
    const { chunks, generator } = this.#ctx.map.snapshot();
    if (generator) throw new GableError('This world is endless. Select the part of it to replace blocks in.');
    return patchOfChunks(chunks);
  }

  #box(): Box {
    if (this.#state.selection.value) return this.#state.selection.value;
    throw new GableError('Nothing is selected. Drag with the Select tool first.');
  }

  #withSelection<Result>(work: (box: Box) => Promise<Result>): Promise<Result> {
    return this.#state.inTurn(() => work(this.#box()));
  }
}
