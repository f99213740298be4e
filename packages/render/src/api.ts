import type { Box, Dispose, Entity, Vec3 } from '@gable/core';
import type { Detail } from './detail.ts';

/** Values by uniform name, as twgl.js takes them. */
export type Uniforms = Readonly<Record<string, unknown>>;

/** A function for one of the shader slots, with whatever uniforms and helpers it needs. */
export interface ShaderFunction {
  /**
   * The GLSL source of the function, with its uniforms and helpers. All plugins share one namespace, so give your names
   * a prefix.
   */
  readonly glsl: string;
  /** Gives the values of its uniforms. It is called once a frame. */
  readonly uniforms?: () => Uniforms;
  /**
   * For `visibility`: asked once a frame for a region outside which the function returns 1, or `null` if it does
   * everywhere. What lies outside is drawn by programs that discard nothing, which are several times quicker.
   */
  readonly bounds?: () => Box | null;
}

/** The GLSL of a material of your own. The renderer adds the shader slots, light, shadows and fog. */
export interface MaterialSource {
  /** Has the `main` that sets `gl_Position = project(position)`, with positions relative to `gable.origin`. */
  readonly vertex: string;
  /** Defines `Surface surface()`, which describes the surface at this pixel. */
  readonly fragment: string;
}

/** A material from `render.material`, to give to `pass.use`. */
export interface Material {
  /** The GLSL that it was made from. */
  readonly source: MaterialSource;
}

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

/**
 * Draws lines and tints for one frame. Call these from an `update` system, in each frame in which they should show.
 * Places are in world coordinates, colours are `#rrggbb`, and an `opacity` runs from 0 to 1, which is the default.
 *
 * @example
 * ```ts
 * const gizmos = useRender(ctx)?.gizmos;
 * ctx.system('update', () => gizmos?.box({ min: [0, 0, 0], max: [4, 3, 4] }, '#ffcc00'));
 * ```
 */
export interface Gizmos {
  /** Draws a line between two points. */
  line(from: Vec3, to: Vec3, colour: string, opacity?: number): void;
  /** Draws the edges of a region. */
  box(region: Box, colour: string, opacity?: number): void;
  /** Tints the faces of a region, which may be flat. */
  fill(region: Box, colour: string, opacity: number): void;
  /** Draws many thin lines. `points` has six numbers for each: the x, y and z of both ends. */
  segments(points: ArrayLike<number>, colour: string, opacity?: number): void;
}

/**
 * The renderer, from {@link useRender}. Everything added here ends with the plugin that added it. To show a plain shape
 * you need none of this: give an entity a `Pose` and an `Appearance`.
 */
export interface Render {
  /**
   * Defines `float visibility(Surface s)`. All plugins' results are multiplied, and that share of the pixels is kept.
   * It runs for shadows too, where the constant `SHADOW_PASS` is true.
   */
  visibility(shader: ShaderFunction): Dispose;
  /**
   * Adds a function `vec3 colour(vec3 lit, Surface s)` to every material. It works in linear light, before the fog, and
   * each plugin's gets the result of the one before.
   *
   * @example
   * ```ts
   * useRender(ctx)?.colour({
   *   glsl: 'uniform float hurt; vec3 colour(vec3 lit, Surface s) { return lit + vec3(hurt, 0.0, 0.0); }',
   *   uniforms: () => ({ hurt: 0.2 }),
   * });
   * ```
   */
  colour(shader: ShaderFunction): Dispose;
  /** Asked each frame for a colour. While there is one, the inside of whatever is cut open is drawn in it. */
  caps(colour: () => string | null): Dispose;
  /** Asked each frame for an offset. While there is one, the scene is drawn once more, moved by it, with `gable.echo` 1. */
  echo(offset: () => Vec3 | null): Dispose;
  /** Asked each frame for a colour. While there is one, the player shows in it through whatever covers it. */
  silhouettes(colour: () => string | null): Dispose;

  /** Says which entities this plugin draws itself. Their Appearance is then only what shows when the plugin is off. */
  replaces(draws: (entity: Entity) => boolean): Dispose;
  /** Makes a material, for drawing your own geometry in a `draw` callback. */
  material(source: MaterialSource): Material;
  /** Calls `draw` for each pass of each frame. Cull with `pass.sees`, call `pass.use`, and draw with `pass.gl`. */
  draw(draw: (pass: Pass) => unknown): Dispose;
  /** Called while silhouettes are drawn, to draw the focus entity and those with a `Silhouette` as in an opaque pass. */
  drawSilhouettes(draw: (pass: Pass) => unknown): Dispose;
  /** A GL object that is made when first asked for, made again after the context was lost, and destroyed at the end. */
  resource<T>(
    create: (gl: WebGL2RenderingContext) => T,
    destroy: (gl: WebGL2RenderingContext, value: T) => void,
  ): () => T;
  /** Draws lines and tints, such as for tools and debugging. */
  readonly gizmos: Gizmos;
  /** What this frame is drawn with. It is another object whenever it has changed. */
  detail(): Detail;
  /** The cells at which the fog is complete in this frame: the option `viewDistance`, or less while `auto` saves time. */
  viewDistance(): number;
}
