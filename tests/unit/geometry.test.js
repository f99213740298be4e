import { add, cross, dot, overlaps } from '@gable/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { largestFree } from '../../packages/plugins/builder/src/trim.ts';
import { convexHull } from '../../packages/render/src/hull.ts';
import { SEEDED, cellsIn, vector } from '../support/worlds.js';

const flat = (x0, z0, x1, z1) => ({ min: [x0, 0, z0], max: [x1, 1, z1] });
const area = (box) => box && (box.max[0] - box.min[0]) * (box.max[2] - box.min[2]);

test('a trimmed platform is as large as the best of all free rectangles', () => {
  const place = fc.integer({ min: -6, max: 5 });
  const obstacle = fc
    .tuple(place, place, fc.integer({ min: 1, max: 2 }), fc.integer({ min: 1, max: 2 }))
    .map(([x, z, wide, deep]) => flat(x, z, x + wide, z + deep));
  fc.assert(
    fc.property(fc.array(obstacle, { maxLength: 9 }), (obstacles) => {
      const free = (box) => !obstacles.some((other) => overlaps(box, other));
      const all = [...cellsIn([-5, -5, 1], [0, 0, 5])].flatMap(([x0, z0, x1]) =>
        [1, 2, 3, 4, 5].map((z1) => flat(x0, z0, x1, z1)),
      );
      const found = largestFree(flat(-5, -5, 5, 5), flat(0, 0, 1, 1), obstacles);
      expect(area(found) ?? -Infinity).toBe(Math.max(...all.filter(free).map(area)));
      expect(!found || free(found)).toBe(true);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

test('a convex hull is closed, and has every point behind every face', () => {
  fc.assert(
    fc.property(fc.array(vector(fc.integer({ min: -4, max: 4 })), { maxLength: 30 }), (more) => {
      const points = [...more, [0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]];
      const faces = convexHull(points).map((face) => face.map((index) => points[index]));
      const normals = faces.map(([a, b, c]) => cross(add(b, a, -1), add(c, a, -1)));
      expect(normals.reduce((sum, normal) => add(sum, normal)).map(Math.abs)).toEqual([0, 0, 0]);
      faces.forEach(([a], index) =>
        expect(Math.max(...points.map((point) => dot(normals[index], add(point, a, -1))))).toBeLessThanOrEqual(0),
      );
    }),
    SEEDED,
  );
});
