interface TimerExtension {
  readonly TIME_ELAPSED_EXT: GLenum;
  readonly GPU_DISJOINT_EXT: GLenum;
}

interface TimedPass {
  readonly name: string;
  readonly query: WebGLQuery;
}

const MOST_WAITING_FRAMES = 8;
const FIRST_PASS = 'clear';

/** Times passes on the GPU. The answers come some frames late. */
export class GpuTimers {
  readonly #gl: WebGL2RenderingContext;
  readonly #extension: TimerExtension | null;
  /** The frames whose answers have not come, oldest first. */
  #waiting: TimedPass[][] = [];
  /** The frame that is being timed. */
  #open: TimedPass[] | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#extension = gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
  }

  /** Ends the pass being timed, and begins the next if there is one. */
  mark = (name?: string): void => {
    const gl = this.#gl;
    if (!this.#extension) return;
    if (this.#open) gl.endQuery(this.#extension.TIME_ELAPSED_EXT);
    if (name === undefined) {
      if (this.#open) this.#waiting.push(this.#open);
      this.#open = undefined;
      return;
    }
    // Timing begins only with a frame, and a frame that is being timed is timed to its end.
    if (name === FIRST_PASS && this.#waiting.length < MOST_WAITING_FRAMES) this.#open ??= [];
    if (!this.#open) return;
    const query = gl.createQuery();
    gl.beginQuery(this.#extension.TIME_ELAPSED_EXT, query);
    this.#open.push({ name, query });
  };

  /** Reports the passes and the sum of each frame whose answers have all come. */
  collect(count: (name: string, milliseconds: number) => void): void {
    const gl = this.#gl;
    while (this.#waiting[0]?.every(({ query }) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE))) {
      // A disjoint event, such as a change of clock speed, spoils every query that was under way. Asking clears the flag.
      if (gl.getParameter(this.#extension!.GPU_DISJOINT_EXT)) {
        this.#dropWaiting();
        return;
      }
      let sum = 0;
      for (const { name, query } of this.#waiting.shift()!) {
        const took = (gl.getQueryParameter(query, gl.QUERY_RESULT) as number) / 1e6;
        gl.deleteQuery(query);
        count(`GPU ms, ${name}`, took);
        sum += took;
      }
      count('GPU ms, frame', sum);
    }
  }

  destroy(): void {
    this.#dropWaiting();
  }

  #dropWaiting(): void {
    for (const { query } of this.#waiting.flat()) this.#gl.deleteQuery(query);
    this.#waiting = [];
  }
}
