import type { Box, Dispose, Entity, Vec3 } from '@gable/core';
import type { Detail } from './detail.ts';

/** Values by uniform name, as twgl.js takes them. */
export type Uniforms = Readonly<Record<string, unknown>>;

/** A function for one of the shader slots, with whatever uniforms and helpers it needs. */
export interface ShaderFunction {
  readonly glsl: string;
  /** Asked once a frame. */
  readonly uniforms?: () => Uniforms;
  /**
   * For `visibility`: asked once a frame for a region outside which the function returns 1, or `null` if it does
   * everywhere. What lies outside is drawn by programs that discard nothing, which are several times quicker.
   */
  readonly bounds?: () => Box | null;
}

/**
 * `vertex` has the `main` that sets `gl_Position = project(position)`, with positions relative to `gable.origin`.
 * `fragment` defines `Surface surface()`. The renderer adds the slots, light, shadows and fog.
 */
export interface MaterialSource {
  readonly vertex: string;
  readonly fragment: string;
}

export interface Material {
  readonly source: MaterialSource;
}

/** One of the times that the scene is drawn in a frame. Blending, depth and culling are set up already. */
export interface Pass {
  readonly kind: 'shadow' | 'opaque' | 'transparent';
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

/** Lines and tints for one frame. Call these from an `update` system, each frame that they should show. */
export interface Gizmos {
  line(from: Vec3, to: Vec3, colour: string, opacity?: number): void;
  /** The edges of a region. */
  box(region: Box, colour: string, opacity?: number): void;
  /** Tints the faces of a region, which may be flat. */
  fill(region: Box, colour: string, opacity: number): void;
  /** Many thin lines: x, y and z of each end. */
  segments(points: ArrayLike<number>, colour: string, opacity?: number): void;
}

/** Everything added here ends with the plugin that added it. */
export interface Render {
  /**
   * Defines `float visibility(Surface s)`. All plugins' results are multiplied, and that share of the pixels is kept.
   * It runs for shadows too, where the constant `SHADOW_PASS` is true.
   */
  visibility(shader: ShaderFunction): Dispose;
  /** Defines `vec3 colour(vec3 lit, Surface s)`, in linear light before the fog. Each gets the result of the one before. */
  colour(shader: ShaderFunction): Dispose;
  /** Asked each frame for a colour. While there is one, the inside of whatever is cut open is drawn in it. */
  caps(colour: () => string | null): Dispose;
  /** Asked each frame for an offset. While there is one, the scene is drawn once more, moved by it, with `gable.echo` 1. */
  echo(offset: () => Vec3 | null): Dispose;
  /** Asked each frame for a colour. While there is one, the player shows in it through whatever covers it. */
  silhouettes(colour: () => string | null): Dispose;

  /** Says which entities this plugin draws itself. Their Appearance is then only what shows when the plugin is off. */
  replaces(draws: (entity: Entity) => boolean): Dispose;
  material(source: MaterialSource): Material;
  /** Called for each pass of each frame. */
  draw(draw: (pass: Pass) => unknown): Dispose;
  /** Called while silhouettes are drawn, to draw the focus entity and those with a `Silhouette` as in an opaque pass. */
  drawSilhouettes(draw: (pass: Pass) => unknown): Dispose;
  /** A GL object that is made when first asked for, made again after the context was lost, and destroyed at the end. */
  resource<T>(
    create: (gl: WebGL2RenderingContext) => T,
    destroy: (gl: WebGL2RenderingContext, value: T) => void,
  ): () => T;
  readonly gizmos: Gizmos;
  /** What this frame is drawn with. It is another object whenever it has changed. */
  detail(): Detail;
  /** The cells at which the fog is complete in this frame: the option `viewDistance`, or less while `auto` saves time. */
  viewDistance(): number;
}
