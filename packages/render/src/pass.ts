import type { Vec3 } from '@gable/core';
import type { Material, Uniforms } from './material.ts';

/** One of the times that the scene is drawn in a frame. Blending, depth and culling are set up already. */
export interface Pass {
  /** Whether it draws a shadow map, the solid things, or the things that blend. */
  readonly kind: 'shadow' | 'opaque' | 'transparent';
  /** The context to draw with. */
  readonly gl: WebGL2RenderingContext;
  /** The cell that positions are relative to, which keeps them small however far out the camera is. */
  readonly origin: Vec3;
  /** When this is what it was in an earlier pass, `sees`, `faces` and `cuts` give what they gave then. It is `NaN` where that is not known. */
  readonly sight: number;
  /** Whether any of this region, in world space, can show in this pass. */
  sees(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean;
  /** A bit for each of -X, +X, -Y, +Y, -Z and +Z, set if faces of that normal within the region can show. */
  faces(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number;
  /** Whether a visibility function may hide any of this region. */
  cuts(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean;
  /** Gets ready to draw with a material. Returns false if it did not compile. `whole` leaves out the visibility functions. */
  use(material: Material, uniforms?: Uniforms, whole?: boolean): boolean;
}
