import type { Material, Uniforms } from '../material.ts';

/** Triangles that are drawn with one material. */
export interface MeshPart {
  /** Its vertex shader must begin with `INSTANCE_GLSL`. */
  readonly material: Material;
  /** The vertices, each with all of its fields one after the other. They are sent to the GPU once. */
  readonly corners: Float32Array;
  /** How many numbers each field has, from 1 to 4. The fields are the attributes at locations 0 to 9. */
  readonly fields: readonly number[];
  /** Three vertices for each triangle. Without it, the vertices are taken in order. */
  readonly indexes?: Uint32Array;
  /**
   * How many times each instance draws it, which is 1 by default. The vertex shader tells the repeats apart by the
   * remainder of `gl_InstanceID`.
   */
  readonly repeats?: number;
  /** Whether it is drawn in the transparent pass, and casts no shadow. It is false by default. */
  readonly blends?: boolean;
  /** Asked for the material's uniforms each time that the part is drawn. */
  readonly uniforms?: () => Uniforms;
}

/** A shape of which many copies can be drawn at once. Make it once, and do not change it. */
export interface InstanceMesh {
  /** Each part takes one draw call for all the copies that are near each other. */
  readonly parts: readonly MeshPart[];
}

/** One copy of a mesh. The store copies its numbers, so one object can be filled again for each. */
export interface Instance {
  /** Where it is along X, in cells of the world. */
  x: number;
  /** Where it is along Y. */
  y: number;
  /** Where it is along Z. */
  z: number;
  /** Cells from that point to its farthest vertex. It decides what is culled, and which shadows are drawn again. */
  radius: number;
  /** Up to 16 numbers. The vertex shader gets them as `instance0` to `instance3`, four in each. */
  values: Float32Array;
  /** Whether it is a part of the player, and shows as a silhouette where it is covered. It is false by default. */
  player?: boolean;
  /** Whether its shape changes while its numbers stay the same, as in an animation. It is false by default. */
  animated?: boolean;
}

/** Copies of meshes that stay on the GPU. One that does not change costs a frame no script, and its shadow is kept. */
export interface Instances {
  /** Adds the instance with this id, or changes it. The id is any number that you choose, such as an entity. */
  set(id: number, mesh: InstanceMesh, instance: Instance): void;
  /** Removes the instance with this id, if there is one. */
  delete(id: number): void;
}

/**
 * Begin the vertex shader of a `MeshPart`'s material with this. It declares `instance0` to `instance3`, and
 * `vec3 instancePosition()`, which is relative to `gable.origin`.
 */
export const INSTANCE_GLSL = `
layout(location = 10) in vec4 gableCell;
layout(location = 11) in vec4 gableWithin;
layout(location = 12) in vec4 instance0;
layout(location = 13) in vec4 instance1;
layout(location = 14) in vec4 instance2;
layout(location = 15) in vec4 instance3;
vec3 instancePosition() { return (gableCell.xyz - gable.origin) + gableWithin.xyz; }
`;
