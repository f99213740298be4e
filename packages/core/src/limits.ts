/**
 * The limits of a world. Edits, `MapBuilder`, the writer and the reader all take them from here, so whatever can be made
 * can be saved, and whatever can be saved can be opened.
 */

/** Positions and cells lie within this distance of the origin on each axis. */
export const WORLD_LIMIT = 1_000_000;

/** The most bytes in a file. It is the only limit on entities and on the plugins' state. */
export const LARGEST_FILE: number = 256 * 2 ** 20;

/** The most bytes of a file that edits may fill with cells. The rest is left for blocks, markers and sections. */
export const MOST_CELL_BYTES: number = 224 * 2 ** 20;

/** The most chunks in a world; in an endless one, the most that differ from the generator's. */
export const MOST_CHUNKS: number = 2 ** 17;

/** The most chunks that are held as plain cells at one time, at 64 KiB each. A world keeps its other chunks packed. */
export const MOST_UNPACKED_CHUNKS: number = 2 ** 14;

/** The most cells in the box of one edit or one read: a cube of 512. */
export const MOST_CELLS_AN_EDIT: number = 2 ** 27;

/** The most entries in a palette, air included. */
export const MOST_BLOCKS: number = 2 ** 16;

/** The most characters in a block's name, with the `@N` of a rotation. */
export const LONGEST_BLOCK_NAME = 100;

/** The most markers besides one `spawn`, which an endless world adds by itself. */
export const MOST_MARKERS = 100_000;

/** How deep one value may be nested: a plugin's state, an option, a marker's data or a component's field. */
export const DEEPEST_JSON = 64;
