import { type Box, type CellData, type Edit, type MainContext, type Patch, patchBytes } from '@gable/core';
import { type Listed, type MarkerChange, isOvertaken, markerChange, withoutChange } from './marker-changes.ts';
import { joinPatches } from './patches.ts';
import { changedSince, leftBy, sparing } from './together.ts';

/** A change of any other kind, such as to a block's definition or to one of the map's options. */
export interface Reversible {
  /** Takes the change back, and gives what makes it again. Use this `ctx`, since the history outlives the editor's. */
  reverse(ctx: MainContext): Reversible | Promise<Reversible>;
}

/** A selection that has been moved or pasted, and is not put down yet. */
export interface Floating {
  /** It floats for as long as this very object is the selection. */
  readonly box: Box;
  /** The same through all the moves from one lifting to the next. */
  readonly flight: symbol;
  /** For each of its own cells, the block that it covers, which may be air. */
  readonly covered: Patch;
  readonly coveredData: readonly CellData[];
  /** The cell and the plugin of each piece of its own data. */
  readonly slots: ReadonlySet<string>;
  readonly markers: readonly Listed[];
}

/** What takes one change back. Applying it gives what does the change again. */
export type Reversal =
  | EditReversal
  | { readonly markers: MarkerChange }
  | { readonly selection: Box | null }
  | { readonly floating: Floating | null }
  | { readonly other: Reversible };

interface EditReversal {
  readonly patch: Patch;
  readonly data: readonly CellData[];
  /** On a server: what the edit left in those cells. A cell that holds anything else has been changed since. */
  readonly left?: Patch;
}

/** What one undo takes back, in the order in which it was done. */
export type Step = Reversal[];

/** What the reversals work on. */
export interface Edited {
  readonly ctx: MainContext;
  readonly selection: { value: Box | null };
  readonly floating: { value: Floating | null };
}

const LEAST_BYTES = 128;

const bytesOfData = (data: readonly CellData[]) =>
  data.reduce((sum, entry) => sum + JSON.stringify(entry).length * 2, 0);

export function bytesOfReversal(reversal: Reversal): number {
  if ('patch' in reversal) {
    const { patch, data, left } = reversal;
    return patchBytes(patch) + bytesOfData(data) + (left ? patchBytes(left) : 0);
  }
  if ('floating' in reversal && reversal.floating)
    return patchBytes(reversal.floating.covered) + bytesOfData(reversal.floating.coveredData);
  if ('markers' in reversal) return LEAST_BYTES + JSON.stringify(reversal.markers).length * 2;
  return LEAST_BYTES;
}

export const bytesOf = (step: Step): number => step.reduce((sum, reversal) => sum + bytesOfReversal(reversal), 0);

/** Makes an edit, and gives its result with what takes it back. */
export async function reversibly({ voxels, map }: MainContext, edit: Edit) {
  const { online } = map.world;
  const [result, block] = await Promise.all([
    voxels.edit(edit),
    online && 'block' in edit ? voxels.resolve(edit.block) : 0,
  ]);
  const plain = { patch: result.undo, data: result.undoData ?? [] };
  const reversal: EditReversal = online ? { ...plain, left: leftBy(edit, result.undo, block) } : plain;
  return { result, reversal };
}

/**
 * Takes a step back, and gives the step that does it again. All its edits travel in one batch. On a server it spares
 * the cells and the markers that anyone has changed since.
 */
export async function reverseStep({ ctx, selection, floating }: Edited, step: Step): Promise<Step> {
  const lefts = step.flatMap((reversal) => ('patch' in reversal && reversal.left ? [reversal.left] : []));
  const spared = lefts.length > 0 ? await changedSince(ctx, lefts) : new Map();
  const before = ctx.map.markers;
  let markers = before;
  const opposites: (Reversal | Promise<Reversal>)[] = [];
  for (const reversal of lefts.length > 0 ? joined(step.toReversed()) : step.toReversed()) {
    if ('patch' in reversal) {
      opposites.push(reverseEdit(ctx, reversal, spared));
    } else if ('markers' in reversal) {
      const isSpared = ctx.map.world.online && isOvertaken(markers, reversal.markers);
      if (!isSpared) markers = withoutChange(markers, reversal.markers);
    } else if ('selection' in reversal) {
      opposites.push({ selection: selection.value });
      selection.value = reversal.selection;
    } else if ('floating' in reversal) {
      opposites.push({ floating: floating.value });
      floating.value = reversal.floating;
    } else {
      opposites.push(reverseOther(ctx, reversal.other));
    }
  }
  if (markers !== before) {
    const change = markerChange(before, markers);
    opposites.push(ctx.map.setMarkers(markers).then(() => ({ markers: change })));
  }
  return Promise.all(opposites.map(async (opposite) => opposite));
}

const isPlainEdit = (reversal: Reversal | undefined): reversal is EditReversal =>
  reversal !== undefined && 'patch' in reversal && reversal.data.length === 0;

/** Makes one edit of each run of them. A long drag has hundreds, which is more than a server takes at once. */
function joined(reversals: readonly Reversal[]): Reversal[] {
  const result: Reversal[] = [];
  for (const reversal of reversals) {
    const last = result.at(-1);
    if (isPlainEdit(last) && isPlainEdit(reversal))
      result[result.length - 1] = { patch: joinPatches(last.patch, reversal.patch), data: [] };
    else result.push(reversal);
  }
  return result;
}

async function reverseEdit(ctx: MainContext, { patch, data }: EditReversal, spared: Patch): Promise<Reversal> {
  const { reversal } = await reversibly(ctx, { ...sparing(patch, data, spared), force: true });
  return reversal;
}

async function reverseOther(ctx: MainContext, other: Reversible): Promise<Reversal> {
  return { other: await other.reverse(ctx) };
}
