/**
 * A quad is two 32-bit words.
 *
 * The first: bits 0-14 the x, y and z of its first cell; 15-17 its face; 18 set if it is part of a shape; 19-28 its
 * length along the face's two axes, less one, in cells or, for a shape, in sixteenths.
 * The second: bits 0-15 its block; then for a cube two bits of shade for each corner, and for a shape its start on the
 * two axes and its depth, four bits each.
 */
import type { Vec3 } from '@gable/core';

/** Each face's normal, and the axes `u` and `v` that its quads extend along. */
export const FACES = [0, 1, 2, 3, 4, 5].map((face) => {
  const axis = face >> 1;
  return { axis, sign: face & 1 ? 1 : -1, u: axis === 0 ? 2 : 0, v: axis === 1 ? 2 : 1 };
});

/** A mesh's quads come in ranges: opaque cubes by face, then other opaque quads, then those that blend. */
export const RANGES = 8;
export const OTHER_RANGE = 6;
export const BLENDED_RANGE = 7;

export const SHAPED = 1 << 18;

export interface Mesh {
  readonly quads: Uint32Array;
  /** Where each range ends, in quads. */
  readonly ends: readonly number[];
}

export interface Quad {
  readonly cell: Vec3;
  readonly face: number;
  readonly shaped: boolean;
  readonly size: readonly [u: number, v: number];
  readonly block: number;
  /** How many of three neighbours shade each corner, in the order (0, 0), (1, 0), (0, 1), (1, 1). */
  readonly shade: readonly number[];
}

export function decodeQuad(quads: Uint32Array, index: number): Quad {
  const place = quads[index * 2]!;
  const look = quads[index * 2 + 1]!;
  const shaped = (place & SHAPED) !== 0;
  const length = (shift: number) => (((place >> shift) & 31) + 1) / (shaped ? 16 : 1);
  return {
    cell: [place & 31, (place >> 5) & 31, (place >> 10) & 31],
    face: (place >> 15) & 7,
    shaped,
    size: [length(19), length(24)],
    block: look & 0xffff,
    shade: [16, 18, 20, 22].map((shift) => (shaped ? 0 : (look >> shift) & 3)),
  };
}
