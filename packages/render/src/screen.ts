import type { Picture } from './picture.ts';

/** The calls that read the colours of the framebuffer that is bound, and refuse one that is multisampled. */
const READS = ['readPixels', 'copyTexImage2D', 'copyTexSubImage2D', 'copyTexSubImage3D'] as const;

/**
 * Has a picture stand in for the canvas during a frame. A plugin that draws into a texture of its own comes back by
 * binding `null`, and one that copies the scene reads from `null`. Both work as they would on the canvas itself.
 */
export class Screen {
  readonly #gl: WebGL2RenderingContext;
  /** WebGL's own calls. */
  readonly #bind: WebGL2RenderingContext['bindFramebuffer'];
  readonly #ask: WebGL2RenderingContext['getParameter'];
  #picture: Picture | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#bind = gl.bindFramebuffer.bind(gl);
    this.#ask = gl.getParameter.bind(gl);
    gl.bindFramebuffer = (target, framebuffer) => this.#bind(target, framebuffer ?? this.#picture?.framebuffer ?? null);
    gl.getParameter = (name) => {
      const value: unknown = this.#ask(name);
      return this.#picture && value === this.#picture.framebuffer ? null : value;
    };
    const drawBuffers = gl.drawBuffers.bind(gl);
    const readBuffer = gl.readBuffer.bind(gl);
    gl.drawBuffers = (buffers) => drawBuffers(Array.from(buffers, (one) => this.#bufferFor(one)));
    gl.readBuffer = (buffer) => readBuffer(this.#bufferFor(buffer));
    for (const name of READS) {
      const read = gl[name].bind(gl) as (...args: unknown[]) => void;
      gl[name] = (...args: unknown[]) => this.#readResolved(() => read(...args));
    }
  }

  /** Binds what the frame is drawn into. Without a picture, that is the canvas. */
  begin(picture: Picture | undefined): void {
    this.#picture = picture;
    this.#bind(this.#gl.FRAMEBUFFER, picture?.framebuffer ?? null);
  }

  /** Puts the picture onto the canvas. */
  end(): void {
    const gl = this.#gl;
    const picture = this.#picture;
    if (!picture) return;
    this.#picture = undefined;
    this.#resolve(picture);
    this.#bind(gl.READ_FRAMEBUFFER, null);
  }

  /** Gives the context its own calls back. */
  dispose(): void {
    for (const name of ['bindFramebuffer', 'getParameter', 'drawBuffers', 'readBuffer', ...READS])
      Reflect.deleteProperty(this.#gl, name);
  }

  /** The canvas calls its colours `BACK`, and the picture has them as its first attachment. */
  #bufferFor(buffer: GLenum): GLenum {
    return this.#picture && buffer === this.#gl.BACK ? this.#gl.COLOR_ATTACHMENT0 : buffer;
  }

  #resolve(picture: Picture): void {
    const gl = this.#gl;
    this.#bind(gl.READ_FRAMEBUFFER, picture.framebuffer);
    this.#bind(gl.DRAW_FRAMEBUFFER, null);
    picture.resolve();
  }

  #readResolved(read: () => void): void {
    const gl = this.#gl;
    const picture = this.#picture;
    if (!picture || this.#ask(gl.READ_FRAMEBUFFER_BINDING) !== picture.framebuffer) return read();
    const drawnInto = this.#ask(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.#resolve(picture);
    this.#bind(gl.READ_FRAMEBUFFER, null);
    read();
    this.#bind(gl.READ_FRAMEBUFFER, picture.framebuffer);
    this.#bind(gl.DRAW_FRAMEBUFFER, drawnInto);
  }
}
