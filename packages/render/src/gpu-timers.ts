interface TimerExtension {
  readonly TIME_ELAPSED_EXT: GLenum;
  readonly GPU_DISJOINT_EXT: GLenum;
}

const MOST_WAITING = 32;

/** Times passes on the GPU. The answers come some frames late. */
export class GpuTimers {
  readonly #gl: WebGL2RenderingContext;
  readonly #extension: TimerExtension | null;
  readonly #waiting: [name: string, query: WebGLQuery][] = [];
  #open = false;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#extension = gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
  }

  /** Ends the pass being timed, and begins the next if there is one. */
  mark(name?: string): void {
    const gl = this.#gl;
    if (!this.#extension) return;
    if (this.#open) gl.endQuery(this.#extension.TIME_ELAPSED_EXT);
    this.#open = name !== undefined && this.#waiting.length < MOST_WAITING;
    if (!this.#open) return;
    const query = gl.createQuery();
    gl.beginQuery(this.#extension.TIME_ELAPSED_EXT, query);
    this.#waiting.push([name!, query]);
  }

  /** Reports each pass whose answer has come. */
  collect(count: (name: string, milliseconds: number) => void): void {
    const gl = this.#gl;
    while (this.#waiting[0] && gl.getQueryParameter(this.#waiting[0][1], gl.QUERY_RESULT_AVAILABLE)) {
      const [name, query] = this.#waiting.shift()!;
      if (!gl.getParameter(this.#extension!.GPU_DISJOINT_EXT))
        count(`GPU ms, ${name}`, (gl.getQueryParameter(query, gl.QUERY_RESULT) as number) / 1e6);
      gl.deleteQuery(query);
    }
  }

  destroy(): void {
    for (const [, query] of this.#waiting) this.#gl.deleteQuery(query);
  }
}
