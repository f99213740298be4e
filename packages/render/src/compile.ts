import { GableError } from '@gable/core';
import { type ProgramInfo, createProgramInfoFromProgram } from 'twgl.js';
import { PRELUDE } from './glsl.ts';

/** `#line` numbers plugins' sources 1 and the engine's 0, which is how the compiler's messages tell them apart. */
export const own = (glsl: string): string => `\n#line 1 1\n${glsl}\n#line 1 0\n`;

function explain(log: string): string {
  const [, source, line, message] = /(\d+):(\d+): *(.*)/.exec(log) ?? [];
  if (!message) return log.trim();
  return source === '1' ? `line ${line}: ${message}` : message;
}

/** A program that the browser builds in the background, until somebody asks how that went. */
export class Compiling {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #parallel: KHR_parallel_shader_compile | null;
  readonly #shaders: WebGLShader[];
  readonly #begun = performance.now();
  #info: ProgramInfo | undefined;

  constructor(gl: WebGL2RenderingContext, vertex: string, fragment: string) {
    this.#gl = gl;
    this.#parallel = gl.getExtension('KHR_parallel_shader_compile');
    this.#program = gl.createProgram();
    this.#shaders = [this.#attach(gl.VERTEX_SHADER, vertex), this.#attach(gl.FRAGMENT_SHADER, fragment)];
    gl.linkProgram(this.#program);
  }

  get finished(): boolean {
    return this.#info !== undefined;
  }

  /** Whether the browser says that `finish` would return without waiting. Not all of them tell. */
  get due(): boolean {
    if (!this.#parallel) return false;
    return this.#gl.getProgramParameter(this.#program, this.#parallel.COMPLETION_STATUS_KHR) as boolean;
  }

  /** Seconds since it was begun. */
  get age(): number {
    return (performance.now() - this.#begun) / 1000;
  }

  /** Throws the compiler's message. twgl's own would only log it. */
  finish(): ProgramInfo {
    if (this.#info) return this.#info;
    const gl = this.#gl;
    if (gl.getProgramParameter(this.#program, gl.LINK_STATUS)) {
      this.#info = createProgramInfoFromProgram(gl, this.#program);
      return this.#info;
    }
    const logs = [...this.#shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(this.#program)];
    throw new GableError(explain(logs.join('')));
  }

  destroy(): void {
    for (const shader of this.#shaders) this.#gl.deleteShader(shader);
    this.#gl.deleteProgram(this.#program);
  }

  #attach(type: GLenum, source: string): WebGLShader {
    const gl = this.#gl;
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, PRELUDE + source);
    gl.compileShader(shader);
    gl.attachShader(this.#program, shader);
    return shader;
  }
}
