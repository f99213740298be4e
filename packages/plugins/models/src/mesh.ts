/** What the GPU holds of a model, however many entities show it. */
import { type Pass, createDataTexture } from '@gable/render';
import { type Asset, COLOUR, CORNER, type Part, type Texture, copiesOf } from './asset.ts';
import { SHAPES_ROW } from './shader.ts';

/** Texels of a blended part that are at least this opaque are drawn as solid ones, so they hide others and cast shadows. */
const SOLID = 0.99;
const FAINTEST = 1 / 255;
const NO_LIMIT = 2;

export interface MeshPart {
  readonly corners: WebGLBuffer;
  readonly indexes: WebGLBuffer;
  readonly indexCount: number;
  /** How many times each entity draws it. */
  readonly copies: number;
  /** The uniforms for each kind of pass, or nothing where it does not show. Whoever draws fills in `modelMatrices`. */
  readonly uniforms: Readonly<Record<Pass['kind'], Record<string, unknown> | undefined>>;
}

function hasSolidCorner({ corners }: Part): boolean {
  for (let at = COLOUR + 3; at < corners.length; at += CORNER) if (corners[at]! >= SOLID) return true;
  return false;
}

export class Mesh {
  readonly parts: readonly MeshPart[];
  readonly #gl: WebGL2RenderingContext;
  /** Parts that share a texture share its copy on the GPU. `null` stands for plain white. */
  readonly #images = new Map<Texture | null, WebGLTexture>();
  readonly #shapes: WebGLTexture[] = [];

  constructor(gl: WebGL2RenderingContext, asset: Asset) {
    this.#gl = gl;
    // Binding an index buffer would change whichever vertex array is bound.
    gl.bindVertexArray(null);
    this.parts = asset.parts.map((part) => ({
      corners: this.#bufferOf(gl.ARRAY_BUFFER, part.corners),
      indexes: this.#bufferOf(gl.ELEMENT_ARRAY_BUFFER, part.indexes),
      indexCount: part.indexes.length,
      copies: copiesOf(part),
      uniforms: this.#uniformsOf(asset, part),
    }));
  }

  destroy(): void {
    const gl = this.#gl;
    for (const { corners, indexes } of this.parts) {
      gl.deleteBuffer(corners);
      gl.deleteBuffer(indexes);
    }
    for (const texture of [...this.#images.values(), ...this.#shapes]) gl.deleteTexture(texture);
  }

  /** Every sampler gets a texture, also where the part has no use for it. Some drivers draw nothing otherwise. */
  #uniformsOf({ slots }: Asset, part: Part): MeshPart['uniforms'] {
    const { look, morph } = part;
    const copies = part.copies ? copiesOf(part) : 0;
    const firstWeight = slots.length * 4 + (morph?.firstWeight ?? 0);
    const fronts = part.corners.length / CORNER / part.sides;
    const shared = {
      modelMatrices: null,
      modelShapes: this.#shapesOf(part),
      modelShape: Float32Array.of(copies, morph?.targets ?? 0, firstWeight, fronts),
      modelImage: this.#imageOf(look.texture),
      modelEmissiveImage: this.#imageOf(look.emissiveTexture),
      modelEmission: Float32Array.from(look.emission),
      modelLook: Float32Array.of(look.glow, look.unlit ? 1 : 0),
    };
    const cutoff = look.blends ? SOLID : look.cutoff;
    const showsSolid = !look.blends || hasSolidCorner(part);
    const solid = showsSolid ? { ...shared, modelAlpha: Float32Array.of(cutoff, NO_LIMIT, 0) } : undefined;
    const blended = look.blends ? { ...shared, modelAlpha: Float32Array.of(FAINTEST, SOLID, 1) } : undefined;
    return { shadow: solid, opaque: solid, transparent: blended };
  }

  #bufferOf(target: GLenum, data: Float32Array | Uint32Array): WebGLBuffer {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, gl.STATIC_DRAW);
    return buffer;
  }

  #imageOf(texture: Texture | null): WebGLTexture {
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
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, texture.image);
    const usesMipmaps = texture.minFilter !== gl.NEAREST && texture.minFilter !== gl.LINEAR;
    if (usesMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, texture.minFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, texture.magFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, texture.wrapS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, texture.wrapT);
    return image;
  }

  /** The part's copies, and then its morph targets. */
  #shapesOf({ copies, morph }: Part): WebGLTexture {
    if (!copies && !morph) return this.#imageOf(null);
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
    this.#shapes.push(texture);
    return texture;
  }
}
