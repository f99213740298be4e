interface TimerExtension {
  readonly TIME_ELAPSED_EXT: GLenum;
  readonly GPU_DISJOINT_EXT: GLenum;
}

const MOST_WAITING = 32;
const FIRST_PASS = 'shadows';

/** Times passes on the GPU. The answers come some frames late. */
export class GpuTimers {
  readonly #gl: WebGL2RenderingContext;
  readonly #extension: TimerExtension | null;
  /** `last` ends a frame. */
  readonly #waiting: { name: string; query: WebGLQuery; last: boolean }[] = [];
  #frame = 0;
  #open = false;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#extension = gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
  }

  /** Ends the pass being timed, and begins the next if there is one. */
  mark = (name?: string): void => {
    const gl = this.#gl;
    if (!this.#extension) return;
    const wasOpen = this.#open;
    if (wasOpen) gl.endQuery(this.#extension.TIME_ELAPSED_EXT);
    this.#open = false;
    if (name === undefined) {
      if (wasOpen) this.#waiting.at(-1)!.last = true;
      return;
    }
    // Timing begins only with a frame, and a frame that is being timed is timed to its end.
    const beginsFrame = name === FIRST_PASS && this.#waiting.length < MOST_WAITING;
    if (!wasOpen && !beginsFrame) return;
    this.#open = true;
    const query = gl.createQuery();
    gl.beginQuery(this.#extension.TIME_ELAPSED_EXT, query);
    this.#waiting.push({ name, query, last: false });
  };

  /** Reports each pass whose answer has come, and each whole frame. */
  collect(count: (name: string, milliseconds: number) => void): void {
    const gl = this.#gl;
    while (this.#waiting[0] && gl.getQueryParameter(this.#waiting[0].query, gl.QUERY_RESULT_AVAILABLE)) {
      const { name, query, last } = this.#waiting.shift()!;
      // After a disjoint event, such as a change of clock speed, the answer means nothing.
      const disjoint = last && gl.getParameter(this.#extension!.GPU_DISJOINT_EXT);
      const took = disjoint ? NaN : (gl.getQueryParameter(query, gl.QUERY_RESULT) as number) / 1e6;
      gl.deleteQuery(query);
      this.#frame += took;
      if (!Number.isNaN(took)) count(`GPU ms, ${name}`, took);
      if (!last) continue;
      if (!Number.isNaN(this.#frame)) count('GPU ms, frame', this.#frame);
      this.#frame = 0;
    }
  }

  destroy(): void {
    for (const { query } of this.#waiting) this.#gl.deleteQuery(query);
  }
}
