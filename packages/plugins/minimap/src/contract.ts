import { type Dispose, type Vec3, definePlugin, option, port, service } from '@gable/core';

/** A square of the world as seen from above, with a pixel for each column of cells. */
export interface Picture {
  /** The X of its first column. */
  readonly x0: number;
  /** The Z of its first column. */
  readonly z0: number;
  /** The number of pixels along each side. */
  readonly size: number;
  /** Red, green, blue and alpha for each pixel, with a row for each Z. */
  readonly pixels: Uint8ClampedArray;
}

/** A dot on the map. */
export interface Mark {
  /** Its colour, as `#rrggbb`. */
  readonly colour: string;
  /** Where it is in the world. It is called in each frame. With `undefined`, the dot is hidden. */
  readonly position: () => Vec3 | undefined;
}

/** The `minimap` plugin's service on the main thread. */
export interface Minimap {
  /** Shows a dot until the result is called. One that lies beyond the map stays at its rim, in its direction. */
  addMark(mark: Mark): Dispose;
}

/** Shows a small map of the world from above. With the `occlusion` plugin it outlines the room that is open. */
export default definePlugin({
  id: 'minimap',
  source: import.meta.url,
  runs: 'viewer',
  optional: ['occlusion'],
  mainService: service<Minimap>(),
  options: {
    /** The width of the land that it shows, in cells. */
    span: option.integer(64, { min: 16, max: 512 }),
    /** Its width on the page, in CSS pixels. */
    size: option.integer(150, { min: 32, max: 1024 }),
  },
  ports: {
    /** The column to draw round. Nothing is drawn until there is one. */
    centre: port.input<readonly [x: number, z: number] | null>(null),
    /** Says that other cells are hidden now. */
    redraw: port.command(),
    /** The latest picture, or `null` before the first. */
    picture: port.state<Picture | null>(null),
  },
});

/** The centre moves in steps of this many cells, and the picture has as many to spare. */
export const STRIDE = 16;
