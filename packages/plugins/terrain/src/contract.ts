import { type Box, type Dispose, definePlugin, option, port, service } from '@gable/core';
import type { Mesh } from './quads.ts';

export { FACES, RANGES, decodeQuad } from './quads.ts';
export type { Mesh, Quad } from './quads.ts';

/** All that is within `radius` of a point, seen from above. */
export interface Disc {
  /** The X of its middle, in cells. */
  readonly x: number;
  /** The Z of its middle, in cells. */
  readonly z: number;
  /** Its radius, in cells. */
  readonly radius: number;
}

/** Columns of cells that are hidden from some height up. */
export interface Cut {
  /** The X of its first column. */
  readonly x0: number;
  /** The Z of its first column. */
  readonly z0: number;
  /** The number of columns along X. */
  readonly width: number;
  /** The number of columns along Z. */
  readonly depth: number;
  /** The lowest hidden cell of each column, at `(z - z0) * width + x - x0`, or `Infinity`. */
  readonly heights: Float32Array;
  /** The cells from this height up show again. It may be `Infinity`. */
  readonly top: number;
  /** Blocks that are no `roof`, such as leaves, are left whole, and so get no caps. It is false by default. */
  readonly roofsOnly?: boolean;
}

/** Faces that close the terrain where it has been cut, in the darkened look of their blocks. */
export interface Caps {
  /** Answers of the port `caps`. Each is sent to the GPU once, so it must not be changed. */
  readonly lists: readonly Int32Array[];
  /** The colour of the line where a cap meets the air. */
  readonly outline: string;
}

/**
 * The `terrain` plugin's service on the main thread. It says what can be seen yet. The simulation has no need to wait,
 * because every cell is always there for it.
 */
export interface Terrain {
  /** Whether the voxels of an area have been meshed, and so can be seen. */
  isReady(area: Box): boolean;
  /** Resolves when the area has been meshed. In an endless world, that waits until it is within the view distance. */
  whenReady(area: Box): Promise<void>;
  /** Asked each frame for the caps to draw. Hiding the cells over them is the job of a visibility function. */
  drawCaps(caps: () => Caps | null): Dispose;
}

/**
 * Draws the voxels. It meshes each chunk in the worker, and again after an edit. Without this plugin the voxels are
 * still there, but cannot be seen.
 */
export default definePlugin({
  id: 'terrain',
  source: import.meta.url,
  mainService: service<Terrain>(),
  options: {
    /** How dark ambient occlusion makes a corner. At 0 there is none. */
    occlusion: option.number(0.75, { min: 0, max: 1 }),
  },
  ports: {
    /** Chunks that have been meshed. */
    meshes: port.event<{
      /** Says that all earlier meshes are void. */
      reset: boolean;
      /** Each chunk's key and its mesh, which is `null` if it has nothing to draw. */
      chunks: readonly (readonly [key: number, mesh: Mesh | null])[];
    }>(),
    /** The share of the chunks that a world began with that have been meshed. */
    progress: port.state(0),
    /** The land that the camera wants meshed. */
    view: port.input<Disc | null>(null),
    /** The land that has been meshed. */
    ready: port.state<Disc>({ x: 0, z: 0, radius: 0 }),
    /**
     * The faces that a cut lays bare, as four numbers each. Three are the cell. The last has the block in bits 0 to 15,
     * the index into `FACES` in bits 16 to 18, and above those a bit for each edge that meets the air.
     */
    caps: port.request<Cut, Int32Array>(),
  },
});
