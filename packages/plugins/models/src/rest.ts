import { type Box, ZERO, vec } from '@gable/core';
import { vec3 } from 'gl-matrix';
import { type Asset, CORNER, type Part, SLOTS, WEIGHTS, copiesOf } from './asset.ts';
import { matrixCount, writeMatrices } from './pose.ts';

/** The matrices of a model's slots while it is at rest. */
export function restMatrices(asset: Asset): Float32Array {
  const matrices = new Float32Array(matrixCount(asset) * 16);
  writeMatrices(asset, asset.rest, matrices, 0);
  return matrices;
}

/** The X, Y and Z of each corner of one copy of a part, as the vertex shader would place them with these matrices. */
export function placeCorners({ corners, copies }: Part, copy: number, matrices: Float32Array): Float32Array {
  const count = corners.length / CORNER;
  const positions = new Float32Array(count * 3);
  const copyMatrix = copies?.subarray(copy * 16, copy * 16 + 16);
  const point = vec3.create();
  for (let corner = 0; corner < count; corner++) {
    const at = corner * CORNER;
    vec3.set(point, corners[at]!, corners[at + 1]!, corners[at + 2]!);
    if (copyMatrix) vec3.transformMat4(point, point, copyMatrix);
    for (let bone = 0; bone < 4; bone++) {
      const weight = corners[at + WEIGHTS + bone]!;
      if (weight === 0) continue;
      const matrix = corners[at + SLOTS + bone]! * 16;
      for (let axis = 0; axis < 3; axis++) {
        let moved = matrices[matrix + 12 + axis]!;
        for (let from = 0; from < 3; from++) moved += matrices[matrix + from * 4 + axis]! * point[from]!;
        positions[corner * 3 + axis]! += moved * weight;
      }
    }
  }
  return positions;
}

/** The box round a model at rest, to a thousandth of a cell. */
export function boundsOf(asset: Asset): Box {
  const matrices = restMatrices(asset);
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  function include(positions: Float32Array): void {
    for (let at = 0; at < positions.length; at++) {
      const axis = at % 3;
      const value = positions[at]!;
      if (value < low[axis]!) low[axis] = value;
      if (value > high[axis]!) high[axis] = value;
    }
  }
  for (const part of asset.parts) {
    for (let copy = 0; copy < copiesOf(part); copy++) include(placeCorners(part, copy, matrices));
  }
  if (![...low, ...high].every(Number.isFinite)) return { min: ZERO, max: ZERO };
  // Adding 0 turns -0 into 0.
  const rounded = (point: number[]) => vec((axis) => Math.round(point[axis]! * 1000) / 1000 + 0);
  return { min: rounded(low), max: rounded(high) };
}
