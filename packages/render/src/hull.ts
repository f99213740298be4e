import { type Vec3, add, cross, dot, length, normalize } from '@gable/core';

type Face = readonly [number, number, number];

/** The convex hull of points that enclose a volume, as triangles that face outwards. */
export function convexHull(points: readonly Vec3[]): Face[] {
  const from = (index: number, base: number) => add(points[index]!, points[base]!, -1);
  const normalOf = ([a, b, c]: Face) => cross(from(b, a), from(c, a));
  const height = (face: Face, index: number) => dot(normalize(normalOf(face)), from(index, face[0]));
  const farthest = (measure: (index: number) => number) =>
    points.reduce((best, _, index) => (measure(index) > measure(best) ? index : best), 0);

  const second = farthest((index) => length(from(index, 0)));
  const third = farthest((index) => length(normalOf([0, second, index])));
  const fourth = farthest((index) => Math.abs(height([0, second, third], index)));
  // Two faces back to back, which the first point outside their plane turns into a solid.
  let faces: Face[] = [
    [0, second, third],
    [0, third, second],
  ];
  for (const index of [fourth, ...points.keys()]) {
    const lit = faces.filter((face) => height(face, index) > 1e-7);
    const edges = lit.flatMap(
      ([a, b, c]) =>
        [
          [a, b],
          [b, c],
          [c, a],
        ] as const,
    );
    const horizon = edges.filter(([a, b]) => !edges.some(([c, d]) => a === d && b === c));
    faces = [...faces.filter((face) => !lit.includes(face)), ...horizon.map(([a, b]): Face => [a, b, index])];
  }
  return faces;
}
