/** How much of a body is in liquid. The body is taken as up to 27 equal parts, each of which is wet up to some height. */
import {
  type Quat,
  type Shape,
  TICK,
  Trait,
  type Vec3,
  ZERO,
  add,
  dot,
  rotate,
  rotatedHalfSize,
  scale,
  vec,
} from '@gable/core';
import { halfExtents } from '@gable/core/host';
import type { ReadonlyGrid } from '../grid/grid.ts';

export interface Immersion {
  /** The share of the body's volume that is in liquid, above 0 and up to 1. */
  readonly share: number;
  /** The middle of that volume, in world space. */
  readonly centre: Vec3;
}

/** Where a body is, and how it moves. */
export interface Moving {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

interface Parts {
  /** The middle of each, in the body's own frame. */
  readonly centres: readonly Vec3[];
  readonly half: Vec3;
}

/** A part counts as at least twice this tall, or a thin board would go from dry to wet in one tick, and shake. */
const LEAST_HALF_HEIGHT = 0.05;
const THIRDS = [-1, 0, 1];
const PLACES = THIRDS.flatMap((x) => THIRDS.flatMap((y) => THIRDS.map((z): Vec3 => [x, y, z])));

const partsByShape = new WeakMap<Shape, Parts>();

/**
 * Nothing, for a body that is dry. Each part is taken at the height that it is about to reach. A force that lags a
 * step behind would make a light body bob ever higher.
 */
export function immersionOf(grid: ReadonlyGrid, shape: Shape, moving: Moving): Immersion | undefined {
  const { position, rotation, velocity, spin } = moving;
  if (!partsByShape.has(shape)) partsByShape.set(shape, partsOf(shape));
  const { centres, half } = partsByShape.get(shape)!;
  const halfHeight = Math.max(rotatedHalfSize(half, rotation)[1], LEAST_HALF_HEIGHT);
  // Turning the axes once is much quicker than turning each part.
  const right = rotate([1, 0, 0], rotation);
  const up = rotate([0, 1, 0], rotation);
  const back = rotate([0, 0, 1], rotation);
  let wetParts = 0;
  let moment = ZERO;
  for (const centre of centres) {
    const x = right[0] * centre[0] + up[0] * centre[1] + back[0] * centre[2];
    const y = right[1] * centre[0] + up[1] * centre[1] + back[1] * centre[2];
    const z = right[2] * centre[0] + up[2] * centre[1] + back[2] * centre[2];
    const rise = (velocity[1] + spin[2] * x - spin[0] * z) * TICK;
    const wet = wetShare(grid, position[0] + x, position[1] + y + rise, position[2] + z, halfHeight);
    if (wet === 0) continue;
    wetParts += wet;
    moment = add(moment, [x, y - (1 - wet) * halfHeight, z], wet);
  }
  if (wetParts === 0) return undefined;
  return { share: wetParts / centres.length, centre: add(position, moment, 1 / wetParts) };
}

/** The share of an upright line through a point that lies in liquid. */
function wetShare(grid: ReadonlyGrid, x: number, y: number, z: number, halfHeight: number): number {
  const bottom = y - halfHeight;
  const top = y + halfHeight;
  let wet = 0;
  for (let cell = Math.floor(bottom); cell < top; cell++) {
    if (grid.is(Math.floor(x), cell, Math.floor(z), Trait.LIQUID))
      wet += Math.min(top, cell + 1) - Math.max(bottom, cell);
  }
  return wet / (top - bottom);
}

function partsOf(shape: Shape): Parts {
  if (shape.type === 'hull') return partsOfHull(shape.points);
  const third = scale(halfExtents(shape), 2 / 3);
  const isCorner = ([x, y, z]: Vec3) => x !== 0 && y !== 0 && z !== 0;
  const places = shape.type === 'box' ? PLACES : PLACES.filter((place) => !isCorner(place));
  return { centres: places.map((place) => vec((axis) => place[axis] * third[axis])), half: scale(third, 0.5) };
}

/** A hull need not lie round its body's origin, so its parts lie halfway between its own middle and its points. */
function partsOfHull(points: readonly Vec3[]): Parts {
  const sum = points.reduce((total, point) => add(total, point));
  const middle = scale(sum, 1 / points.length);
  const outermost = (way: Vec3) => points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best));
  const outline = points.length <= PLACES.length ? points : PLACES.map(outermost);
  const arms = outline.map((point) => scale(add(point, middle, -1), 0.5));
  const half = vec((axis) => Math.max(...arms.map((arm) => Math.abs(arm[axis]))));
  return { centres: arms.map((arm) => add(middle, arm)), half };
}
