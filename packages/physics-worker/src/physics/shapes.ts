/** Gable's plain data in Rapier's terms. */
import * as R from '@dimforge/rapier3d';
import { type Box, type Quat, type Shape, type Vec3, add, length, rotatedHalfSize, scale, vec } from '@gable/core';
import { halfExtents } from '@gable/core/host';

// These run for every moving body in every tick, where taking an array apart in the parameters would make garbage.
export const toVector = (v: Vec3): R.Vector => ({ x: v[0], y: v[1], z: v[2] });
export const toRotation = (q: Quat): R.Rotation => ({ x: q[0], y: q[1], z: q[2], w: q[3] });
export const fromVector = ({ x, y, z }: R.Vector): Vec3 => [x, y, z];
export const UNTURNED: R.Rotation = { x: 0, y: 0, z: 0, w: 1 };
export const AT_REST: R.Vector = { x: 0, y: 0, z: 0 };

/** To Rapier, flush contact is overlap. Shapes that are tested against others are made smaller by this much. */
export const FLUSH = 0.001;

export function toShape(shape: Shape, shrink = 0): R.Shape {
  const less = (half: number) => Math.max(half - shrink, half / 2);
  switch (shape.type) {
    case 'box':
      return new R.Cuboid(...vec((axis) => less(shape.size[axis] / 2)));
    case 'ball':
      return new R.Ball(less(shape.radius));
    case 'capsule':
      return new R.Capsule(shape.height / 2 - shape.radius, less(shape.radius));
    case 'cylinder':
      return new R.Cylinder(less(shape.height / 2), less(shape.radius));
    case 'hull': {
      const points = shrink > 0 ? drawnIn(shape.points, less) : shape.points;
      return new R.ConvexPolyhedron(new Float32Array(points.flat()), null);
    }
  }
}

/** Moves points towards their middle. `less` gives each one's new distance from it. */
function drawnIn(points: readonly Vec3[], less: (distance: number) => number): Vec3[] {
  const sum = points.reduce((total, point) => add(total, point));
  const middle = scale(sum, 1 / points.length);
  return points.map((point) => {
    const offset = add(point, middle, -1);
    const distance = length(offset);
    return distance === 0 ? middle : add(middle, offset, less(distance) / distance);
  });
}

export const cuboidOf = ({ min, max }: Box): R.Cuboid => new R.Cuboid(...scale(add(max, min, -1), 0.5));
export const centreOf = ({ min, max }: Box): Vec3 => scale(add(min, max), 0.5);

export function boundsOf(shape: Shape, position: Vec3, rotation: Quat): Box {
  const unturned = halfExtents(shape);
  const turned = shape.type !== 'ball' && (rotation[0] !== 0 || rotation[1] !== 0 || rotation[2] !== 0);
  const half = turned ? rotatedHalfSize(unturned, rotation) : unturned;
  return { min: add(position, half, -1), max: add(position, half) };
}

/** The shape of a query, shrunk by `FLUSH`, where the query puts it. */
export interface Placed {
  readonly shape: R.Shape;
  readonly position: Vec3;
  readonly rotation: R.Rotation;
  readonly bounds: Box;
}
