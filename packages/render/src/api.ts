import type { Box, Component, Dispose, Entity, Vec3 } from '@gable/core';
import type { Detail } from './detail.ts';
import type { Instances } from './instances/types.ts';
import type { Material, MaterialSource, Uniforms } from './material.ts';
import type { Pass } from './pass.ts';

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
  /**
   * For `visibility`: asked in each frame that has `bounds` for the part of them in which the function hides anything
   * from the sun, or `null` for none. Return the same object for as long as it hides the same things, and the shadows
   * there are kept. Without this, the shadows within `bounds` are drawn again in every frame.
   */
  readonly shadowBounds?: () => Box | null;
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

  /**
   * Says which entities this plugin draws itself. Their Appearance is then only what shows when the plugin is off.
   * With `dependsOn`, an entity is asked about again only when one of those components of it changes. Without it, every
   * entity that has an Appearance is asked about in every frame.
   */
  replaces(draws: (entity: Entity) => boolean, dependsOn?: readonly Component[]): Dispose;
  /**
   * Makes a store for copies of your own meshes. `update` is called once in each frame that is drawn, before the
   * passes, which is the time to `set` and `delete` what has changed.
   */
  instances(update?: () => unknown): Instances;
  /**
   * Makes a material, for drawing your own geometry in a `draw` callback.
   *
   * @example
   * ```ts
   * // An orange triangle that stands at the cell (0, 1, 0), and is lit and casts a shadow like anything else.
   * const render = useRender(ctx);
   * if (render) {
   *   const material = render.material({
   *     noAttributes: true,
   *     vertex: `
   *       uniform vec3 flagAt;
   *       out vec3 flagPosition;
   *       void main() {
   *         flagPosition = flagAt + vec3(gl_VertexID == 1 ? 4.0 : 0.0, gl_VertexID == 2 ? 4.0 : 0.0, 0.0);
   *         gl_Position = project(flagPosition);
   *       }`,
   *     fragment: `
   *       in vec3 flagPosition;
   *       Surface surface() {
   *         // These are the position, normal, colour, opacity, openness, glow and kind.
   *         return Surface(flagPosition, vec3(0.0, 0.0, 1.0), vec3(1.0, 0.3, 0.0), 1.0, 1.0, 0.0, BODY);
   *       }`,
   *   });
   *   render.draw((pass) => {
   *     if (pass.kind === 'transparent' || !pass.sees(0, 1, 0, 4, 5, 0)) return;
   *     const flagAt = add([0, 1, 0], pass.origin, -1);
   *     if (!pass.use(material, { flagAt })) return;
   *     pass.gl.bindVertexArray(null);
   *     pass.gl.drawArrays(pass.gl.TRIANGLES, 0, 3);
   *   });
   * }
   * ```
   */
  material(source: MaterialSource): Material;
  /** Calls `draw` for each pass of each frame. Cull with `pass.sees`, call `pass.use`, and draw with `pass.gl`. */
  draw(draw: (pass: Pass) => unknown): Dispose;
  /**
   * Like `draw`, for things that seldom change, or cast no shadow. Their shadows are kept, so in a frame there may be no
   * shadow pass, or several small ones. What you draw in those must not depend on the camera or the time. Call
   * `shadowChanged` whenever it changes.
   */
  drawStill(draw: (pass: Pass) => unknown): Dispose;
  /** Says that what `drawStill` draws has changed within a region of the world, or anywhere if none is given. */
  shadowChanged(region?: Box): void;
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
