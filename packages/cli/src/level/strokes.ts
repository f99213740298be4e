import { type Box, type Edit, GableError, PatchBuilder, type RemoteVoxels } from '@gable/core';
import type { Place } from './place.ts';
import { PlacedError } from './steps.ts';

/** Makes an edit past any veto, as the command `fill` does, and throws if it is refused all the same. */
export async function forceEdit(voxels: RemoteVoxels, edit: Edit): Promise<void> {
  const { refused } = await voxels.edit({ ...edit, force: true });
  if (refused) throw new GableError(refused);
}

/** Many small changes of cells, sent as one edit. A script may set a million cells, and a request for each is slow. */
export class Strokes {
  readonly #strokes: { readonly box: Box; readonly block: string }[] = [];
  /** Where each block was first named. Only that call needs its stack taken, which costs more than the change does. */
  readonly #places = new Map<string, Place>();

  get size(): number {
    return this.#strokes.length;
  }

  add(box: Box, block: string): void {
    if (!this.#places.has(block)) this.#places.set(block, new Error());
    this.#strokes.push({ box, block });
  }

  async apply(voxels: RemoteVoxels): Promise<void> {
    const indexes = new Map<string, number>();
    const resolving = [...this.#places].map(async ([block, place]) => {
      try {
        indexes.set(block, await voxels.resolve(block));
      } catch (error) {
        throw new PlacedError(place, error);
      }
    });
    await Promise.all(resolving);
    const patch = new PatchBuilder();
    for (const { box, block } of this.#strokes) patch.fill(box, indexes.get(block)!);
    await forceEdit(voxels, { patch: patch.build() });
  }
}
