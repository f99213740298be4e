import { type Block, type MainContext, messageOf, rgb } from '@gable/core';
import { createDataTexture } from '@gable/render';
import { PALETTE_WIDTH } from './shader.ts';

const LARGEST_IMAGE = 256;
const MOST_IMAGES = 256;

/** The images that blocks name. A block keeps its plain colour until its image has come, or if it never does. */
export class BlockImages {
  readonly loaded: ImageBitmap[] = [];
  readonly #layers = new Map<string, number>();
  readonly #ctx: Pick<MainContext, 'files' | 'notify' | 'progress'>;
  #waiting = 0;

  constructor(ctx: Pick<MainContext, 'files' | 'notify' | 'progress'>) {
    this.#ctx = ctx;
  }

  /** Counted from 1; 0 for none. */
  layerOf(address: string | undefined): number {
    if (address === undefined) return 0;
    if (!this.#layers.has(address)) void this.#load(address);
    return this.#layers.get(address)!;
  }

  async #load(address: string): Promise<void> {
    const ctx = this.#ctx;
    this.#layers.set(address, 0);
    this.#waiting++;
    ctx.progress('Loading textures', 0);
    try {
      const image = await createImageBitmap(new Blob([(await ctx.files.read(address)) as BlobPart]), {
        premultiplyAlpha: 'none',
      });
      if (this.loaded.length >= MOST_IMAGES) throw new Error(`The limit is ${MOST_IMAGES} textures.`);
      this.#layers.set(address, this.loaded.push(image));
    } catch (error) {
      ctx.notify({ level: 'warning', text: `The texture "${address}" is left out. ${messageOf(error)}` });
    }
    ctx.progress('Loading textures', 1 - --this.#waiting / this.#layers.size);
  }
}

/** The palette and the blocks' images on the GPU. */
export class BlockLooks {
  palette: WebGLTexture | null = null;
  images: WebGLTexture | null = null;
  /** Whether any block is a cut-out. */
  holes = false;
  readonly #gl: WebGL2RenderingContext;
  #blocks: readonly Block[] | undefined;
  #imageCount = -1;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Returns whether anything changed. */
  update(blocks: readonly Block[], images: BlockImages): boolean {
    if (blocks === this.#blocks && images.loaded.length === this.#imageCount) return false;
    const gl = this.#gl;
    if (images.loaded.length !== this.#imageCount) this.#uploadImages(images.loaded);
    this.#blocks = blocks;
    this.holes = blocks.some(({ cutout }) => cutout);
    const rows = Math.ceil(blocks.length / PALETTE_WIDTH);
    const entries = new Uint32Array(rows * PALETTE_WIDTH * 4);
    blocks.forEach(({ colour, opacity, grain, glow, cutout, roof, textures }, index) => {
      const traits = [opacity, grain, glow, +cutout].reduce(
        (word, share, byte) => word | (Math.floor(share * 255) << (byte * 8)),
        0,
      );
      const faces = [textures?.side, textures?.top ?? textures?.side, textures?.bottom ?? textures?.side];
      entries.set(
        [
          rgb(colour),
          traits,
          faces.reduce((word, address, face) => word | (images.layerOf(address) << (face * 10)), 0),
          +roof,
        ],
        index * 4,
      );
    });
    gl.deleteTexture(this.palette);
    this.palette = createDataTexture(gl, gl.RGBA32UI, PALETTE_WIDTH, rows);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, PALETTE_WIDTH, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, entries);
    return true;
  }

  destroy(): void {
    this.#gl.deleteTexture(this.palette);
    this.#gl.deleteTexture(this.images);
  }

  #uploadImages(images: readonly ImageBitmap[]): void {
    const gl = this.#gl;
    const size = Math.min(LARGEST_IMAGE, Math.max(1, ...images.map(({ width }) => width)));
    this.#imageCount = images.length;
    gl.deleteTexture(this.images);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, (this.images = gl.createTexture()));
    gl.texStorage3D(
      gl.TEXTURE_2D_ARRAY,
      Math.floor(Math.log2(size)) + 1,
      gl.SRGB8_ALPHA8,
      size,
      size,
      Math.max(1, images.length),
    );
    const scaled = new OffscreenCanvas(size, size).getContext('2d', { willReadFrequently: true })!;
    images.forEach((image, layer) => {
      scaled.clearRect(0, 0, size, size);
      scaled.imageSmoothingEnabled = image.width > size;
      scaled.drawImage(image, 0, 0, size, size);
      const texels = fillHoles(scaled.getImageData(0, 0, size, size).data);
      gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, layer, size, size, 1, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    });
    gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }
}
/** A canvas makes clear texels black, which would darken a cut-out's mipmaps. They get the mean of the others. */
function fillHoles(texels: Uint8ClampedArray): Uint8ClampedArray {
  for (let channel = 0; channel < 3; channel++) {
    let [sum, count] = [0, 0];
    for (let at = 0; at < texels.length; at += 4)
      if (texels[at + 3]! > 0) [sum, count] = [sum + texels[at + channel]!, count + 1];
    for (let at = 0; at < texels.length; at += 4) if (texels[at + 3] === 0) texels[at + channel] = sum / count;
  }
  return texels;
}
