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

/** What draws the land beyond the terrain's own meshes, such as the `horizon` plugin. */
export interface Distant {
  /** Asked each frame. The terrain is meshed no further than this many cells from what the camera looks at. */
  radius(): number;
  /** Whether it draws this column of chunks itself, so that the terrain leaves it out. Call `changed` when that changes. */
  covers(cx: number, cz: number): boolean;
}

/** The terrain's side of a shared view. */
export interface Handover {
  /**
   * The part of the world that is meshed, or `null` if that is all that can be seen. It is `null` when the view distance
   * is within the radius, and in a map that is no wider than twice the radius.
   */
  readonly near: Disc | null;
  /** Grows whenever `has` may give another answer. */
  readonly revision: number;
  /** Whether all the meshes of a column of chunks have arrived. It has a meaning only while there is a `near`. */
  has(cx: number, cz: number): boolean;
  /** Says that `covers` gives other answers now. */
  changed(): void;
  /**
   * For a vertex shader. It defines `BlockLook blockLook(int block, int face)`, whose `colour` is the mean of that
   * face's texture in linear light, and which has the block's `opacity`, `grain` and `glow`.
   */
  readonly glsl: string;
  /** The uniforms that `glsl` needs. Ask for them in each pass. */
  uniforms(): Readonly<Record<string, unknown>>;
  /** Gives the whole view back to the terrain. That also happens when the plugin that asked stops. */
  end(): void;
}

/**
 * The `terrain` plugin's service on the main thread. It says what can be seen yet. The simulation has no need to wait,
 * because every cell is always there for it.
 */
export interface Terrain {
  /** Whether the voxels of an area have been meshed, and so can be seen. */
  isReady(area: Box): boolean;
  /** Resolves when the area has been meshed. In an endless world, that waits until it is within the view distance, or with `horizon` within its `detailDistance`. */
  whenReady(area: Box): Promise<void>;
  /** Asked each frame for the caps to draw. Hiding the cells over them is the job of a visibility function. */
  drawCaps(caps: () => Caps | null): Dispose;
  /** Leaves distant land to another plugin. If several ask, the first that is still running gets it. */
  handOver(distant: Distant): Handover;
}

/**
 * Draws the voxels. It meshes each chunk in the worker, and again after an edit. Without this plugin the voxels are
 * still there, but cannot be seen.
 */
export default definePlugin({
  id: 'terrain',
  source: import.meta.url,
  runs: 'viewer',
  mainService: service<Terrain>(),
  options: {
    /** How dark ambient occlusion makes a corner. At 0 there is none. */
    occlusion: option.number(0.75, { min: 0, max: 1 }),
    /** Whether an endless world leaves out the caves that the camera cannot see. The picture is the same either way. */
    cullCaves: option.boolean(true),
  },
  ports: {
    /** Chunks that have been meshed. */
    meshes: port.event<{
      /** Says that all earlier meshes are void. */
      reset: boolean;
      /** Each chunk's key and its mesh, which is `null` if it has nothing to draw. */
      chunks: readonly (readonly [key: number, mesh: Mesh | null])[];
    }>(),
    /** While the world is meshed only round the view: the columns of chunks that became whole or were dropped. */
    columns: port.event<{
      /** Says that all earlier columns are void. */
      reset: boolean;
      /** False while the whole map is meshed. */
      streamed: boolean;
      /** Whether the world has no edge. */
      endless: boolean;
      /** For each column, the key of its chunk at height 0, and whether all its meshes have been sent. */
      columns: readonly (readonly [key: number, whole: boolean])[];
    }>(),
    /** Whether another plugin draws what is beyond `view`. A large map with an edge is then not meshed whole. */
    handedOver: port.input(false),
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
