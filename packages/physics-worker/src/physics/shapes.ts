/** Gable's plain data in Rapier's terms. */
import * as R from '@dimforge/rapier3d';
import { type Box, type Quat, type Shape, type Vec3, add, length, rotate, scale, vec } from '@gable/core';
import { halfExtents } from '@gable/core/host';

export const toVector = ([x, y, z]: Vec3): R.Vector => ({ x, y, z });
export const toRotation = ([x, y, z, w]: Quat): R.Rotation => ({ x, y, z, w });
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
      const middle = scale(
        shape.points.reduce((sum, point) => add(sum, point)),
        1 / shape.points.length,
      );
      const inwards = (offset: Vec3) => add(middle, offset, length(offset) && less(length(offset)) / length(offset));
      const points = shrink > 0 ? shape.points.map((point) => inwards(add(point, middle, -1))) : shape.points;
      return new R.ConvexPolyhedron(new Float32Array(points.flat()), null);
    }
  }
}

export const cuboidOf = ({ min, max }: Box): R.Cuboid => new R.Cuboid(...scale(add(max, min, -1), 0.5));
export const centreOf = ({ min, max }: Box): Vec3 => scale(add(min, max), 0.5);

export function boundsOf(shape: Shape, position: Vec3, rotation: Quat): Box {
  const [x, y, z] = halfExtents(shape);
  const arms = [rotate([x, 0, 0], rotation), rotate([0, y, 0], rotation), rotate([0, 0, z], rotation)];
  const half =
    shape.type === 'ball'
      ? ([x, y, z] as const)
      : vec((axis) => arms.reduce((sum, arm) => sum + Math.abs(arm[axis]), 0));
  return { min: add(position, half, -1), max: add(position, half) };
}

export const inverse = ([x, y, z, w]: Quat): Quat => [-x, -y, -z, w];

export const product = ([x, y, z, w]: Quat, [a, b, c, d]: Quat): Quat => [
  w * a + x * d + y * c - z * b,
  w * b - x * c + y * d + z * a,
  w * c + x * b - y * a + z * d,
  w * d - x * a - y * b - z * c,
];
