import { type Vec3, type VisibleShape, add, cross, normalize, vec } from '@gable/core';
import { convexHull } from './hull.ts';

/** Triangles, unindexed: each corner is a position within the unit cube round the origin, and a normal. */
export type Corners = Float32Array;

const SIDES = 24;
/** A capsule is a ball whose halves the vertex shader draws apart; the odd number of rings leaves a band for its side. */
const RINGS = 13;
const CUBE = Array.from({ length: 8 }, (_, corner) => vec((axis) => ((corner >> axis) & 1) - 0.5));

/** Turns bands about Y. A band is two rims, the upper first, and a rim is its radius, its height, and its normal's two parts. */
function lathe(bands: readonly (readonly (readonly number[])[])[]): Corners {
  const corner = ([radius, y, out, up]: readonly number[], side: number) => {
    const [x, z] = [Math.sin((side / SIDES) * Math.PI * 2), Math.cos((side / SIDES) * Math.PI * 2)];
    return [x * radius!, y!, z * radius!, x * out!, up!, z * out!];
  };
  const quad = (rims: (typeof bands)[number], side: number) =>
    [0, 1, 3, 0, 3, 2].flatMap((at) => corner(rims[at & 1]!, side + (at >> 1)));
  return new Float32Array(bands.flatMap((rims) => Array.from({ length: SIDES }, (_, side) => quad(rims, side)).flat()));
}

export function meshOf(shape: Exclude<VisibleShape, 'hull'>): Corners {
  if (shape === 'box') return meshOfHull(CUBE);
  if (shape === 'cylinder')
    return lathe([
      [
        [0, 0.5, 0, 1],
        [0.5, 0.5, 0, 1],
      ],
      [
        [0.5, 0.5, 1, 0],
        [0.5, -0.5, 1, 0],
      ],
      [
        [0.5, -0.5, 0, -1],
        [0, -0.5, 0, -1],
      ],
    ]);
  const rim = (ring: number) => {
    const normal = [Math.sin((ring / RINGS) * Math.PI), Math.cos((ring / RINGS) * Math.PI)];
    return [...normal.map((part) => part / 2), ...normal];
  };
  return lathe(Array.from({ length: RINGS }, (_, ring) => [rim(ring), rim(ring + 1)]));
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
