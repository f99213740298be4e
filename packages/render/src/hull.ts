import { type Vec3, add, cross, length } from '@gable/core';
import { orient3d } from 'robust-predicates';

/** Three indexes of points, anticlockwise as seen from outside. */
type Face = readonly [number, number, number];
type Edge = readonly [from: number, to: number];

/**
 * The convex hull of points that enclose a volume, as triangles that face outwards.
 *
 * Points are added one at a time, and each replaces the faces that it can see. That test has to be exact. With a
 * tolerance, points that lie almost in one plane get answers that contradict each other, and the faces multiply.
 */
export function convexHull(points: readonly Vec3[]): Face[] {
  const [first, second, third, fourth] = spreadCorners(points);
  // Two faces back to back, which the first point outside their plane turns into a solid.
  let faces: Face[] = [
    [first, second, third],
    [first, third, second],
  ];
  for (const index of [fourth, ...points.keys()]) {
    const seen: Face[] = [];
    const unseen: Face[] = [];
    for (const face of faces) {
      if (heightAbove(points, face, index) > 0) seen.push(face);
      else unseen.push(face);
    }
    const added = rimOf(seen, points.length).map(([from, to]): Face => [from, to, index]);
    faces = [...unseen, ...added];
  }
  return faces;
}

/** Positive if a point is outside the plane of a face, and 0 if it is in the plane. The size is six times the volume between them. */
function heightAbove(points: readonly Vec3[], face: Face, index: number): number {
  const a = points[face[0]]!;
  const b = points[face[1]]!;
  const c = points[face[2]]!;
  const point = points[index]!;
  return -orient3d(a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2], point[0], point[1], point[2]);
}

/** The indexes of four points that do not lie in one plane. */
function spreadCorners(points: readonly Vec3[]): [number, number, number, number] {
  const offsets = points.map((point) => add(point, points[0]!, -1));
  const second = indexOfLargest(offsets.map(length));
  const third = indexOfLargest(offsets.map((offset) => length(cross(offsets[second]!, offset))));
  const fourth = indexOfLargest(points.map((_, index) => Math.abs(heightAbove(points, [0, second, third], index))));
  return [0, second, third, fourth];
}

const indexOfLargest = (values: readonly number[]) => values.indexOf(Math.max(...values));

/** The edges round a patch of faces. An edge within the patch belongs to two faces, which run along it in opposite directions. */
function rimOf(patch: readonly Face[], pointCount: number): Edge[] {
  const edges = patch.flatMap(([a, b, c]): Edge[] => [
    [a, b],
    [b, c],
    [c, a],
  ]);
  const keyOf = (from: number, to: number) => from * pointCount + to;
  const keys = new Set(edges.map(([from, to]) => keyOf(from, to)));
  return edges.filter(([from, to]) => !keys.has(keyOf(to, from)));
}
