import { type Vec3, type VisibleShape, add, cross, length, normalize, vec } from '@gable/core';
import { convexHull } from './hull.ts';

/** Triangles, unindexed: each corner is a position within the unit cube round the origin, and a normal. */
export type Corners = Float32Array;

const SIDES = 24;
/** A capsule is a ball whose halves the vertex shader draws apart; the odd number of rings leaves a band for its side. */
const RINGS = 13;
const CUBE = Array.from({ length: 8 }, (_, corner) => vec((axis) => ((corner >> axis) & 1) - 0.5));

/** A circle about Y, with the parts of its normal that point outwards and upwards. */
type Rim = readonly [radius: number, y: number, out: number, up: number];
type Band = readonly [upper: Rim, lower: Rim];

const CYLINDER: readonly Band[] = [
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
];

function ballRim(ring: number): Rim {
  const angle = (ring / RINGS) * Math.PI;
  const out = Math.sin(angle);
  const up = Math.cos(angle);
  return [out / 2, up / 2, out, up];
}

/** Turns bands about Y, as two triangles for each side of each band. */
function lathe(bands: readonly Band[]): Corners {
  const numbers: number[] = [];
  function addCorner([radius, y, out, up]: Rim, side: number): void {
    const angle = (side / SIDES) * Math.PI * 2;
    const x = Math.sin(angle);
    const z = Math.cos(angle);
    numbers.push(x * radius, y, z * radius, x * out, up, z * out);
  }
  for (const [upper, lower] of bands) {
    for (let side = 0; side < SIDES; side++) {
      addCorner(upper, side);
      addCorner(lower, side);
      addCorner(lower, side + 1);
      addCorner(upper, side);
      addCorner(lower, side + 1);
      addCorner(upper, side + 1);
    }
  }
  return new Float32Array(numbers);
}

export function meshOf(shape: Exclude<VisibleShape, 'hull'>): Corners {
  if (shape === 'box') return meshOfHull(CUBE);
  if (shape === 'cylinder') return lathe(CYLINDER);
  return lathe(Array.from({ length: RINGS }, (_, ring) => [ballRim(ring), ballRim(ring + 1)]));
}

export function meshOfHull(points: readonly Vec3[]): Corners {
  const size = vec((axis) => 2 * Math.max(...points.map((point) => Math.abs(point[axis]))));
  const unit = points.map((point) => vec((axis) => point[axis] / size[axis]));
  const numbers: number[] = [];
  for (const face of convexHull(unit)) {
    const [a, b, c] = face.map((index) => unit[index]!) as [Vec3, Vec3, Vec3];
    const outwards = cross(add(b, a, -1), add(c, a, -1));
    // Points that lie almost in a line can make a face too thin to have a normal.
    if (length(outwards) === 0) continue;
    const normal = normalize(outwards);
    numbers.push(...a, ...normal, ...b, ...normal, ...c, ...normal);
  }
  return new Float32Array(numbers);
}
