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
    ctx.progress('Loading textures', 0, 'picture');
    try {
      const image = await createImageBitmap(new Blob([(await ctx.files.read(address)) as BlobPart]), {
        premultiplyAlpha: 'none',
      });
      if (this.loaded.length >= MOST_IMAGES) throw new Error(`The limit is ${MOST_IMAGES} textures.`);
      this.loaded.push(image);
      this.#layers.set(address, this.loaded.length);
    } catch (error) {
      ctx.notify({ level: 'warning', text: `The texture "${address}" is left out. ${messageOf(error)}` });
    }
    this.#waiting--;
    ctx.progress('Loading textures', 1 - this.#waiting / this.#layers.size, 'picture');
  }
}

/** The indexes at which a palette differs from an older one. A block that has not changed is the same object. */
export function changedBlocks(blocks: readonly Block[], old: readonly Block[]): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < blocks.length; index++) {
    if (index >= old.length || blocks[index] !== old[index]) indexes.push(index);
  }
  return indexes;
}

/** A block's texel in the palette. */
function entryOf({ colour, opacity, grain, glow, cutout, roof, textures }: Block, images: BlockImages): number[] {
  const byte = (share: number) => Math.floor(share * 255);
  const traits = byte(opacity) | (byte(grain) << 8) | (byte(glow) << 16) | (byte(cutout ? 1 : 0) << 24);
  const side = images.layerOf(textures?.side);
  const top = images.layerOf(textures?.top ?? textures?.side);
  const bottom = images.layerOf(textures?.bottom ?? textures?.side);
  return [rgb(colour), traits, side | (top << 10) | (bottom << 20), roof ? 1 : 0];
}

/** The palette and the blocks' images on the GPU. */
export class BlockLooks {
  palette: WebGLTexture | null = null;
  images: WebGLTexture | null = null;
  readonly #gl: WebGL2RenderingContext;
  readonly #cutouts = new Set<number>();
  #blocks: readonly Block[] = [];
  /** What the texture holds. */
  #entries = new Uint32Array(0);
  #imageCount = -1;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Whether any block is a cut-out. */
  get holes(): boolean {
    return this.#cutouts.size > 0;
  }

  /** Sends the rows of the blocks that have changed, and returns whether anything has. */
  update(blocks: readonly Block[], images: BlockImages): boolean {
    const newImages = images.loaded.length !== this.#imageCount;
    if (blocks === this.#blocks && !newImages) return false;
    if (newImages) this.#uploadImages(images.loaded);
    const changed = changedBlocks(blocks, newImages ? [] : this.#blocks);
    this.#blocks = blocks;
    this.#makeRoom(blocks.length);
    // Another world's palette can be shorter.
    for (const index of this.#cutouts) {
      if (index >= blocks.length) this.#cutouts.delete(index);
    }
    for (const index of changed) {
      this.#entries.set(entryOf(blocks[index]!, images), index * 4);
      if (blocks[index]!.cutout) this.#cutouts.add(index);
      else this.#cutouts.delete(index);
    }
    if (changed.length > 0) this.#uploadRows(changed[0]!, changed.at(-1)!);
    return true;
  }

  destroy(): void {
    this.#gl.deleteTexture(this.palette);
    this.#gl.deleteTexture(this.images);
  }

  /** The texture doubles, so that it is seldom made anew. */
  #makeRoom(blocks: number): void {
    const old = this.#entries;
    if (blocks * 4 <= old.length) return;
    const gl = this.#gl;
    const rows = 2 ** Math.ceil(Math.log2(Math.ceil(blocks / PALETTE_WIDTH)));
    this.#entries = new Uint32Array(rows * PALETTE_WIDTH * 4);
    this.#entries.set(old);
    gl.deleteTexture(this.palette);
    this.palette = createDataTexture(gl, gl.RGBA32UI, PALETTE_WIDTH, rows);
    if (old.length > 0) this.#uploadRows(0, old.length / 4 - 1);
  }

  #uploadRows(firstBlock: number, lastBlock: number): void {
    const gl = this.#gl;
    const first = Math.floor(firstBlock / PALETTE_WIDTH);
    const end = Math.floor(lastBlock / PALETTE_WIDTH) + 1;
    const entries = this.#entries.subarray(first * PALETTE_WIDTH * 4, end * PALETTE_WIDTH * 4);
    gl.bindTexture(gl.TEXTURE_2D, this.palette);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, PALETTE_WIDTH, end - first, gl.RGBA_INTEGER, gl.UNSIGNED_INT, entries);
  }

  #uploadImages(images: readonly ImageBitmap[]): void {
    const gl = this.#gl;
    const size = Math.min(LARGEST_IMAGE, Math.max(1, ...images.map(({ width }) => width)));
    this.#imageCount = images.length;
    gl.deleteTexture(this.images);
    this.images = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, this.images);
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
    let sum = 0;
    let count = 0;
    for (let at = 0; at < texels.length; at += 4) {
      if (texels[at + 3] === 0) continue;
      sum += texels[at + channel]!;
      count++;
    }
    for (let at = 0; at < texels.length; at += 4) if (texels[at + 3] === 0) texels[at + channel] = sum / count;
  }
  return texels;
}
