import * as check from '../check.ts';
import { type Box, type Vec3, boxBetween, cross, dot, sameVec, scale, vec } from '../math.ts';

/** One box of a block's shape: `[x0, y0, z0, x1, y1, z1]` in whole sixteenths of a cell, with the low corner first. */
export type ShapeBox = readonly [number, number, number, number, number, number];

/** The boxes of each named shape of block, before any rotation. */
export const SHAPES = {
  /** The whole cell. */
  cube: [[0, 0, 0, 16, 16, 16]],
  /** The lower half of the cell. */
  slab: [[0, 0, 0, 16, 8, 16]],
  /** Two steps that rise towards -Z. */
  stairs: [
    [0, 0, 0, 16, 8, 16],
    [0, 8, 0, 16, 16, 8],
  ],
  /** An upright post, half a cell wide. */
  pillar: [[4, 0, 4, 12, 16, 12]],
  /** A post with two rails that run along X. */
  fence: [
    [6, 0, 6, 10, 16, 10],
    [0, 4, 7, 16, 7, 9],
    [0, 11, 7, 16, 14, 9],
  ],
} as const satisfies Record<string, readonly ShapeBox[]>;

/** The shape of a block: the name of one of the {@link SHAPES}, or up to 32 boxes of your own. */
export type BlockShape = keyof typeof SHAPES | readonly ShapeBox[];

const MOST_BOXES = 32;

export function checkShape(name: string, shape: unknown): BlockShape {
  if (!Array.isArray(shape)) return check.choice(name, shape, Object.keys(SHAPES) as (keyof typeof SHAPES)[]);
  if (shape.length === 0) check.refuse(name, 'at least one box', shape);
  return check.list(name, shape, MOST_BOXES).map((box) => {
    const parts = check.list(name, box).map((part) => check.integer(`a box of ${name}`, part, 0, 16));
    if (parts.length === 6 && parts.slice(0, 3).every((low, axis) => low < parts[axis + 3]!))
      return parts as unknown as ShapeBox;
    return check.refuse(`a box of ${name}`, '[x0, y0, z0, x1, y1, z1], with the low corner first', box);
  });
}

/** One of the 24 ways to turn a block, as two unit vectors along the world's axes. */
export interface Orientation {
  /** Where the shape's own +Y points. */
  readonly up: Vec3;
  /** Where the shape's own -Z points. */
  readonly forward: Vec3;
}

const DIRECTIONS: readonly Vec3[] = [
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, -1],
  [-1, 0, 0],
  [0, 0, 1],
  [1, 0, 0],
];

/** A block's `rotation` indexes this list, which maps depend on. 0 to 3 are quarter turns about Y; 4 to 7 are upside down. */
export const ORIENTATIONS: readonly Orientation[] = DIRECTIONS.flatMap((up) =>
  DIRECTIONS.filter((forward) => dot(up, forward) === 0).map((forward) => ({ up, forward })),
);

/** Gives the `rotation` that turns a block this way, or -1 if the vectors are not perpendicular unit axes. */
export const rotationOf = ({ up, forward }: Orientation): number =>
  ORIENTATIONS.findIndex((other) => sameVec(other.up, up) && sameVec(other.forward, forward));

/** Gives the boxes of a shape after a rotation, with coordinates from 0 to 1 within the cell. */
export function boxesOf(shape: BlockShape, rotation: number): Box[] {
  const { up, forward } = ORIENTATIONS[rotation]!;
  const right = cross(forward, up);
  const place = (x: number, y: number, z: number) =>
    scale(
      vec((axis) => 8 + right[axis] * (x - 8) + up[axis] * (y - 8) - forward[axis] * (z - 8)),
      1 / 16,
    );
  const boxes: readonly ShapeBox[] = typeof shape === 'string' ? SHAPES[shape] : shape;
  return boxes.map(([x0, y0, z0, x1, y1, z1]) => boxBetween(place(x0, y0, z0), place(x1, y1, z1)));
}
