import type { Box } from '@gable/core';
import type { Instance } from './types.ts';

/**
 * A row is an instance as `INSTANCE_GLSL` reads it: its cell and its radius, where it is within that cell, and its
 * values. Whole cells are exact as floats, so a row stays right wherever the camera goes.
 */
export const FLOATS = 24;
const RADIUS = 3;
const WITHIN = 4;
const VALUES = 8;

export function writeRow({ x, y, z, radius, values }: Instance, row: Float32Array): void {
  row[0] = Math.floor(x);
  row[1] = Math.floor(y);
  row[2] = Math.floor(z);
  row[RADIUS] = radius;
  row[WITHIN] = x - row[0];
  row[WITHIN + 1] = y - row[1];
  row[WITHIN + 2] = z - row[2];
  if (values.length < FLOATS - VALUES) row.fill(0, VALUES);
  row.set(values, VALUES);
}

/** A box that grows to hold instances. */
export class Bounds implements Box {
  readonly min: [number, number, number] = [Infinity, Infinity, Infinity];
  readonly max: [number, number, number] = [-Infinity, -Infinity, -Infinity];

  empty(): void {
    for (let axis = 0; axis < 3; axis++) {
      this.min[axis] = Infinity;
      this.max[axis] = -Infinity;
    }
  }

  /** Takes in the row that starts at `first`. */
  include(rows: Float32Array, first: number): void {
    const { min, max } = this;
    const radius = rows[first + RADIUS]!;
    for (let axis = 0; axis < 3; axis++) {
      const centre = rows[first + axis]! + rows[first + WITHIN + axis]!;
      // These comparisons pass over a NaN, which would otherwise hide every other instance.
      if (centre - radius < min[axis]!) min[axis] = centre - radius;
      if (centre + radius > max[axis]!) max[axis] = centre + radius;
    }
  }
}
