/**
 * A quad is two 32-bit words.
 *
 * The first: bits 0-14 the x, y and z of its first cell; 15-17 its face; 18 set if it is part of a shape; 19-28 its
 * length along the face's two axes, less one, in cells or, for a shape, in sixteenths.
 * The second: bits 0-15 its block; then for a cube two bits of shade for each corner, and for a shape its start on the
 * two axes and its depth, four bits each.
 */
import type { Vec3 } from '@gable/core';

/** The six faces of a cell, in the order -X, +X, -Y, +Y, -Z and +Z. */
export const FACES = [0, 1, 2, 3, 4, 5].map((face) => {
  const axis = face >> 1;
  return {
    /** The axis that the face is perpendicular to: 0 for X, 1 for Y and 2 for Z. */
    axis,
    /** Whether it faces up that axis (1) or down it (-1). */
    sign: face & 1 ? 1 : -1,
    /** The first axis that its quads extend along. */
    u: axis === 0 ? 2 : 0,
    /** The second axis that they extend along. */
    v: axis === 1 ? 2 : 1,
  };
});

/** A mesh's quads come in ranges: opaque cubes by face, then other opaque quads, then those that blend. */
export const RANGES = 8;
export const OTHER_RANGE = 6;
export const BLENDED_RANGE = 7;

export const SHAPED = 1 << 18;

/** The visible faces of one chunk, merged into rectangles that are called quads. */
export interface Mesh {
  /** Two words for each quad. {@link decodeQuad} reads them. */
  readonly quads: Uint32Array;
  /** Where each range ends, in quads. */
  readonly ends: readonly number[];
  /** Says which quads face which cave, so that hidden ones are not drawn. Its layout is the plugin's own, and may change. */
  readonly caves?: Int32Array;
}

/** One rectangle of a {@link Mesh}, unpacked. */
export interface Quad {
  /** Its first cell, counted from the chunk's corner. */
  readonly cell: Vec3;
  /** The way that it faces, as an index into {@link FACES}. */
  readonly face: number;
  /** Whether it is part of a shaped block, such as stairs, and not of a cube. */
  readonly shaped: boolean;
  /** Its length in cells along the face's axes `u` and `v`. */
  readonly size: readonly [u: number, v: number];
  /** The palette index of its block. */
  readonly block: number;
  /** How many of three neighbours shade each corner, in the order (0, 0), (1, 0), (0, 1), (1, 1). */
  readonly shade: readonly number[];
}

/** Unpacks the quad at `index` in a mesh's `quads`, for tests and tools. */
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
