import { Compiling } from '../compile.ts';
import { createDataTexture } from '../gl.ts';
import { NO_ATTRIBUTES } from '../no-attributes.ts';
import { type Rectangle, TILES } from './tiles.ts';

const COPY_VERTEX = `${NO_ATTRIBUTES}
void main() { gl_Position = vec4(vertexIndex() == 1 ? 3.0 : -1.0, vertexIndex() == 2 ? 3.0 : -1.0, 0.0, 1.0); }`;

const COPY_FRAGMENT = `
uniform sampler2DArray kept;
uniform int layer;
void main() { gl_FragDepth = texelFetch(kept, ivec3(gl_FragCoord.xy, layer), 0).r; }`;

/** A depth texture with a layer for each cascade. */
class DepthLayers {
  readonly texture: WebGLTexture;
  readonly targets: readonly WebGLFramebuffer[];
  readonly #gl: WebGL2RenderingContext;

  /** The texture is left bound. */
  constructor(gl: WebGL2RenderingContext, side: number, layers: number) {
    this.#gl = gl;
    this.texture = createDataTexture(gl, gl.DEPTH_COMPONENT24, side, side, layers);
    this.targets = Array.from({ length: layers }, (_, layer) => {
      const target = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.texture, 0, layer);
      gl.drawBuffers([gl.NONE]);
      return target;
    });
  }

  destroy(): void {
    this.#gl.deleteTexture(this.texture);
    for (const target of this.targets) this.#gl.deleteFramebuffer(target);
  }
}

/** Two maps for each cascade. The kept one has the still things. The shown one is a copy, with the moving things added. */
export class ShadowMaps {
  /** Texels along a tile's side. */
  readonly tile: number;
  readonly count: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #kept: DepthLayers;
  readonly #shown: DepthLayers;
  readonly #copy: Compiling | undefined;

  /** The shaders need a texture even when there are no shadows, so a count of 0 makes a tiny one. */
  constructor(gl: WebGL2RenderingContext, tile: number, count: number) {
    const side = count > 0 ? tile * TILES : 1;
    this.#gl = gl;
    this.tile = tile;
    this.count = count;
    this.#kept = new DepthLayers(gl, side, Math.max(1, count));
    this.#shown = new DepthLayers(gl, side, Math.max(1, count));
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.REPEAT);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.REPEAT);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, null);
    if (count > 0) this.#copy = new Compiling(gl, COPY_VERTEX, COPY_FRAGMENT);
  }

  /** What the materials read. It repeats, so they need not know where it wraps round. */
  get texture(): WebGLTexture {
    return this.#shown.texture;
  }

  /** Clears some tiles of a kept map, and has what is drawn next fill exactly them. */
  drawIntoKept(layer: number, rectangle: Rectangle): void {
    const gl = this.#gl;
    const { tile } = this;
    const { left, bottom, right, top } = rectangle;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#kept.targets[layer]!);
    this.#fill(rectangle);
    gl.scissor(left * tile, bottom * tile, (right - left) * tile, (top - bottom) * tile);
    gl.enable(gl.SCISSOR_TEST);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.SCISSOR_TEST);
  }

  /**
   * Copies tiles from a kept map to the shown one, with a vertex array bound that has no attributes. A shader does it,
   * because Direct3D has no quick way to copy a part of a depth texture.
   */
  copy(layer: number, rectangles: readonly Rectangle[]): void {
    const gl = this.#gl;
    const { program, uniformSetters } = this.#copy!.finish();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shown.targets[layer]!);
    gl.useProgram(program);
    uniformSetters.layer!(layer);
    uniformSetters.kept!(this.#kept.texture);
    gl.depthFunc(gl.ALWAYS);
    for (const rectangle of rectangles) {
      this.#fill(rectangle);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    gl.depthFunc(gl.LEQUAL);
    // A texture must not be left where a program could read it while it is being drawn into.
    uniformSetters.kept!(null);
  }

  /** Has what is drawn next go over exactly these tiles of a shown map. */
  drawIntoShown(layer: number, rectangle: Rectangle): void {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shown.targets[layer]!);
    this.#fill(rectangle);
  }

  destroy(): void {
    this.#kept.destroy();
    this.#shown.destroy();
    this.#copy?.destroy();
  }

  #fill({ left, bottom, right, top }: Rectangle): void {
    const { tile } = this;
    this.#gl.viewport(left * tile, bottom * tile, (right - left) * tile, (top - bottom) * tile);
  }
}
