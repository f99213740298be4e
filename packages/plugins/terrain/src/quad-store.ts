import { CHUNK, GableError, type Vec3, chunkCoords } from '@gable/core';
import { createDataTexture } from '@gable/render';
import { Pages } from './pages.ts';
import { BLENDED_RANGE, type Mesh, OTHER_RANGE } from './quads.ts';
import { PAGE, WIDTH } from './shader.ts';

/** A mesh, and where it lies in the world and in the quad texture. */
export interface Placed {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  quads: Uint32Array;
  ends: readonly number[];
  blended: boolean;
  firstPage: number;
  pages: number;
  /** From where the chunks were last sorted, squared. */
  distance: number;
}

/** The order is kept until the camera has left a cube of this many cells. */
const SORT_EVERY = 16;

/** Every chunk's mesh. They are kept here too, so that the textures can be made again. */
export class QuadStore {
  readonly chunks = new Map<number, Placed>();
  /** Not yet in the textures. */
  readonly fresh = new Set<Placed>();
  nearestFirst: Placed[] = [];
  pages = new Pages();
  quads = 0;
  readonly #from = [0, 0, 0];

  clear(): void {
    this.chunks.clear();
    this.fresh.clear();
    this.nearestFirst = [];
    this.pages = new Pages();
    this.quads = 0;
  }

  set(key: number, mesh: Mesh | null): void {
    const placed = this.chunks.get(key) ?? (mesh && this.#add(key, mesh));
    if (!placed) return;
    if (placed.pages > 0) {
      this.pages.release(placed.firstPage, placed.pages);
      this.quads -= placed.quads.length / 2;
    }
    if (!mesh) {
      this.chunks.delete(key);
      this.fresh.delete(placed);
      return void this.nearestFirst.splice(this.nearestFirst.lastIndexOf(placed), 1);
    }
    placed.quads = mesh.quads;
    placed.ends = mesh.ends;
    placed.blended = mesh.ends[BLENDED_RANGE] !== mesh.ends[OTHER_RANGE];
    placed.pages = Math.ceil(mesh.quads.length / 2 / PAGE);
    placed.firstPage = this.pages.take(placed.pages);
    this.fresh.add(placed);
    this.quads += mesh.quads.length / 2;
  }

  sortFrom(origin: Vec3): void {
    const from = this.#from;
    if (((origin[0] ^ from[0]!) | (origin[1] ^ from[1]!) | (origin[2] ^ from[2]!)) >>> 0 < SORT_EVERY) return;
    origin.forEach((part, axis) => (from[axis] = part & -SORT_EVERY));
    for (const placed of this.nearestFirst) placed.distance = this.#distanceTo(placed);
    this.nearestFirst.sort((a, b) => a.distance - b.distance);
  }

  #distanceTo({ x, y, z }: Placed): number {
    const from = this.#from;
    return (x + 8 - from[0]!) ** 2 + (y + 8 - from[1]!) ** 2 + (z + 8 - from[2]!) ** 2;
  }

  #add(key: number, { quads, ends }: Mesh): Placed {
    const [cx, cy, cz] = chunkCoords(key);
    const placed = {
      x: (cx * CHUNK) | 0,
      y: (cy * CHUNK) | 0,
      z: (cz * CHUNK) | 0,
      quads,
      ends,
      blended: false,
      firstPage: 0,
      pages: 0,
      distance: 0.5,
    };
    placed.distance = this.#distanceTo(placed);
    // New chunks come nearest first, so the place is near the end.
    this.nearestFirst.splice(
      this.nearestFirst.findLastIndex(({ distance }) => distance <= placed.distance) + 1,
      0,
      placed,
    );
    this.chunks.set(key, placed);
    return placed;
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
      if (this.rows === 0) for (const placed of store.chunks.values()) store.fresh.add(placed);
      const rows = Math.min(most, Math.max(64, needed * 2));
      this.quads = this.#enlarged(this.quads, gl.RG32UI, this.rows, rows);
      this.pages = this.#enlarged(this.pages, gl.RGBA32I, Math.ceil(this.rows / PAGE), Math.ceil(rows / PAGE));
      this.rows = rows;
    }
    if (store.fresh.size === 0) return;
    for (const { quads, x, y, z, firstPage, pages } of store.fresh) {
      this.#write(this.quads, firstPage * PAGE, quads, 2, gl.RG_INTEGER, gl.UNSIGNED_INT);
      const corners = new Int32Array(pages * 4);
      for (let at = 0; at < corners.length; at += 4) [corners[at], corners[at + 1], corners[at + 2]] = [x, y, z];
      this.#write(this.pages, firstPage, corners, 4, gl.RGBA_INTEGER, gl.INT);
    }
    store.fresh.clear();
  }

  destroy(): void {
    this.#gl.deleteTexture(this.quads);
    this.#gl.deleteTexture(this.pages);
  }

  /** The GPU copies the old rows. Sending them again would stall a frame of a large world. */
  #enlarged(old: WebGLTexture | null, format: GLenum, oldRows: number, rows: number): WebGLTexture {
    const gl = this.#gl;
    const texture = createDataTexture(gl, format, WIDTH, rows);
    if (!old) return texture;
    const source = gl.createFramebuffer();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, old, 0);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, WIDTH, oldRows);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.deleteFramebuffer(source);
    gl.deleteTexture(old);
    return texture;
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
