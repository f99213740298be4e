import { type Vec3, type VisibleShape, add, cross, normalize, vec } from '@gable/core';
import { primitives } from 'twgl.js';
import { convexHull } from './hull.ts';

/** Triangles, unindexed: each corner is a position within the unit cube round the origin, and a normal. */
export type Corners = Float32Array;

function unindexed(shape: Record<string, ArrayLike<number>>): Corners {
  const of = (name: string, index: number) => vec((axis) => shape[name]![index * 3 + axis]!);
  return new Float32Array(
    Array.from(shape.indices!).flatMap((index) => [...of('position', index), ...of('normal', index)]),
  );
}

/** A capsule is a ball whose halves the vertex shader draws apart; the odd number of rings leaves a band for its side. */
export function meshOf(shape: Exclude<VisibleShape, 'hull'>): Corners {
  if (shape === 'box') return unindexed(primitives.createCubeVertices(1));
  if (shape === 'cylinder') return unindexed(primitives.createCylinderVertices(0.5, 1, 24, 1));
  return unindexed(primitives.createSphereVertices(0.5, 20, 13));
}

export function meshOfHull(points: readonly Vec3[]): Corners {
  const size = vec((axis) => 2 * Math.max(...points.map((point) => Math.abs(point[axis]))));
  const unit = points.map((point) => vec((axis) => point[axis] / size[axis]));
  return new Float32Array(
    convexHull(unit).flatMap((face) => {
      const [a, b, c] = face.map((index) => unit[index]!) as [Vec3, Vec3, Vec3];
      const normal = normalize(cross(add(b, a, -1), add(c, a, -1)));
      return [a, b, c].flatMap((corner) => [...corner, ...normal]);
    }),
  );
}
