import { type Box, type MainContext, type Patch, patchBytes } from '@gable/core';
import { type MarkerChange, markerChange, withoutChange } from './marker-changes.ts';

/** A change of any other kind, such as to a block's definition or to one of the map's options. */
export interface Reversible {
  /** Takes the change back, and gives what makes it again. Use this `ctx`, since the history outlives the editor's. */
  reverse(ctx: MainContext): Reversible | Promise<Reversible>;
}

/** What takes one change back. Applying it gives what does the change again. */
export type Reversal =
  | { readonly patch: Patch }
  | { readonly markers: MarkerChange }
  | { readonly selection: Box | null }
  | { readonly other: Reversible };

/** What one undo takes back, in the order in which it was done. */
export type Step = Reversal[];

/** What the reversals work on. */
export interface Edited {
  readonly ctx: MainContext;
  readonly selection: { value: Box | null };
}

const LEAST_BYTES = 128;

export function bytesOfReversal(reversal: Reversal): number {
  if ('patch' in reversal) return patchBytes(reversal.patch);
  if ('markers' in reversal) return LEAST_BYTES + JSON.stringify(reversal.markers).length * 2;
  return LEAST_BYTES;
}

export const bytesOf = (step: Step): number => step.reduce((sum, reversal) => sum + bytesOfReversal(reversal), 0);

/** Takes a step back, and gives the step that does it again. All its requests travel in one batch. */
export async function reverseStep({ ctx, selection }: Edited, step: Step): Promise<Step> {
  const before = ctx.map.markers;
  let markers = before;
  const opposites: (Reversal | Promise<Reversal>)[] = [];
  for (const reversal of step.toReversed()) {
    if ('patch' in reversal) {
      opposites.push(reverseEdit(ctx, reversal.patch));
    } else if ('markers' in reversal) {
      markers = withoutChange(markers, reversal.markers);
    } else if ('selection' in reversal) {
      opposites.push({ selection: selection.value });
      selection.value = reversal.selection;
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

async function reverseEdit({ voxels }: MainContext, patch: Patch): Promise<Reversal> {
  const { undo } = await voxels.edit({ patch, force: true });
  return { patch: undo };
}

async function reverseOther(ctx: MainContext, other: Reversible): Promise<Reversal> {
  return { other: await other.reverse(ctx) };
}
