import type { Pass } from '../pass.ts';
import type { Batch } from './batch.ts';
import { FLOATS } from './rows.ts';
import type { MeshPart } from './types.ts';

/** Where `INSTANCE_GLSL` has the attributes of a row. */
const FIRST_LOCATION = 10;
const ROW_FIELDS = [4, 4, 4, 4, 4, 4];
const BYTES = Float32Array.BYTES_PER_ELEMENT;

interface PartBuffers {
  readonly corners: WebGLBuffer;
  readonly indexes: WebGLBuffer | null;
  /** How many vertices one instance draws. */
  readonly count: number;
  /** How many batches draw it. */
  users: number;
}

interface BatchBuffers {
  readonly rows: WebGLBuffer;
  /** One of each for every part of the mesh. */
  readonly arrays: readonly WebGLVertexArrayObject[];
  readonly parts: readonly PartBuffers[];
  /** How many numbers `rows` has room for. */
  room: number;
}

const sumOf = (sizes: readonly number[]) => sizes.reduce((sum, size) => sum + size, 0);

/** The batches' copies on the GPU. Each is made when its batch is first drawn. */
export class InstanceBuffers {
  readonly #gl: WebGL2RenderingContext;
  readonly #parts = new Map<MeshPart, PartBuffers>();
  readonly #batches = new Map<Batch, BatchBuffers>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  draw(pass: Pass, batch: Batch): void {
    const gl = this.#gl;
    const count = batch.slots.length;
    const { min, max } = batch.bounds;
    const { parts } = batch.mesh;
    const blended = pass.kind === 'transparent';
    if (count === 0 || !pass.sees(min[0], min[1], min[2], max[0], max[1], max[2])) return;
    const whole = !pass.cuts(min[0], min[1], min[2], max[0], max[1], max[2]);
    for (let at = 0; at < parts.length; at++) {
      const { material, uniforms, blends = false } = parts[at]!;
      if (blends !== blended) continue;
      const buffers = this.#batches.get(batch) ?? this.#create(batch);
      this.#send(batch, buffers);
      if (!pass.use(material, uniforms?.(), whole)) continue;
      const part = buffers.parts[at]!;
      gl.bindVertexArray(buffers.arrays[at]!);
      if (part.indexes) gl.drawElementsInstanced(gl.TRIANGLES, part.count, gl.UNSIGNED_INT, 0, count);
      else gl.drawArraysInstanced(gl.TRIANGLES, 0, part.count, count);
    }
  }

  free(batch: Batch): void {
    const gl = this.#gl;
    const buffers = this.#batches.get(batch);
    if (!buffers) return;
    this.#batches.delete(batch);
    for (const array of buffers.arrays) gl.deleteVertexArray(array);
    gl.deleteBuffer(buffers.rows);
    for (const part of batch.mesh.parts) {
      const shared = this.#parts.get(part)!;
      shared.users--;
      if (shared.users > 0) continue;
      this.#parts.delete(part);
      gl.deleteBuffer(shared.corners);
      gl.deleteBuffer(shared.indexes);
    }
  }

  destroy(): void {
    for (const batch of this.#batches.keys()) this.free(batch);
  }

  #send(batch: Batch, buffers: BatchBuffers): void {
    const gl = this.#gl;
    const { rows, unsentStart, unsentEnd } = batch;
    const fits = buffers.room === rows.length;
    if (fits && unsentEnd === 0) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers.rows);
    // Writing into a buffer that the last frame may still be reading can wait for the GPU, and replacing it cannot.
    if (batch.moving || !fits) {
      gl.bufferData(gl.ARRAY_BUFFER, rows, gl.DYNAMIC_DRAW);
    } else {
      const first = unsentStart * FLOATS;
      gl.bufferSubData(gl.ARRAY_BUFFER, first * BYTES, rows, first, unsentEnd * FLOATS - first);
    }
    buffers.room = rows.length;
    batch.noteSent();
  }

  #create(batch: Batch): BatchBuffers {
    const gl = this.#gl;
    const rows = gl.createBuffer();
    const arrays: WebGLVertexArrayObject[] = [];
    const parts: PartBuffers[] = [];
    for (const part of batch.mesh.parts) {
      const array = gl.createVertexArray();
      gl.bindVertexArray(array);
      const shared = this.#parts.get(part) ?? this.#createPart(part);
      shared.users++;
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, shared.indexes);
      this.#describe(shared.corners, 0, part.fields, 0);
      this.#describe(rows, FIRST_LOCATION, ROW_FIELDS, 1);
      arrays.push(array);
      parts.push(shared);
    }
    const buffers = { rows, arrays, parts, room: 0 };
    this.#batches.set(batch, buffers);
    return buffers;
  }

  #createPart(part: MeshPart): PartBuffers {
    const gl = this.#gl;
    const { corners, indexes, fields } = part;
    const shared = {
      corners: this.#fill(gl.ARRAY_BUFFER, corners),
      indexes: indexes ? this.#fill(gl.ELEMENT_ARRAY_BUFFER, indexes) : null,
      count: indexes ? indexes.length : corners.length / sumOf(fields),
      users: 0,
    };
    this.#parts.set(part, shared);
    return shared;
  }

  #fill(target: GLenum, data: Float32Array | Uint32Array): WebGLBuffer {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, gl.STATIC_DRAW);
    return buffer;
  }

  /** Has the attributes from `firstLocation` on read a buffer in which fields of these sizes are interleaved. */
  #describe(buffer: WebGLBuffer, firstLocation: number, sizes: readonly number[], divisor: number): void {
    const gl = this.#gl;
    const stride = sumOf(sizes);
    let offset = 0;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    for (const [field, size] of sizes.entries()) {
      const location = firstLocation + field;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride * BYTES, offset * BYTES);
      gl.vertexAttribDivisor(location, divisor);
      offset += size;
    }
  }
}
