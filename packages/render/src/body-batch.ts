import type { Material, Pass } from './api.ts';
import type { Corners } from './body-meshes.ts';

/** An instance: position and kind, rotation, size and glow, colour and opacity. */
const FLOATS = 16;
/** A corner of a mesh: its position and its normal. */
const CORNER_FLOATS = 6;

/** One mesh on the GPU, and this frame's instances of it. */
export class Batch {
  instances = new Float32Array(FLOATS * 16);
  count = 0;
  /** Bounds of the instances, in world space. */
  readonly bounds: [number, number, number, number, number, number] = [0, 0, 0, 0, 0, 0];
  readonly #gl: WebGL2RenderingContext;
  readonly #uniforms: { shape: number };
  readonly #corners: number;
  readonly #array: WebGLVertexArrayObject;
  readonly #meshBuffer: WebGLBuffer;
  readonly #instanceBuffer: WebGLBuffer;
  #uploaded = false;

  constructor(gl: WebGL2RenderingContext, shape: number, mesh: Corners) {
    this.#gl = gl;
    this.#uniforms = { shape };
    this.#corners = mesh.length / CORNER_FLOATS;
    this.#meshBuffer = gl.createBuffer();
    this.#instanceBuffer = gl.createBuffer();
    this.#array = gl.createVertexArray();
    gl.bindVertexArray(this.#array);

    gl.bindBuffer(gl.ARRAY_BUFFER, this.#meshBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, mesh, gl.STATIC_DRAW);
    for (let location = 0; location < 2; location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 3, gl.FLOAT, false, CORNER_FLOATS * 4, location * 12);
    }

    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instanceBuffer);
    for (let field = 0; field < 4; field++) {
      const location = 2 + field;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, FLOATS * 4, field * 16);
      gl.vertexAttribDivisor(location, 1);
    }
  }

  /** Returns where the new instance's numbers go. */
  add(x: number, y: number, z: number, radius: number): number {
    const { bounds } = this;
    if (this.count === 0) {
      bounds.fill(Infinity, 0, 3);
      bounds.fill(-Infinity, 3);
    }
    bounds[0] = Math.min(bounds[0], x - radius);
    bounds[1] = Math.min(bounds[1], y - radius);
    bounds[2] = Math.min(bounds[2], z - radius);
    bounds[3] = Math.max(bounds[3], x + radius);
    bounds[4] = Math.max(bounds[4], y + radius);
    bounds[5] = Math.max(bounds[5], z + radius);
    if (this.count * FLOATS === this.instances.length) {
      const larger = new Float32Array(this.instances.length * 2);
      larger.set(this.instances);
      this.instances = larger;
    }
    this.#uploaded = false;
    this.count++;
    return (this.count - 1) * FLOATS;
  }

  draw(pass: Pass, material: Material): void {
    const gl = this.#gl;
    if (this.count === 0 || !pass.sees(...this.bounds)) return;
    if (!pass.use(material, this.#uniforms)) return;
    gl.bindVertexArray(this.#array);
    if (!this.#uploaded) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#instanceBuffer);
      gl.bufferData(gl.ARRAY_BUFFER, this.instances, gl.DYNAMIC_DRAW, 0, this.count * FLOATS);
      this.#uploaded = true;
    }
    gl.drawArraysInstanced(gl.TRIANGLES, 0, this.#corners, this.count);
  }

  destroy(): void {
    this.#gl.deleteVertexArray(this.#array);
    this.#gl.deleteBuffer(this.#meshBuffer);
    this.#gl.deleteBuffer(this.#instanceBuffer);
  }
}
