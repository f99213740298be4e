function doubled(numbers: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(numbers.length * 2);
  larger.set(numbers);
  return larger;
}

/** Runs of quads for one pass. With `WEBGL_multi_draw` they all go in one call. */
export class DrawList {
  count = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #multi: WEBGL_multi_draw | null;
  #firsts = new Int32Array(1024);
  #counts = new Int32Array(1024);

  constructor(gl: WebGL2RenderingContext, multi: WEBGL_multi_draw | null) {
    this.#gl = gl;
    this.#multi = multi;
  }

  add(firstQuad: number, endQuad: number): void {
    const last = this.count - 1;
    const quads = endQuad - firstQuad;
    if (quads === 0) return;
    if (last >= 0 && this.#firsts[last]! + this.#counts[last]! === firstQuad * 6) {
      this.#counts[last]! += quads * 6;
      return;
    }
    if (this.count === this.#firsts.length) {
      this.#firsts = doubled(this.#firsts);
      this.#counts = doubled(this.#counts);
    }
    this.#firsts[this.count] = firstQuad * 6;
    this.#counts[this.count++] = quads * 6;
  }

  draw(): void {
    const gl = this.#gl;
    if (this.#multi) this.#multi.multiDrawArraysWEBGL(gl.TRIANGLES, this.#firsts, 0, this.#counts, 0, this.count);
    else for (let i = 0; i < this.count; i++) gl.drawArrays(gl.TRIANGLES, this.#firsts[i]!, this.#counts[i]!);
  }
}
