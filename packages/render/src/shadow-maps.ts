import { createDataTexture } from './gl.ts';

/** One depth texture with a layer for each cascade. */
export class ShadowMaps {
  texture: WebGLTexture | undefined;
  readonly #gl: WebGL2RenderingContext;
  #targets: WebGLFramebuffer[] = [];
  #size = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Returns whether they had to be made anew. */
  fit(size: number, layers: number): boolean {
    if (size === this.#size && layers === this.#targets.length) return false;
    const gl = this.#gl;
    this.destroy();
    this.#size = size;
    const texture = createDataTexture(gl, gl.DEPTH_COMPONENT24, size, size, layers);
    this.texture = texture;
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.#targets = Array.from({ length: layers }, (_, layer) => {
      const target = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, texture, 0, layer);
      gl.drawBuffers([gl.NONE]);
      return target;
    });
    return true;
  }

  drawInto(layer: number): void {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#targets[layer]!);
    gl.viewport(0, 0, this.#size, this.#size);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  destroy(): void {
    if (this.texture) this.#gl.deleteTexture(this.texture);
    for (const target of this.#targets) this.#gl.deleteFramebuffer(target);
  }
}
