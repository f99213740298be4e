/** Cuts a convex body into thin upright boxes, so that a ramp is to a route as a flight of low steps. */
import { type Quat, type Shape, type Vec3, add, cross, dot, length, normalize, rotate, scale } from '@gable/core';
import { flat } from '../area.ts';
import type { Solid } from './solid.ts';

/** The body lies where `dot(normal, point) <= offset`. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

const SLICE = 0.25;
/** A hull of more points than this is taken as a rounded shape, since finding its faces would take too long. */
const MOST_POINTS = 24;

/** The directions from the middle of a cube to its faces, edges and corners. */
const AROUND = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z): Vec3 => [x, y, z])))
  .filter((direction) => length(direction) > 0)
  .map(normalize);

/** How far a shape reaches from its centre along a unit direction of its own. */
export function reachOf(shape: Shape, direction: Vec3): number {
  const [x, y, z] = direction;
  if (shape.type === 'box') return dot([Math.abs(x), Math.abs(y), Math.abs(z)], shape.size) / 2;
  if (shape.type === 'ball') return shape.radius;
  if (shape.type === 'hull') return Math.max(...shape.points.map((point) => dot(point, direction)));
  if (shape.type === 'cylinder') return (Math.abs(y) * shape.height) / 2 + flat(x, z) * shape.radius;
  return Math.abs(y) * (shape.height / 2 - shape.radius) + shape.radius;
}

function faceNormals(shape: Shape): Vec3[] {
  if (shape.type !== 'hull' || shape.points.length > MOST_POINTS) return [];
  const { points } = shape;
  const normals: Vec3[] = [];
  for (const [index, first] of points.entries()) {
    const others = points.slice(index + 1).map((point) => add(point, first, -1));
    const across = others.flatMap((second) => others.map((third) => cross(second, third)));
    for (const normal of across.filter((one) => length(one) > 1e-9)) {
      const unit = scale(normal, 1 / length(normal));
      if (reachOf(shape, unit) < dot(first, unit) + 1e-6) normals.push(unit);
    }
  }
  return normals;
}

/** Planes that hold a body between them. They are exact for a box and for a simple hull. */
export function planesOf(shape: Shape, position: Vec3, rotation: Quat): Plane[] {
  return [...faceNormals(shape), ...AROUND].map((own) => {
    const normal = rotate(own, rotation);
    return { normal, offset: reachOf(shape, own) + dot(normal, position) };
  });
}

/** The slices of a body in one column of cells. A top whose normal points up by less than `upright` is steep. */
export function slicesIn(planes: readonly Plane[], cellX: number, cellZ: number, upright: number): Solid[] {
  const slices: Solid[] = [];
  for (let x0 = cellX; x0 < cellX + 1; x0 += SLICE) {
    for (let z0 = cellZ; z0 < cellZ + 1; z0 += SLICE) {
      const slice = sliceAt(planes, x0, z0, upright);
      if (slice) slices.push(slice);
    }
  }
  return slices;
}

function sliceAt(planes: readonly Plane[], x0: number, z0: number, upright: number): Solid | undefined {
  let y0 = -Infinity;
  let y1 = Infinity;
  let slope = 1;
  for (const { normal, offset } of planes) {
    const [nx, ny, nz] = normal;
    // A plane is taken at the slice's most outlying point, so that a thin wall cannot slip between two slices.
    const room = offset - Math.min(nx * x0, nx * (x0 + SLICE)) - Math.min(nz * z0, nz * (z0 + SLICE));
    if (Math.abs(ny) < 1e-6) {
      if (room < 1e-6) return undefined;
    } else if (ny < 0) {
      y0 = Math.max(y0, room / ny);
    } else if (room / ny < y1) {
      y1 = room / ny;
      slope = ny;
    }
  }
  if (y0 >= y1) return undefined;
  return { x0, z0, x1: x0 + SLICE, z1: z0 + SLICE, y0, y1, kind: slope < upright ? 'steep' : 'shape', isRough: true };
}
