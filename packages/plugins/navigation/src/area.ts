import type { Box } from '@gable/core';
import type { Area } from './state.ts';

export const areaAround = (x: number, z: number, reach: number): Area => [x - reach, z - reach, x + reach, z + reach];

export const areaOf = ({ min, max }: Box): Area => [min[0], min[2], max[0], max[2]];

export const widen = ([x0, z0, x1, z1]: Area, by: number): Area => [x0 - by, z0 - by, x1 + by, z1 + by];

export function join(a: Area, b: Area): Area {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export const meet = (a: Area, b: Area): boolean => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/** One number for a column of cells anywhere in the world. */
export const columnKey = (x: number, z: number): number => x * 2 ** 22 + z;

/** The length of a level vector. `Math.hypot` is slower, and its last bits differ between browsers. */
export const flat = (x: number, z: number): number => Math.sqrt(x * x + z * z);
