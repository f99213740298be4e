import { type Box, eachChunkIn } from '@gable/core';
import type { Region } from './contract.ts';

/** Columns kept round a room, for its walls, its eaves and what fades in front of it. */
export const BORDER = 16;

/** A region that hides nothing yet, with room for all that lies round these bounds. Its fades depend on the camera, and come last. */
export function emptyRegion(bounds: Box, rest: Pick<Region, 'columns' | 'truncated' | 'probe'>): Region {
  const { min, max } = bounds;
  const width = max[0] - min[0] + 1 + BORDER * 2;
  const depth = max[2] - min[2] + 1 + BORDER * 2;
  const filled = (value: number) => new Float32Array(width * depth).fill(value);
  const chunks: number[] = [];
  eachChunkIn(bounds, (key) => chunks.push(key));
  return {
    id: 0,
    x0: min[0] - BORDER,
    z0: min[2] - BORDER,
    width,
    depth,
    cuts: filled(Infinity),
    fades: new Float32Array(0),
    floors: filled(NaN),
    bounds,
    chunks,
    ...rest,
  };
}

/** A column's index in the region's arrays, or -1. */
export function indexIn({ x0, z0, width, depth }: Region, x: number, z: number): number {
  return x >= x0 && x < x0 + width && z >= z0 && z < z0 + depth ? (z - z0) * width + x - x0 : -1;
}

export function looksTheSame(a: Region, b: Region): boolean {
  const same = (key: 'cuts' | 'fades' | 'floors') => a[key].every((value, index) => Object.is(value, b[key][index]));
  return (
    a.x0 === b.x0 &&
    a.z0 === b.z0 &&
    a.width === b.width &&
    a.depth === b.depth &&
    same('cuts') &&
    same('fades') &&
    same('floors')
  );
}

/** Whether someone with their feet there is in the room, or within `reach` of it. */
export function isNear(region: Region, [x, y, z]: readonly [number, number, number], reach: number): boolean {
  for (let cx = Math.floor(x - reach); cx <= x + reach; cx++) {
    for (let cz = Math.floor(z - reach); cz <= z + reach; cz++) {
      const index = indexIn(region, cx, cz);
      const away = Math.hypot(Math.max(cx - x, x - cx - 1, 0), Math.max(cz - z, z - cz - 1, 0));
      if (away <= reach && y >= region.floors[index]! - 0.99 - reach && y < region.cuts[index]!) return true;
    }
  }
  return false;
}
