interface Extension {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
  readonly LAST_VERTEX_CONVENTION_WEBGL: GLenum;
  provokingVertexWEBGL(mode: GLenum): void;
}

/**
 * Chooses the vertex of a triangle that gives its `flat` outputs. WebGL takes the last. Direct3D and Metal take the
 * first, and imitate WebGL slowly, so a browser offers this extension on them.
 */
export class ProvokingVertex {
  readonly #extension: Extension | null;
  #first = false;

  constructor(gl: WebGL2RenderingContext) {
    this.#extension = gl.getExtension('WEBGL_provoking_vertex') as Extension | null;
  }

  choose(first: boolean): void {
    const extension = this.#extension;
    if (!extension || first === this.#first) return;
    this.#first = first;
    const mode = first ? extension.FIRST_VERTEX_CONVENTION_WEBGL : extension.LAST_VERTEX_CONVENTION_WEBGL;
    extension.provokingVertexWEBGL(mode);
  }

  destroy(): void {
    this.choose(false);
  }
}
