import type { Vec3 } from '@gable/core';

/** The feet of a body with its middle there. Rounded, so that feet on a cell are never a hair inside it. */
export const feetOf = ([x, y, z]: Vec3, height: number): Vec3 => [
  x,
  Math.round((y - height / 2) * 2 ** 30) / 2 ** 30,
  z,
];
