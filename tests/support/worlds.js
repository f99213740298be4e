import { MapBuilder } from '@gable/core';
import { gridOf } from '@gable/physics-worker';
import fc from 'fast-check';

export const SEEDED = { seed: 20_261_225, numRuns: 60 };

export const vector = (part) => fc.tuple(part, part, part);

/** Boxes of blocks round the corner where eight chunks meet. */
export const boxes = (blocks, spread = 12, size = 9) =>
  fc.array(
    fc.record({
      at: vector(fc.integer({ min: -spread, max: spread })),
      size: vector(fc.nat(size)),
      block: fc.constantFrom(...blocks),
    }),
    { minLength: 1, maxLength: 40, size: 'max' },
  );

export function worldOf(list) {
  const builder = new MapBuilder();
  for (const { at, size, block } of list)
    builder.fill(
      at,
      at.map((part, axis) => part + size[axis]),
      block,
    );
  return { builder, grid: gridOf(builder.build()) };
}

export function* cellsIn([x0, y0, z0], [x1, y1, z1]) {
  for (let x = x0; x <= x1; x++) for (let y = y0; y <= y1; y++) for (let z = z0; z <= z1; z++) yield [x, y, z];
}
