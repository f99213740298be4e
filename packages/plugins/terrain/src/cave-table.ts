/**
 * A cave is air under a roof that is joined up within one chunk. A mesh lists its caves in a table, with a row of
 * numbers for each. The first row stands for all the rest of the chunk's air, which counts as open.
 *
 * A region in a row is six numbers: its lowest corner and its highest, in world space. It is empty if they are reversed.
 */

/** The region that holds the cave. */
export const EXTENT = 0;
/** The region that holds all the cave's cells which touch open air in the same chunk. */
export const MOUTH = 6;
/** For each face of the chunk, the flat region in which this air meets air of the next chunk. */
export const doorAt = (face: number): number => 12 + face * 6;
/** For each direction, the first of the quads that face this air, and the one after their last. */
export const STARTS = 48;
export const ENDS = 54;
export const CAVE_ROW = 60;
