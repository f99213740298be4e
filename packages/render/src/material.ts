/** Values by uniform name, as twgl.js takes them. */
export type Uniforms = Readonly<Record<string, unknown>>;

/** The GLSL of a material of your own. The renderer adds the shader slots, light, shadows and fog. */
export interface MaterialSource {
  /** Has the `main` that sets `gl_Position = project(position)`, with positions relative to `gable.origin`. */
  readonly vertex: string;
  /** Defines `Surface surface()`, which describes the surface at this pixel. */
  readonly fragment: string;
  /**
   * Set it if the vertex shader has no attributes, and finds its vertices by `gl_VertexID`. `pass.use` then binds a
   * vertex array that you must leave as it is. Without that, Firefox on macOS is slow and refuses large draws. Such a
   * material cannot be drawn instanced. It is false by default.
   */
  readonly noAttributes?: boolean;
  /**
   * Set it if each `flat` output is the same at all three vertices of a triangle. That makes drawing quicker on Direct3D
   * and Metal. It is false by default, and the last vertex then counts.
   */
  readonly sameFlats?: boolean;
}

/** A material from `render.material`, to give to `pass.use`. */
export interface Material {
  /** The GLSL that it was made from. */
  readonly source: MaterialSource;
}
