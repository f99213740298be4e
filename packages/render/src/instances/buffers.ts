import type { Pass } from '../pass.ts';
import type { Batch } from './batch.ts';
import { FLOATS } from './rows.ts';

/** Where `INSTANCE_GLSL` has the attributes of a row. */
const FIRST_LOCATION = 10;
const ROW_FIELDS = [4, 4, 4, 4, 4, 4];
const BYTES = Float32Array.BYTES_PER_ELEMENT;

type Data = Float32Array | Uint32Array;

/** Vertices or indexes on the GPU. */
interface SharedBuffer {
  readonly buffer: WebGLBuffer;
  /** How many vertex arrays read it. */
  users: number;
}

interface BatchBuffers {
  readonly rows: WebGLBuffer;
  /** One for every part of the mesh. */
  readonly arrays: readonly WebGLVertexArrayObject[];
  /** How many numbers `rows` has room for. */
  room: number;
}

const sumOf = (sizes: readonly number[]) => sizes.reduce((sum, size) => sum + size, 0);

/** The batches' copies on the GPU. Each is made when its batch is first drawn. */
export class InstanceBuffers {
  readonly #gl: WebGL2RenderingContext;
  readonly #shared = new Map<Data, SharedBuffer>();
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
      const { material, corners, indexes, fields, uniforms, repeats = 1, blends = false } = parts[at]!;
      if (blends !== blended) continue;
      const buffers = this.#batches.get(batch) ?? this.#create(batch);
      this.#send(batch, buffers);
      if (!pass.use(material, uniforms?.(), whole)) continue;
      gl.bindVertexArray(buffers.arrays[at]!);
      if (indexes) gl.drawElementsInstanced(gl.TRIANGLES, indexes.length, gl.UNSIGNED_INT, 0, count * repeats);
      else gl.drawArraysInstanced(gl.TRIANGLES, 0, corners.length / sumOf(fields), count * repeats);
    }
  }

  free(batch: Batch): void {
    const gl = this.#gl;
    const buffers = this.#batches.get(batch);
    if (!buffers) return;
    this.#batches.delete(batch);
    for (const array of buffers.arrays) gl.deleteVertexArray(array);
    gl.deleteBuffer(buffers.rows);
    for (const { corners, indexes } of batch.mesh.parts) {
      this.#release(corners);
      if (indexes) this.#release(indexes);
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
    for (const { corners, indexes, fields, repeats = 1 } of batch.mesh.parts) {
      const array = gl.createVertexArray();
      gl.bindVertexArray(array);
      if (indexes) this.#acquire(gl.ELEMENT_ARRAY_BUFFER, indexes);
      this.#acquire(gl.ARRAY_BUFFER, corners);
      this.#describe(0, fields, 0);
      gl.bindBuffer(gl.ARRAY_BUFFER, rows);
      this.#describe(FIRST_LOCATION, ROW_FIELDS, repeats);
      arrays.push(array);
    }
    const buffers = { rows, arrays, room: 0 };
    this.#batches.set(batch, buffers);
    return buffers;
  }

  /** Binds the buffer that has this data, and makes it for its first user. */
  #acquire(target: GLenum, data: Data): void {
    const gl = this.#gl;
    const shared = this.#shared.get(data) ?? { buffer: gl.createBuffer(), users: 0 };
    this.#shared.set(data, shared);
    gl.bindBuffer(target, shared.buffer);
    if (shared.users === 0) gl.bufferData(target, data, gl.STATIC_DRAW);
    shared.users++;
  }

  #release(data: Data): void {
    const shared = this.#shared.get(data)!;
    shared.users--;
    if (shared.users > 0) return;
    this.#shared.delete(data);
    this.#gl.deleteBuffer(shared.buffer);
  }

  /** Has the attributes from `firstLocation` on read the bound buffer, in which fields of these sizes are interleaved. */
  #describe(firstLocation: number, sizes: readonly number[], divisor: number): void {
    const gl = this.#gl;
    const stride = sumOf(sizes);
    let offset = 0;
    for (const [field, size] of sizes.entries()) {
      const location = firstLocation + field;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride * BYTES, offset * BYTES);
      gl.vertexAttribDivisor(location, divisor);
      offset += size;
    }
  }
}
