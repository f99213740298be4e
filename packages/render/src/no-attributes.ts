/**
 * Firefox on macOS makes up an attribute 0 for a draw that has none, as large as the draw, and refuses a large one.
 * So a shader that pulls its vertices reads an attribute 0 anyway. It is a zero, which `vertexIndex()` adds.
 */
export const NO_ATTRIBUTES = `
layout(location = 0) in float gableZero;
int vertexIndex() { return gl_VertexID + int(gableZero); }
`;

/** The vertex array that gives that zero. It is one value for each instance, so it serves any number of vertices. */
export class ZeroAttribute {
  readonly #gl: WebGL2RenderingContext;
  readonly #array: WebGLVertexArrayObject;
  readonly #buffer: WebGLBuffer;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#array = gl.createVertexArray();
    this.#buffer = gl.createBuffer();
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(1), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(0, 1);
    gl.bindVertexArray(null);
  }

  bind(): void {
    this.#gl.bindVertexArray(this.#array);
  }

  destroy(): void {
    this.#gl.deleteVertexArray(this.#array);
    this.#gl.deleteBuffer(this.#buffer);
  }
}
