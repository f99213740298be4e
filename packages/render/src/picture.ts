/** Samples for each pixel of a smooth picture. Every WebGL2 device has as many. */
const SAMPLES = 4;

/**
 * The framebuffer that a frame is drawn into, and resolved from onto the canvas. A browser can multisample the canvas
 * itself, but then it clears every sample's colour in every frame, which can take longer than drawing the terrain.
 * The samples are not invalidated after a frame, because the browser would then clear them all the same.
 */
export class Picture {
  readonly framebuffer: WebGLFramebuffer;
  readonly #gl: WebGL2RenderingContext;
  readonly #colour: WebGLRenderbuffer;
  readonly #depth: WebGLRenderbuffer;
  #width = 0;
  #height = 0;
  #samples = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.framebuffer = gl.createFramebuffer();
    this.#colour = gl.createRenderbuffer();
    this.#depth = gl.createRenderbuffer();
  }

  /** Call it while the picture is bound. */
  fit(width: number, height: number, isSmooth: boolean): void {
    const gl = this.#gl;
    const samples = isSmooth ? SAMPLES : 0;
    if (width === this.#width && height === this.#height && samples === this.#samples) return;
    this.#width = width;
    this.#height = height;
    this.#samples = samples;
    // Samples can be resolved only into their own format, and a canvas without alpha has this one.
    this.#attach(this.#colour, gl.RGB8, gl.COLOR_ATTACHMENT0);
    this.#attach(this.#depth, gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT);
  }

  /** Call it while the picture is bound for reading and the canvas for drawing. */
  resolve(): void {
    const gl = this.#gl;
    const width = this.#width;
    const height = this.#height;
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  destroy(): void {
    this.#gl.deleteFramebuffer(this.framebuffer);
    this.#gl.deleteRenderbuffer(this.#colour);
    this.#gl.deleteRenderbuffer(this.#depth);
  }

  #attach(buffer: WebGLRenderbuffer, format: GLenum, attachment: GLenum): void {
    const gl = this.#gl;
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, this.#samples, format, this.#width, this.#height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
  }
}
