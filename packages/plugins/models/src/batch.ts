import { type Material, type Pass, createDataTexture } from '@gable/render';
import { FIELD_SIZES } from './asset.ts';
import type { Mesh } from './mesh.ts';
import { ROW } from './shader.ts';

/** An instance: position and kind, rotation, scale and glow, tint and first matrix. */
const FLOATS = 16;
const INSTANCE_FIELD_SIZES = [4, 4, 4, 4];

function grown(array: Float32Array, needed: number): Float32Array {
  if (needed <= array.length) return array;
  const larger = new Float32Array(2 ** Math.ceil(Math.log2(needed)));
  larger.set(array);
  return larger;
}

/** The matrices of every pose in this frame, in one texture. */
export class Matrices {
  data: Float32Array = new Float32Array(ROW * 16);
  count = 0;
  texture: WebGLTexture | null = null;
  readonly #gl: WebGL2RenderingContext;
  #room = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Returns the index of the first. */
  take(count: number): number {
    const first = this.count;
    this.count += count;
    this.data = grown(this.data, this.count * 16);
    return first;
  }

  upload(): void {
    const gl = this.#gl;
    if (this.#room !== this.data.length) {
      this.destroy();
      this.#room = this.data.length;
      this.texture = createDataTexture(gl, gl.RGBA32F, ROW * 4, this.#room / 16 / ROW);
    }
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW * 4, Math.ceil(this.count / ROW), gl.RGBA, gl.FLOAT, this.data);
  }

  destroy(): void {
    this.#gl.deleteTexture(this.texture);
  }
}

/** Has the attributes from `firstLocation` on read the bound buffer, in which fields of these sizes are interleaved. The divisor is WebGL's. */
function describeFields(
  gl: WebGL2RenderingContext,
  firstLocation: number,
  sizes: readonly number[],
  divisor: number,
): void {
  const stride = sizes.reduce((sum, size) => sum + size, 0);
  let offset = 0;
  for (const [field, size] of sizes.entries()) {
    const location = firstLocation + field;
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride * 4, offset * 4);
    gl.vertexAttribDivisor(location, divisor);
    offset += size;
  }
}

/** This frame's instances of one model. Each part is one call, however many there are. */
export class Batch {
  instances: Float32Array = new Float32Array(FLOATS);
  count = 0;
  /** Where this frame has the matrices of its rest pose, or -1. */
  rest = -1;
  /** Round the instances, in world space. */
  readonly #bounds = new Float64Array(6);
  readonly #gl: WebGL2RenderingContext;
  readonly #instanceBuffer: WebGLBuffer;
  readonly #parts;
  #uploaded = false;
  #sent: Float32Array = new Float32Array(0);

  constructor(gl: WebGL2RenderingContext, mesh: Mesh) {
    this.#gl = gl;
    this.#instanceBuffer = gl.createBuffer();
    this.#parts = mesh.parts.map((part) => {
      const array = gl.createVertexArray();
      gl.bindVertexArray(array);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, part.indexes);
      gl.bindBuffer(gl.ARRAY_BUFFER, part.corners);
      describeFields(gl, 0, FIELD_SIZES, 0);
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#instanceBuffer);
      // All the copies of a part read the same instance.
      describeFields(gl, FIELD_SIZES.length, INSTANCE_FIELD_SIZES, part.copies);
      gl.bindVertexArray(null);
      return { part, array };
    });
  }

  clear(): void {
    this.count = 0;
    this.rest = -1;
    this.#bounds.fill(Infinity, 0, 3);
    this.#bounds.fill(-Infinity, 3);
    this.#uploaded = false;
  }

  /** Returns where the new instance's numbers go. */
  add(x: number, y: number, z: number, radius: number): number {
    const bounds = this.#bounds;
    bounds[0] = Math.min(bounds[0]!, x - radius);
    bounds[1] = Math.min(bounds[1]!, y - radius);
    bounds[2] = Math.min(bounds[2]!, z - radius);
    bounds[3] = Math.max(bounds[3]!, x + radius);
    bounds[4] = Math.max(bounds[4]!, y + radius);
    bounds[5] = Math.max(bounds[5]!, z + radius);
    const first = this.count * FLOATS;
    this.count++;
    this.instances = grown(this.instances, this.count * FLOATS);
    return first;
  }

  draw(pass: Pass, material: Material, matrices: Matrices): void {
    const gl = this.#gl;
    const box = this.#bounds;
    if (this.count === 0 || !pass.sees(box[0]!, box[1]!, box[2]!, box[3]!, box[4]!, box[5]!)) return;
    if (!this.#uploaded) this.#upload();
    for (const { part, array } of this.#parts) {
      const uniforms = part.uniforms[pass.kind];
      if (!uniforms) continue;
      uniforms.modelMatrices = matrices.texture;
      if (!pass.use(material, uniforms)) continue;
      gl.bindVertexArray(array);
      gl.drawElementsInstanced(gl.TRIANGLES, part.indexCount, gl.UNSIGNED_INT, 0, this.count * part.copies);
    }
  }

  /** Props stand still, and comparing is much quicker than sending. */
  #upload(): void {
    const gl = this.#gl;
    const size = this.count * FLOATS;
    let same = 0;
    while (same < size && this.instances[same] === this.#sent[same]) same++;
    this.#uploaded = true;
    if (same === size) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instanceBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.instances, gl.DYNAMIC_DRAW);
    this.#sent = grown(this.#sent, this.instances.length);
    this.#sent.set(this.instances);
  }

  destroy(): void {
    this.#gl.deleteBuffer(this.#instanceBuffer);
    for (const { array } of this.#parts) this.#gl.deleteVertexArray(array);
  }
}
