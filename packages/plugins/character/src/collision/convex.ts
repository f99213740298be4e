import { type Entity, type Quat, type Shape, type Vec3, add, dot, length, rotate, scale, unrotate } from '@gable/core';
import { separate } from './gjk.ts';
import {
  DOWN,
  type Identity,
  type Kind,
  type Obstacle,
  type Separation,
  type Size,
  UP,
  flatLength,
} from './obstacle.ts';

/**
 * The character is taken as a slightly smaller cylinder with a skin of this thickness. The smaller one still has a
 * distance and a direction to what the character touches.
 */
const SKIN = 0.002;
/** Where the character is inside, it is shrunk to these shares of its size in turn, to find the nearest way out. */
const SHRINKINGS = [0.9, 0.5, 0.05];
const AXIS_WAYS: readonly Vec3[] = [UP, DOWN, [1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];

/** A body's shape, and where it is. */
export interface Placed {
  readonly shape: Shape;
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** A body of any shape, turned in any way. */
export class Convex implements Obstacle {
  readonly entity: Entity | null;
  readonly kind: Kind;
  readonly min: Vec3;
  readonly max: Vec3;
  readonly size: Size;
  readonly #placed: Placed;

  constructor({ entity, kind, min, max }: Identity, size: Size, placed: Placed) {
    this.entity = entity;
    this.kind = kind;
    this.min = min;
    this.max = max;
    this.size = size;
    this.#placed = placed;
  }

  separation(feet: Vec3): Separation {
    const apart = this.#separate(feet, 1);
    if (apart) return { gap: apart.gap - SKIN, normal: apart.normal };

    const normals = AXIS_WAYS.map((way) => rotate(way, this.#placed.rotation));
    for (const share of SHRINKINGS) {
      const shrunk = this.#separate(feet, share);
      if (!shrunk) continue;
      normals.push(shrunk.normal);
      break;
    }
    const planes = normals.map((normal) => ({ gap: this.gapAlong(feet, normal), normal }));
    return planes.reduce((best, plane) => (plane.gap > best.gap ? plane : best));
  }

  gapAlong(feet: Vec3, normal: Vec3): number {
    return -dot(this.#farthest(this.#offsetFrom(feet), normal, 1), normal) - SKIN;
  }

  #separate(feet: Vec3, share: number): Separation | undefined {
    const offset = this.#offsetFrom(feet);
    return separate((way) => this.#farthest(offset, way, share), scale(offset, -1));
  }

  /** From the character's middle to the body's. Everything is measured from there, for precision far from the origin. */
  #offsetFrom([x, y, z]: Vec3): Vec3 {
    return add(this.#placed.position, [x, y + this.size.height / 2, z], -1);
  }

  /** The last point in a direction of the body, grown by a share of the character's cylinder. */
  #farthest(offset: Vec3, way: Vec3, share: number): Vec3 {
    const { shape, rotation } = this.#placed;
    const ofBody = rotate(farthestOf(shape, unrotate(way, rotation)), rotation);
    const ofCharacter = farthestOfCylinder(this.size.radius - SKIN, this.size.height / 2 - SKIN, way);
    return add(add(offset, ofBody), ofCharacter, share);
  }
}

const signed = (size: number, way: number) => (way < 0 ? -size : size);

function farthestOfCylinder(radius: number, halfHeight: number, way: Vec3): Vec3 {
  const flat = flatLength(way);
  const toRim = flat > 1e-14 ? radius / flat : 0;
  return [way[0] * toRim, signed(halfHeight, way[1]), way[2] * toRim];
}

function farthestOfBall(radius: number, way: Vec3): Vec3 {
  const size = length(way);
  return size > 0 ? scale(way, radius / size) : [radius, 0, 0];
}

/** A shape's last point in a direction, both in its own frame. */
function farthestOf(shape: Shape, way: Vec3): Vec3 {
  switch (shape.type) {
    case 'box':
      return [signed(shape.size[0] / 2, way[0]), signed(shape.size[1] / 2, way[1]), signed(shape.size[2] / 2, way[2])];
    case 'ball':
      return farthestOfBall(shape.radius, way);
    case 'capsule':
      return add(farthestOfBall(shape.radius, way), UP, signed(shape.height / 2 - shape.radius, way[1]));
    case 'cylinder':
      return farthestOfCylinder(shape.radius, shape.height / 2, way);
    case 'hull':
      return shape.points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best));
  }
}
