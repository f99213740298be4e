/**
 * Rotations, as unit quaternions and as 3×3 matrices. Angles are in radians, and a positive angle turns
 * anticlockwise as seen from the tip of its axis.
 *
 * Apart from `turn` and `writeYawPitch`, which take sines, everything here gives the same bits on every machine.
 * Recordings depend on those bits, so the order of the arithmetic must not change. That is also why these do not call
 * gl-matrix, which adds in another order. For 4×4 matrices and spherical blending in code that draws, use gl-matrix.
 */
import { type Quat, type Vec3, add, cross, dot, normalize, scale, vec } from './math.ts';

/** The rotation that leaves everything as it is. */
export const IDENTITY: Quat = [0, 0, 0, 1];

/**
 * Gives the rotation by `radians` about a unit axis. A positive angle turns anticlockwise as seen from the axis's tip.
 *
 * @example
 * ```ts
 * const quarterLeft = turn([0, 1, 0], Math.PI / 2);
 * ```
 */
export function turn(axis: Vec3, radians: number): Quat {
  return [...scale(axis, Math.sin(radians / 2)), Math.cos(radians / 2)];
}

/**
 * Rotates a point about the origin. This takes an offset along a body's own axes to the world's axes.
 *
 * @example
 * ```ts
 * // In a worker half: the point two cells along a body's own -Z.
 * const nose = add(ctx.physics.positionOf(entity), rotate([0, 0, -2], ctx.physics.rotationOf(entity)));
 * ```
 */
export function rotate(point: Vec3, [x, y, z, w]: Quat): Vec3 {
  const twice = scale(cross([x, y, z], point), 2);
  return add(add(point, twice, w), cross([x, y, z], twice));
}

/** The rotation that undoes a unit quaternion. */
export const invertQuat = ([x, y, z, w]: Quat): Quat => [-x, -y, -z, w];

/** Undoes `rotate`. This takes an offset in the world's axes to a body's own axes. */
export const unrotate = (point: Vec3, rotation: Quat): Vec3 => rotate(point, invertQuat(rotation));

/** The product `outer × inner`: the rotation that turns by `inner` first, and then by `outer`. */
export function multiplyQuats(outer: Quat, inner: Quat): Quat {
  const [x, y, z, w] = outer;
  const [a, b, c, d] = inner;
  return [
    w * a + x * d + y * c - z * b,
    w * b - x * c + y * d + z * a,
    w * c + x * b - y * a + z * d,
    w * d - x * a - y * b - z * c,
  ];
}

/** The length of a quaternion, which is 1 for a rotation. */
export const quatLength = ([x, y, z, w]: Quat): number => Math.sqrt(x * x + y * y + z * z + w * w);

/**
 * Scales a quaternion, which must not be all zero, to unit length. One whose length is already within 0.00001 of 1
 * keeps its numbers, so that a rotation does not drift each time that it is saved and opened.
 */
export function normalizeQuat(rotation: Quat): Quat {
  const [x, y, z, w] = rotation;
  const size = quatLength(rotation);
  if (Math.abs(size - 1) < 1e-5) return [x, y, z, w];
  return [x / size, y / size, z / size, w / size];
}

/** The shortest rotation that takes one unit direction to another. */
export function turnBetween(from: Vec3, to: Vec3): Quat {
  const cosine = dot(from, to);
  if (cosine >= -0.999999) return normalizeQuat([...cross(from, to), 1 + cosine]);
  // The directions are opposite, so half a turn about any perpendicular axis will do.
  const aside: Vec3 = Math.abs(from[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0];
  return [...normalize(cross(aside, from)), 0];
}

/** Half the size of the smallest axis-aligned box round a rotated box, given half the size of that box. */
export function rotatedHalfSize([x, y, z]: Vec3, rotation: Quat): Vec3 {
  const armX = rotate([x, 0, 0], rotation);
  const armY = rotate([0, y, 0], rotation);
  const armZ = rotate([0, 0, z], rotation);
  return vec((axis) => Math.abs(armX[axis]) + Math.abs(armY[axis]) + Math.abs(armZ[axis]));
}

/** The fields in which `Transform` and `Pose` hold a rotation. */
type QuatField = 'qx' | 'qy' | 'qz' | 'qw';

/** Reads a rotation from the store of `Transform` or `Pose`, at an entity's index. */
export function readQuat(
  columns: Readonly<Record<QuatField, { readonly [index: number]: number }>>,
  index: number,
): Quat {
  return [columns.qx[index]!, columns.qy[index]!, columns.qz[index]!, columns.qw[index]!];
}

/** Writes a rotation at an entity's index, into the columns that a store's `write(index)` returns. */
export function writeQuat(
  columns: Record<QuatField, { [index: number]: number }>,
  index: number,
  rotation: Quat,
): void {
  columns.qx[index] = rotation[0];
  columns.qy[index] = rotation[1];
  columns.qz[index] = rotation[2];
  columns.qw[index] = rotation[3];
}

/**
 * Like `writeQuat`, for the rotation that turns by `pitch` about X (0 by default), and then by `yaw` about Y.
 * It allocates nothing, so it suits code that runs for many entities in every frame.
 */
export function writeYawPitch(
  columns: Record<QuatField, { [index: number]: number }>,
  index: number,
  yaw: number,
  pitch = 0,
): void {
  const yawSin = Math.sin(yaw / 2);
  const yawCos = Math.cos(yaw / 2);
  const pitchSin = Math.sin(pitch / 2);
  const pitchCos = Math.cos(pitch / 2);
  columns.qx[index] = yawCos * pitchSin;
  columns.qy[index] = yawSin * pitchCos;
  columns.qz[index] = -yawSin * pitchSin;
  columns.qw[index] = yawCos * pitchCos;
}

/** A 3×3 matrix, as its three rows. Unlike a quaternion, it can mirror, and it holds a quarter turn exactly. */
export type Mat3 = readonly [Vec3, Vec3, Vec3];

/** The matrix that leaves everything as it is. */
export const IDENTITY_MAT3: Mat3 = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The product `matrix × point`: where the matrix takes a point. */
export const applyMat3 = (matrix: Mat3, point: Vec3): Vec3 => vec((row) => dot(matrix[row], point));

/** Swaps rows and columns. For a matrix that only rotates or mirrors, the result undoes it. */
export function transposeMat3([a, b, c]: Mat3): Mat3 {
  return [
    [a[0], b[0], c[0]],
    [a[1], b[1], c[1]],
    [a[2], b[2], c[2]],
  ];
}

/** The product `outer × inner`: the matrix that applies `inner` first, and then `outer`. */
export function multiplyMat3(outer: Mat3, inner: Mat3): Mat3 {
  const columns = transposeMat3(inner);
  return [applyMat3(columns, outer[0]), applyMat3(columns, outer[1]), applyMat3(columns, outer[2])];
}
