/** How far a model can reach from its origin, for deciding whether it is in view. */
import { vec } from '@gable/core';
import { vec3 } from 'gl-matrix';
import { type Asset, CORNER, type Clip, DELTA, type Part, SLOTS, WEIGHTS } from './asset.ts';
import { matrixCount, poseAt, writeMatrices } from './pose.ts';

/** The lowest X, Y and Z, and then the highest. */
type Bounds = number[];

const emptyBounds = (): Bounds => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
const isEmpty = (bounds: Bounds) => bounds[0] === Infinity;

/** A value that is not a number changes nothing, so that one damaged corner cannot hide a whole model. */
function include(bounds: Bounds, axis: number, low: number, high: number): void {
  if (low < bounds[axis]!) bounds[axis] = low;
  if (high > bounds[axis + 3]!) bounds[axis + 3] = high;
}

/** How far along an axis all of a part's morph targets together can move a corner. */
function morphReach({ morph }: Part, corner: number, axis: number): number {
  if (!morph) return 0;
  const first = corner * morph.targets * DELTA + axis;
  let reach = 0;
  for (let target = 0; target < morph.targets; target++) reach += Math.abs(morph.deltas[first + target * DELTA]!);
  return reach;
}

/** The bounds of a part's corners, by the slot that moves them. */
function boundsBySlot(part: Part): Map<number, Bounds> {
  const { corners, sides } = part;
  const found = new Map<number, Bounds>();
  for (let corner = 0; corner < corners.length / CORNER / sides; corner++) {
    const at = corner * CORNER;
    for (let bone = 0; bone < 4; bone++) {
      const moves = corners[at + WEIGHTS + bone]! > 0;
      if (!moves) continue;
      const slot = corners[at + SLOTS + bone]!;
      if (!found.has(slot)) found.set(slot, emptyBounds());
      const bounds = found.get(slot)!;
      for (let axis = 0; axis < 3; axis++) {
        const reach = morphReach(part, corner, axis);
        include(bounds, axis, corners[at + axis]! - reach, corners[at + axis]! + reach);
      }
    }
  }
  return found;
}

/** Where a matrix takes the eight corners of some bounds. */
function cornersOf(bounds: Bounds, matrix: Float32Array): vec3[] {
  return Array.from({ length: 8 }, (_, corner) => {
    const point = vec((axis) => (corner & (1 << axis) ? bounds[axis + 3]! : bounds[axis]!));
    return vec3.transformMat4([0, 0, 0], point, matrix);
  });
}

const matrixAt = (matrices: Float32Array, index: number) => matrices.subarray(index * 16, index * 16 + 16);
const ONE_COPY = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

/** For each slot, the bounds of all that it moves. A slot that moves nothing has empty ones. */
function boundsOfSlots({ slots, parts }: Asset): Bounds[] {
  const all = slots.map(emptyBounds);
  for (const part of parts) {
    const copies = part.copies ?? ONE_COPY;
    for (const [slot, bounds] of boundsBySlot(part)) {
      for (let copy = 0; copy < copies.length / 16; copy++) {
        for (const point of cornersOf(bounds, matrixAt(copies, copy))) {
          for (let axis = 0; axis < 3; axis++) include(all[slot]!, axis, point[axis]!, point[axis]!);
        }
      }
    }
  }
  return all;
}

/** A clip is looked at this many times after its start. The margin allows for what lies between those times. */
const CLIP_SAMPLES = 8;
const CLIP_MARGIN = 1.25;

/** A ball round the origin that holds the model at rest and, as far as some samples show, in every clip. */
export function radiusOf(asset: Asset): number {
  const pose = asset.rest.slice();
  const matrices = new Float32Array(matrixCount(asset) * 16);
  const slotBounds = boundsOfSlots(asset);

  function radiusAt(clip: Clip | undefined, time: number): number {
    poseAt(asset, clip, time, pose);
    writeMatrices(asset, pose, matrices, 0);
    let radius = 0;
    for (const [slot, bounds] of slotBounds.entries()) {
      if (isEmpty(bounds)) continue;
      for (const point of cornersOf(bounds, matrixAt(matrices, slot)))
        radius = Math.max(radius, vec3.length(point) || 0);
    }
    return radius;
  }

  let radius = radiusAt(undefined, 0);
  for (const clip of asset.clips.values()) {
    for (let step = 0; step <= CLIP_SAMPLES; step++)
      radius = Math.max(radius, radiusAt(clip, (clip.duration * step) / CLIP_SAMPLES));
  }
  return asset.clips.size > 0 ? radius * CLIP_MARGIN : radius;
}
