/** A model as plain arrays, whatever file it came from. */

/** A corner is its position, normal, texture coordinates, linear colour, four slots and their four weights. */
export const CORNER = 20;
export const FIELD_SIZES = [3, 3, 2, 4, 4, 4];
/** A node's pose is its translation, rotation and scale. */
export const POSE = 10;
/** Where each of those starts within a node's pose. */
export const TRANSLATION = 0;
export const ROTATION = 3;
export const SCALE = 7;

/** All the triangles that share a material. */
export interface Part {
  readonly corners: Float32Array;
  readonly indexes: Uint32Array;
  readonly texture: {
    readonly image: ImageBitmap;
    readonly crisp: boolean;
    readonly wrap: readonly [s: GLenum, t: GLenum];
  } | null;
  readonly blends: boolean;
  /** Texels less opaque than this are left out. */
  readonly cutoff: number;
  readonly glow: number;
}

export interface Track {
  /** Where in a pose of all nodes its values go, and how many there are. Four are a rotation. */
  readonly offset: number;
  readonly size: number;
  readonly times: Float32Array;
  readonly values: Float32Array;
  readonly interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
}

export interface Clip {
  readonly duration: number;
  readonly tracks: readonly Track[];
}

export interface Rig {
  /** Each node's parent, which comes before it, or -1. */
  readonly parents: readonly number[];
  readonly rest: Float32Array;
  /** The matrices that corners refer to: a node's, times a joint's inverse bind matrix. */
  readonly slots: readonly { readonly node: number; readonly bind: Float32Array | null }[];
}

export interface Asset extends Rig {
  readonly parts: readonly Part[];
  readonly clips: ReadonlyMap<string, Clip>;
  /** What the file has that is not drawn, in sentences. */
  readonly omissions: readonly string[];
}

/** A model of one node that never moves. */
export const rigid = (parts: readonly Part[]): Asset => ({
  parts,
  parents: [-1],
  rest: Float32Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1),
  slots: [{ node: 0, bind: null }],
  clips: new Map(),
  omissions: [],
});
