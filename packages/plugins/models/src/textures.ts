import { createDataTexture } from '@gable/render';
import type { Part, Texture } from './asset.ts';
import { type PoseTable, PoseTexture } from './pose-table.ts';
import { SHAPES_ROW } from './shader.ts';

/** Every WebGL 2 takes a texture with this many texels a side. */
const SURELY_FITS = 2048;

/** The image, or a smaller copy if this GPU cannot hold it. */
function fitted(gl: WebGL2RenderingContext, image: ImageBitmap): TexImageSource {
  const side = Math.max(image.width, image.height);
  if (side <= SURELY_FITS) return image;
  const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  if (side <= most) return image;
  const smaller = new OffscreenCanvas(Math.min(most, image.width), Math.min(most, image.height));
  smaller.getContext('2d')!.drawImage(image, 0, 0, smaller.width, smaller.height);
  return smaller;
}

/** The textures of one model, however many entities show it. Each is made when it is first asked for. */
export class ModelTextures {
  readonly poses: PoseTexture;
  readonly #gl: WebGL2RenderingContext;
  /** Parts that share a texture share its copy on the GPU. `null` stands for plain white. */
  readonly #images = new Map<Texture | null, WebGLTexture>();
  readonly #shapes = new Map<Part, WebGLTexture>();

  constructor(gl: WebGL2RenderingContext, table: PoseTable) {
    this.#gl = gl;
    this.poses = new PoseTexture(gl, table);
  }

  destroy(): void {
    this.poses.destroy();
    for (const texture of [...this.#images.values(), ...this.#shapes.values()]) this.#gl.deleteTexture(texture);
  }

  imageOf(texture: Texture | null): WebGLTexture {
    const known = this.#images.get(texture);
    if (known) return known;
    const gl = this.#gl;
    const image = gl.createTexture();
    this.#images.set(texture, image);
    gl.bindTexture(gl.TEXTURE_2D, image);
    if (!texture) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.of(255, 255, 255, 255));
      return image;
    }
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, fitted(gl, texture.image));
    const usesMipmaps = texture.minFilter !== gl.NEAREST && texture.minFilter !== gl.LINEAR;
    if (usesMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, texture.minFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, texture.magFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, texture.wrapS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, texture.wrapT);
    return image;
  }

  /** The part's copies, and then its morph targets. */
  shapesOf(part: Part): WebGLTexture {
    const { copies, morph } = part;
    if (!copies && !morph) return this.imageOf(null);
    const known = this.#shapes.get(part);
    if (known) return known;
    const gl = this.#gl;
    const firstDelta = copies?.length ?? 0;
    const texels = (firstDelta + (morph?.deltas.length ?? 0)) / 4;
    const width = Math.min(texels, SHAPES_ROW);
    const height = Math.ceil(texels / SHAPES_ROW);
    const data = new Float32Array(width * height * 4);
    if (copies) data.set(copies);
    if (morph) data.set(morph.deltas, firstDelta);
    const texture = createDataTexture(gl, gl.RGBA32F, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.FLOAT, data);
    this.#shapes.set(part, texture);
    return texture;
  }
}
