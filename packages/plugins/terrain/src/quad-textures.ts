import { GableError } from '@gable/core';
import { createDataTexture } from '@gable/render';
import type { Placed, QuadStore } from './quad-store.ts';
import { PAGE, WIDTH } from './shader.ts';

/** The store's copy on the GPU. */
export class QuadTextures {
  quads: WebGLTexture | null = null;
  pages: WebGLTexture | null = null;
  #rows = 0;
  #words = new Uint32Array(0);
  #corners = new Int32Array(0);
  /** Asking waits for the GPU, so it is done once, before there is anything to draw. */
  readonly #mostRows: number;
  readonly #width: number;
  readonly #gl: WebGL2RenderingContext;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#mostRows = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.#width = Math.min(WIDTH, this.#mostRows);
  }

  update(store: QuadStore): void {
    const gl = this.#gl;
    const needed = Math.ceil((store.pages.end * PAGE) / this.#width);
    if (needed > this.#rows) {
      if (needed > this.#mostRows)
        throw new GableError(
          `The map has ${store.quads} quads, and this GPU can hold ${this.#mostRows * this.#width}.`,
        );
      if (this.#rows === 0) for (const placed of store.chunks.values()) store.fresh.add(placed);
      const rows = Math.min(this.#mostRows, Math.max(64, needed * 2));
      this.quads = this.#enlarged(this.quads, gl.RG32UI, this.#rows, rows);
      this.pages = this.#enlarged(this.pages, gl.RGBA32I, Math.ceil(this.#rows / PAGE), Math.ceil(rows / PAGE));
      this.#rows = rows;
    }
    if (store.fresh.size === 0) return;
    for (const placed of store.fresh) this.#upload(placed);
    store.fresh.clear();
  }

  destroy(): void {
    this.#gl.deleteTexture(this.quads);
    this.#gl.deleteTexture(this.pages);
  }

  #upload({ quads, spans, corner, firstPage, pages }: Placed): void {
    const gl = this.#gl;
    if (this.#words.length < quads.length) {
      this.#words = new Uint32Array(pages * PAGE * 4);
      this.#corners = new Int32Array(pages * 8);
    }
    let size = 0;
    for (let at = 0; at < spans.length; at += 2) {
      const words = quads.subarray(spans[at]! * 2, spans[at + 1]! * 2);
      this.#words.set(words, size);
      size += words.length;
    }
    for (let at = 0; at < pages * 4; at++) this.#corners[at] = (at & 3) < 3 ? corner[at & 3]! : 0;
    this.#write(this.quads, firstPage * PAGE, size / 2, this.#words, 2, gl.UNSIGNED_INT);
    this.#write(this.pages, firstPage, pages, this.#corners, 4, gl.INT);
  }

  /** The GPU copies the old rows. Sending them again would stall a frame of a large world. */
  #enlarged(old: WebGLTexture | null, format: GLenum, oldRows: number, rows: number): WebGLTexture {
    const gl = this.#gl;
    const texture = createDataTexture(gl, format, this.#width, rows);
    if (!old) return texture;
    const source = gl.createFramebuffer();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, old, 0);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, this.#width, oldRows);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.deleteFramebuffer(source);
    gl.deleteTexture(old);
    return texture;
  }

  /** Writes texels in reading order: the rest of a row, whole rows, and the start of a row. */
  #write(
    texture: WebGLTexture | null,
    first: number,
    count: number,
    data: Uint32Array | Int32Array,
    parts: number,
    type: GLenum,
  ): void {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (let done = 0; done < count;) {
      const x = (first + done) % this.#width;
      const y = Math.floor((first + done) / this.#width);
      const width = Math.min(this.#width - x, count - done);
      const height = width === this.#width ? Math.floor((count - done) / this.#width) : 1;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        y,
        width,
        height,
        parts === 2 ? gl.RG_INTEGER : gl.RGBA_INTEGER,
        type,
        data,
        done * parts,
      );
      done += width * height;
    }
  }
}
