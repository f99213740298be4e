import { add, cross, dot, normalize, rotate, seededRandom, turn } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { meshOfHull } from '../../packages/render/src/body-meshes.ts';
import { convexHull } from '../../packages/render/src/hull.ts';

const listOf = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const anyPoint = (random) => [random() * 2 - 1, random() * 2 - 1, random() * 2 - 1];
const rounded = (points, round) => points.map((point) => point.map(round));

function tilted(points, random) {
  const rotation = turn(normalize(anyPoint(random)), random() * 6);
  return points.map((point) => rotate(point, rotation));
}

function shuffled(points, random) {
  const keyed = points.map((point) => ({ point, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ point }) => point);
}

/** A cube of side 5, filled with points. Many share a face or an edge. */
const LATTICE = listOf(216, (index) => [index % 6, Math.floor(index / 6) % 6, Math.floor(index / 36)]);
/** A prism of height 1, whose ends have 128 corners each. */
const PRISM = listOf(256, (index) => {
  const angle = (Math.floor(index / 2) * Math.PI) / 64;
  return [Math.cos(angle), index % 2, Math.sin(angle)];
});
const PRISM_VOLUME = 64 * Math.sin(Math.PI / 64);
const TETRAHEDRON = [
  [0, 0, 0],
  [3, 0, 0],
  [0, 2, 0],
  [0, 0, 1],
];
const REPEATED = listOf(256, (index) => TETRAHEDRON[index % 4]);
const SHEET = listOf(8, (corner) => [corner & 1 ? 50 : -50, corner & 2 ? 0.001 : 0, corner & 4 ? 50 : -50]);

const CASES = [
  ['a tetrahedron', () => TETRAHEDRON, 1],
  ['duplicate points', () => REPEATED, 1],
  ['points that are almost duplicates', (random) => REPEATED.map((point) => add(point, anyPoint(random), 1e-6)), 1],
  ['coplanar points', () => LATTICE, 125],
  ['coplanar points, tilted', (random) => tilted(LATTICE, random), 125],
  ['coplanar points, tilted and rounded to 32 bits', (random) => rounded(tilted(LATTICE, random), Math.fround), 125],
  [
    'coplanar points, tilted and written with six decimals',
    (random) => rounded(tilted(LATTICE, random), (part) => Number(part.toFixed(6))),
    125,
  ],
  ['a prism of 256 points', (random) => tilted(PRISM, random), PRISM_VOLUME],
  ['a thin sheet', (random) => tilted(SHEET, random), 10],
];

const normalOf = ([a, b, c]) => cross(add(b, a, -1), add(c, a, -1));

describe.each(CASES)('the hull of %s', (_, pointsFrom, volume) => {
  describe.each([1, 2, 3])('in the order of seed %i', (seed) => {
    const random = seededRandom(seed);
    const points = shuffled(pointsFrom(random), random);
    const faces = convexHull(points);
    const triangles = faces.map((face) => face.map((index) => points[index]));

    test('is closed', () => {
      const forwards = faces.flatMap(([a, b, c]) => [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]);
      const backwards = faces.flatMap(([a, b, c]) => [`${b} ${a}`, `${c} ${b}`, `${a} ${c}`]);
      expect(forwards.toSorted()).toEqual([...new Set(backwards)].toSorted());
    });

    test('has every point behind every face', () => {
      const highest = triangles.map((triangle) => {
        const normal = normalOf(triangle);
        return Math.max(...points.map((point) => dot(normal, add(point, triangle[0], -1))));
      });
      expect(Math.max(...highest)).toBeLessThan(1e-9);
    });

    test('has the volume of the solid', () => {
      const sum = triangles.reduce((total, triangle) => total + dot(normalOf(triangle), triangle[0]), 0);
      expect(sum / 6).toBeCloseTo(volume, 3);
    });

    test('gives a mesh of finite numbers', () => {
      expect(meshOfHull(points).every(Number.isFinite)).toBe(true);
    });
  });
});

test('each of 256 points on a ball is a corner of their hull', () => {
  const random = seededRandom(1);
  const points = listOf(256, () => normalize(anyPoint(random)));
  expect(new Set(convexHull(points).flat()).size).toBe(256);
});
