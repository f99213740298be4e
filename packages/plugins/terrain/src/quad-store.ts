import { CHUNK, GableError, chunkCoords } from '@gable/core';
import { createDataTexture } from '@gable/render';
import { Pages } from './pages.ts';
import type { Mesh } from './quads.ts';
import { PAGE, WIDTH } from './shader.ts';

/** A mesh, and where it lies in the world and in the quad texture. */
export interface Placed extends Mesh {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly firstPage: number;
  readonly pages: number;
}

/** Every chunk's mesh. They are kept here too, so that the textures can be made again. */
export class QuadStore {
  readonly chunks = new Map<number, Placed>();
  /** Not yet in the textures. */
  readonly fresh = new Set<Placed>();
  pages = new Pages();
  quads = 0;

  clear(): void {
    this.chunks.clear();
    this.fresh.clear();
    this.pages = new Pages();
    this.quads = 0;
  }

  set(key: number, mesh: Mesh | null): void {
    const old = this.chunks.get(key);
    if (old) {
      this.pages.release(old.firstPage, old.pages);
      this.fresh.delete(old);
      this.quads -= old.quads.length / 2;
    }
    if (!mesh) return void this.chunks.delete(key);
    const [cx, cy, cz] = chunkCoords(key);
    const pages = Math.ceil(mesh.quads.length / 2 / PAGE);
    const placed = {
      quads: mesh.quads,
      ends: mesh.ends,
      x: cx * CHUNK,
      y: cy * CHUNK,
      z: cz * CHUNK,
      firstPage: this.pages.take(pages),
      pages,
    };
    this.chunks.set(key, placed);
    this.fresh.add(placed);
    this.quads += mesh.quads.length / 2;
  }
}

/** The store's copy on the GPU. */
export class QuadTextures {
  quads: WebGLTexture | null = null;
  pages: WebGLTexture | null = null;
  rows = 0;
  readonly #gl: WebGL2RenderingContext;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  update(store: QuadStore): void {
    const gl = this.#gl;
    const needed = Math.ceil((store.pages.end * PAGE) / WIDTH);
    if (needed > this.rows) {
      const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
      if (needed > most)
        throw new GableError(`The map has ${store.quads} quads, and this GPU can hold ${most * WIDTH}.`);
      this.destroy();
      this.rows = Math.min(most, Math.max(64, needed * 2));
      this.quads = createDataTexture(gl, gl.RG32UI, WIDTH, this.rows);
      this.pages = createDataTexture(gl, gl.RGBA32I, WIDTH, Math.ceil(this.rows / PAGE));
      for (const placed of store.chunks.values()) store.fresh.add(placed);
    }
    for (const { quads, x, y, z, firstPage, pages } of store.fresh) {
      this.#write(this.quads, firstPage * PAGE, quads, 2, gl.RG_INTEGER, gl.UNSIGNED_INT);
      const corners = new Int32Array(pages * 4).map((_, index) => [x, y, z, 0][index & 3]!);
      this.#write(this.pages, firstPage, corners, 4, gl.RGBA_INTEGER, gl.INT);
    }
    store.fresh.clear();
  }

  destroy(): void {
    this.#gl.deleteTexture(this.quads);
    this.#gl.deleteTexture(this.pages);
  }

  /** Writes texels in reading order: the rest of a row, whole rows, and the start of a row. */
  #write(
    texture: WebGLTexture | null,
    first: number,
    data: Uint32Array | Int32Array,
    parts: number,
    format: GLenum,
    type: GLenum,
  ): void {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (let done = 0, count = data.length / parts; done < count;) {
      const x = (first + done) % WIDTH;
      const width = Math.min(WIDTH - x, count - done);
      const height = width === WIDTH ? Math.floor((count - done) / WIDTH) : 1;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        Math.floor((first + done) / WIDTH),
        width,
        height,
        format,
        type,
        data,
        done * parts,
      );
      done += width * height;
    }
  }
}
