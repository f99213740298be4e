/** A point or a direction. Y is up, and lengths are in cells. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** A rotation, as a quaternion of unit length. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** An axis-aligned box. As a box of cells it includes both corners; as a region of space it ends at `max`. */
export interface Box {
  /** The corner with the lowest coordinates. */
  readonly min: Vec3;
  /** The corner with the highest coordinates. */
  readonly max: Vec3;
}

/** A half-line that starts at `origin`. */
export interface Ray {
  /** The point where it starts. */
  readonly origin: Vec3;
  /** The way that it points. It need not be of unit length: distances along the ray are always in cells. */
  readonly direction: Vec3;
}

/** The number of ticks that the simulation runs in a second. */
export const TICK_RATE = 60;
/** The length of one tick of the simulation in seconds, which is 1/60. */
export const TICK = 1 / TICK_RATE;

/** The indexes of X, Y and Z in a vector. */
export const AXES = [0, 1, 2] as const;
/** The index of an axis in a vector: 0 for X, 1 for Y and 2 for Z. */
export type Axis = (typeof AXES)[number];

/** The vector `[0, 0, 0]`. */
export const ZERO: Vec3 = [0, 0, 0];

/** Builds a vector from a function that gives its part on each axis. */
export const vec = (part: (axis: Axis) => number): Vec3 => [part(0), part(1), part(2)];
/**
 * Gives `a + b × times` as a new vector. `times` is 1 by default, and -1 subtracts.
 *
 * @example
 * ```ts
 * const ahead = add([0, 5, 0], [0, 0, -1], 3); // [0, 5, -3]
 * const difference = add(ahead, [0, 5, 0], -1); // [0, 0, -3]
 * ```
 */
export const add = (a: Vec3, b: Vec3, times = 1): Vec3 => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
/** Multiplies each part of a vector by `times`, and gives a new vector. */
export const scale = (a: Vec3, times: number): Vec3 => [a[0] * times, a[1] * times, a[2] * times];
/** The dot product. For two unit vectors it is the cosine of the angle between them. */
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** The distance from the origin to `a`. */
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
/** The same direction at unit length. The vector must not be zero. */
export const normalize = (a: Vec3): Vec3 => scale(a, 1 / length(a));
/** The cross product `a × b`, which is perpendicular to both. X × Y gives Z. */
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** Whether two vectors are exactly equal. */
export const sameVec = (a: Vec3, b: Vec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
/** The cell that holds a point. */
export const cellAt = (point: Vec3): Vec3 => vec((axis) => Math.floor(point[axis]));
/** The nearest number to `value` from `low` to `high`. */
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** The box with this centre and this full size. */
export const boxAround = (centre: Vec3, size: Vec3): Box => ({
  min: add(centre, size, -0.5),
  max: add(centre, size, 0.5),
});

/** The box with these opposite corners, given in either order. */
export const boxBetween = (a: Vec3, b: Vec3): Box => ({
  min: vec((axis) => Math.min(a[axis], b[axis])),
  max: vec((axis) => Math.max(a[axis], b[axis])),
});

/** The smallest box that holds both. */
export const union = (a: Box, b: Box): Box => ({
  min: vec((axis) => Math.min(a.min[axis], b.min[axis])),
  max: vec((axis) => Math.max(a.max[axis], b.max[axis])),
});

/** Moves every face of a box outwards by `by` cells. */
export const grow = ({ min, max }: Box, by: number): Box => ({
  min: vec((axis) => min[axis] - by),
  max: vec((axis) => max[axis] + by),
});

/** Whether two regions share any volume. Touching is not overlapping. */
export const overlaps = (a: Box, b: Box): boolean =>
  AXES.every((axis) => a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis]);

/** Whether a point is inside a box or on its surface. */
export const contains = ({ min, max }: Box, point: Vec3): boolean =>
  AXES.every((axis) => point[axis] >= min[axis] && point[axis] <= max[axis]);

/** The region of space that a box of cells fills. */
export const regionOf = (cells: Box): Box => ({ min: cells.min, max: add(cells.max, [1, 1, 1]) });

/** The box of cells that a region of space reaches into. */
export const cellsOf = (region: Box): Box => ({
  min: cellAt(region.min),
  max: vec((axis) => Math.ceil(region.max[axis]) - 1),
});

/**
 * Makes a function that gives numbers from 0 up to 1. One seed gives the same sequence on every machine. In a worker
 * half, `ctx.random` is such a function.
 *
 * @example
 * ```ts
 * const random = seededRandom(7);
 * const height = 3 + Math.floor(random() * 4);
 * ```
 */
export function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return mix(state) / 2 ** 32;
  };
}

/** Scrambles the 32 bits of a whole number into an unsigned one, the same on every machine. It is a step for hashes. */
export function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/** Hashes text to an unsigned 32-bit number, the same on every machine. Each `seed` gives another hash. */
export function hashText(text: string, seed = 0): number {
  for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193) + 1;
  return mix(seed);
}
