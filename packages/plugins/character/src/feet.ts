import type { Vec3 } from '@gable/core';

/** The feet of a body with its middle there. Rounded, so that feet on a cell are never a hair inside it. */
export const feetOf = (middle: Vec3, height: number): Vec3 => [
  middle[0],
  Math.round((middle[1] - height / 2) * 2 ** 30) / 2 ** 30,
  middle[2],
];
