import { type Vec3, vec } from '@gable/core';
import type { Lit } from './contract.ts';
import { SIZE } from './shader.ts';

export const wrapped = (cell: Vec3): Vec3 => vec((axis) => ((cell[axis] % SIZE[axis]) + SIZE[axis]) % SIZE[axis]);

/** The light round the player, on the GPU. A texture's axes are y, z and x, which is the order of a chunk's cells. */
export class Volume {
  readonly colours: WebGLTexture;
  readonly sky: WebGLTexture;
  readonly #gl: WebGL2RenderingContext;

  constructor(gl: WebGL2RenderingContext) {
    const create = (format: GLenum) => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_3D, texture);
      gl.texStorage3D(gl.TEXTURE_3D, 1, format, SIZE[1], SIZE[2], SIZE[0]);
      gl.texParameteri(gl.TEXTURE_3D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      return texture;
    };
    this.#gl = gl;
    this.colours = create(gl.RGBA8);
    this.sky = create(gl.R8);
  }

  write({ corner, size, colours, sky }: Lit): void {
    const gl = this.#gl;
    const [x, y, z] = wrapped(corner);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    for (const [texture, format, data] of [
      [this.colours, gl.RGBA, colours],
      [this.sky, gl.RED, sky],
    ] as const) {
      gl.bindTexture(gl.TEXTURE_3D, texture);
      gl.texSubImage3D(gl.TEXTURE_3D, 0, y, z, x, size[1], size[2], size[0], format, gl.UNSIGNED_BYTE, data);
    }
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
  }

  destroy(): void {
    this.#gl.deleteTexture(this.colours);
    this.#gl.deleteTexture(this.sky);
  }
}
