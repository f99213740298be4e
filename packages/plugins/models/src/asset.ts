/** A model as plain arrays, whatever file it came from. */

/**
 * A corner is its position, normal, texture coordinates, linear colour, four slots, their four weights, and the
 * coordinates of its emissive texture.
 */
export const CORNER = 22;
export const FIELD_SIZES = [3, 3, 2, 4, 4, 4, 2];
/** Where each of those starts within a corner. The position comes first. */
export const NORMAL = 3;
export const UV = 6;
export const COLOUR = 8;
export const SLOTS = 12;
export const WEIGHTS = 16;
export const EMISSIVE_UV = 20;

/** A node's pose is its translation, rotation and scale. */
export const POSE = 10;
/** Where each of those starts within a node's pose. */
export const TRANSLATION = 0;
export const ROTATION = 3;
export const SCALE = 7;

/** An image, and how it is sampled. The numbers are WebGL's. */
export interface Texture {
  readonly image: ImageBitmap;
  readonly magFilter: GLenum;
  readonly minFilter: GLenum;
  readonly wrapS: GLenum;
  readonly wrapT: GLenum;
}

/** What a material says, apart from its colour, which is in the corners. */
export interface Look {
  readonly texture: Texture | null;
  readonly blends: boolean;
  /** Texels less opaque than this are left out. */
  readonly cutoff: number;
  /** As a block's glow, which brightens the surface's own colour. */
  readonly glow: number;
  /** The linear colour that it gives off, which its emissive texture multiplies. */
  readonly emission: readonly [red: number, green: number, blue: number];
  readonly emissiveTexture: Texture | null;
  /** It shows its own colour, whatever the light. */
  readonly unlit: boolean;
}

export const PLAIN_LOOK: Look = {
  texture: null,
  blends: false,
  cutoff: 0,
  glow: 0,
  emission: [0, 0, 0],
  emissiveTexture: null,
  unlit: false,
};

/** The numbers that one morph target has for one corner: the change of position and of normal, each padded to four. */
export const DELTA = 8;

/** The morph targets of a part whose weights are animated. Its corners already have the weights that it has at rest. */
export interface Morph {
  readonly targets: number;
  /** The place of its first weight among those of the rig. */
  readonly firstWeight: number;
  /** For each corner of the front side, a delta for each target. */
  readonly deltas: Float32Array;
}

/** Triangles that are drawn in one call. They share a material. */
export interface Part {
  readonly corners: Float32Array;
  readonly indexes: Uint32Array;
  /** With 2, the second half of the corners is the first half again, facing the other way. */
  readonly sides: 1 | 2;
  readonly look: Look;
  readonly morph: Morph | null;
  /** Matrices of 16 numbers. The part is drawn once for each, moved by it before its slot moves it. */
  readonly copies: Float32Array | null;
}

export const copiesOf = ({ copies }: Part): number => (copies ? copies.length / 16 : 1);

export interface Track {
  readonly node: number;
  /** Where in a pose its values go, and how many there are. */
  readonly offset: number;
  readonly size: number;
  readonly isRotation: boolean;
  /** How many keys it has, and where their times and their values start in the clip's numbers. */
  readonly keys: number;
  readonly times: number;
  readonly values: number;
  readonly interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
}

export interface Clip {
  readonly duration: number;
  readonly tracks: readonly Track[];
  /** The keys of all its tracks. One array passes between threads much more quickly than two for each track. */
  readonly numbers: Float32Array;
}

export interface Rig {
  /** Each node's parent, which comes before it, or -1. */
  readonly parents: readonly number[];
  /** Each node's name, which may be empty. */
  readonly names: readonly string[];
  /** A pose is that of each node, and then the weights of the animated morph targets. */
  readonly rest: Float32Array;
  /** The matrices that corners refer to: a node's, times a joint's inverse bind matrix. */
  readonly slots: readonly { readonly node: number; readonly bind: Float32Array | null }[];
}

export interface Asset extends Rig {
  readonly parts: readonly Part[];
  readonly clips: ReadonlyMap<string, Clip>;
  /** What the file has that is not drawn. Each completes the sentence "It is shown without". */
  readonly omissions: readonly string[];
}

/** A model of one node that never moves. */
export const rigid = (parts: readonly Part[]): Asset => ({
  parts,
  parents: [-1],
  names: [''],
  rest: Float32Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1),
  slots: [{ node: 0, bind: null }],
  clips: new Map(),
  omissions: [],
});
