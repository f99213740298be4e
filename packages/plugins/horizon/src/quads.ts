/**
 * A quad is one face of a box of coarse columns, in two 32-bit words.
 *
 * The first: bits 0-4 and 5-9 the box's first column in x and z; 10-12 the face, in the order -X, +X, -Y, +Y, -Z, +Z;
 * 13-17 its length in columns, along x or for a face of X along z; 18-23 its breadth, in columns along z or for a wall
 * in cells upwards; 24-27 and 28-31 how the land tilts there in x and in z. Length and breadth are stored less one.
 * The second: bits 0-15 the block; 16-31 the height of the face's lowest point over the tile's `bottom`.
 */
export const Z_SHIFT = 5;
export const FACE_SHIFT = 10;
export const LENGTH_SHIFT = 13;
export const BREADTH_SHIFT = 18;
export const TILT_SHIFT = 24;
export const TALLEST_WALL = 64;
export const TALLEST_TILE = 65_535;

/** A slope's four bits are `slope / (1 + |slope|)` in this many steps each way, plus `LEVEL`. */
export const TILT_STEPS = 7;
export const LEVEL = 8;
/** The tilt of a face that is lit by its own direction alone. */
export const NO_TILT = 0;

export const BOTTOM = 2;
export const TOP = 3;

/** The face of each opaque range. What faces a camera above is then one run in three views out of four. */
export const RANGE_FACES = [BOTTOM, 0, 4, TOP, 1, 5];
export const BLENDED_RANGE = 6;
