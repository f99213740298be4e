import { AXES, type Box, ZERO, vec } from '@gable/core';
import { writeMatrices } from './animation.ts';
import { type Asset, CORNER, type Part } from './asset.ts';

/** Where a corner's slots and their weights start. */
const SLOTS = 12;
const WEIGHTS = 16;

/** The X, Y and Z of each of a part's corners while the model is at rest, as the vertex shader would place them. */
export function restPositions(asset: Asset, { corners }: Part): Float32Array {
  const matrices = new Float32Array(asset.slots.length * 16);
  writeMatrices(asset, asset.rest, matrices, 0);
  const count = corners.length / CORNER;
  const positions = new Float32Array(count * 3);
  for (let corner = 0; corner < count; corner++) {
    const at = corner * CORNER;
    for (let bone = 0; bone < 4; bone++) {
      const weight = corners[at + WEIGHTS + bone]!;
      if (weight === 0) continue;
      const matrix = corners[at + SLOTS + bone]! * 16;
      for (let axis = 0; axis < 3; axis++) {
        let moved = matrices[matrix + 12 + axis]!;
        for (let from = 0; from < 3; from++) moved += matrices[matrix + from * 4 + axis]! * corners[at + from]!;
        positions[corner * 3 + axis]! += moved * weight;
      }
    }
  }
  return positions;
}

/** The box round a model at rest, to a thousandth of a cell. */
export function boundsOf(asset: Asset): Box {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (const part of asset.parts) {
    const positions = restPositions(asset, part);
    for (let at = 0; at < positions.length; at += 3) {
      for (const axis of AXES) {
        low[axis] = Math.min(low[axis]!, positions[at + axis]!);
        high[axis] = Math.max(high[axis]!, positions[at + axis]!);
      }
    }
  }
  if (![...low, ...high].every(Number.isFinite)) return { min: ZERO, max: ZERO };
  // Adding 0 turns -0 into 0.
  const rounded = (point: number[]) => vec((axis) => Math.round(point[axis]! * 1000) / 1000 + 0);
  return { min: rounded(low), max: rounded(high) };
}
