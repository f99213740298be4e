import { definePlugin, option, port } from '@gable/core';
import terrain, { type Disc } from '@gable/plugin-terrain';

/** The land that the camera wants drawn with less detail. Lengths are in cells. */
export interface Outlook {
  /** The X of the point that the camera looks at. */
  readonly x: number;
  /** The Z of that point. */
  readonly z: number;
  /** The terrain draws what is closer than this. */
  readonly near: number;
  /** Nothing beyond this is drawn. */
  readonly far: number;
  /** The option `sharpness`, or less while the renderer saves time. */
  readonly sharpness: number;
}

/** The faces of one tile, which is a square of 32 by 32 coarse columns. */
export interface TileMesh {
  /** Two words for each quad. */
  readonly quads: Uint32Array;
  /** Where each range ends, in quads: one range for each direction of opaque faces, and one for those that blend. */
  readonly ends: readonly number[];
  /** The height of its lowest face. */
  readonly bottom: number;
  /** The height of its highest face. */
  readonly top: number;
}

/** Tiles that take the place of others, all in the same frame. Tiles are named by keys. */
export interface Swap {
  /** The tiles that go. */
  readonly removed: readonly number[];
  /** The tiles that come, or that have a new mesh. */
  readonly added: readonly (readonly [key: number, mesh: TileMesh])[];
}

/**
 * Draws the land beyond the terrain's own meshes in ever larger cells, out to `render.viewDistance`. It works in endless
 * worlds and in large maps, and shows edits. It changes only the picture.
 *
 * @example
 * ```ts
 * await ctx.run('set render.viewDistance 4096');
 * ```
 */
export default definePlugin({
  id: 'horizon',
  source: import.meta.url,
  runs: 'viewer',
  requires: [terrain],
  options: {
    /** Cells from the camera's target within which every block is drawn. With a shorter view, this plugin does nothing. */
    detailDistance: option.described(option.number(320, { min: 32, max: 4096 }), {
      help: 'Cells within which every block is drawn.',
    }),
    /** A coarse cell is at least this many of its own widths away. Twice the number takes about four times the memory. */
    sharpness: option.described(option.number(112, { min: 8, max: 256 }), {
      help: 'Higher draws distant land in smaller cells.',
    }),
  },
  ports: {
    /** What the camera wants drawn, or `null` for nothing. */
    outlook: port.input<Outlook | null>(null),
    /** Changes to the tiles. */
    swaps: port.event<{
      /** Says that all earlier tiles are void. */
      reset: boolean;
      /** The changes, in the order in which they are to be made. */
      swaps: readonly Swap[];
    }>(),
    /** The land that has its tiles. The horizon is complete when the radius has reached the outlook's `far`. */
    ready: port.state<Disc>({ x: 0, z: 0, radius: 0 }),
  },
});
