import { definePlugin, option, port } from '@gable/core';

/** The world from above: `size` × `size` pixels of RGBA, a row for each z, from the column (x0, z0). */
export interface Picture {
  readonly x0: number;
  readonly z0: number;
  readonly size: number;
  readonly pixels: Uint8ClampedArray;
}

export default definePlugin({
  id: 'minimap',
  source: import.meta.url,
  optional: ['occlusion'],
  options: {
    /** Cells across. */
    span: option.integer(64, { min: 16, max: 512 }),
    /** CSS pixels across. */
    size: option.integer(150, { min: 32, max: 1024 }),
  },
  ports: {
    /** The column to draw round. Nothing is drawn until there is one. */
    centre: port.input<readonly [x: number, z: number] | null>(null),
    /** Says that other cells are hidden now. */
    redraw: port.command(),
    picture: port.state<Picture | null>(null),
  },
});

/** The centre moves in steps of this many cells, and the picture has as many to spare. */
export const STRIDE = 16;
