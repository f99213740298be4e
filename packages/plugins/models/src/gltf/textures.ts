import type { GLTF } from '@gltf-transform/core';
import type { Texture } from '../asset.ts';
import type { GltfFile } from './file.ts';

/** WebGL's numbers, which glTF uses too. The first of each list is the default. */
const MAG_FILTERS = [9729, 9728];
const MIN_FILTERS = [9987, 9728, 9729, 9984, 9985, 9986];
const WRAPS = [10_497, 33_071, 33_648];
const oneOf = (known: readonly number[], given = 0) => (known.includes(given) ? given : known[0]!);

/** Pixels a side. A larger image is scaled down, since a phone may not be able to hold it. */
const LARGEST = 4096;
const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

async function decode(bytes: Uint8Array): Promise<ImageBitmap> {
  const file = new Blob([bytes as BlobPart]);
  const image = await createImageBitmap(file, AS_STORED);
  if (image.width <= LARGEST && image.height <= LARGEST) return image;
  const size = { resizeWidth: Math.min(image.width, LARGEST), resizeHeight: Math.min(image.height, LARGEST) };
  image.close();
  return createImageBitmap(file, { ...AS_STORED, ...size, resizeQuality: 'high' });
}

/** An image, or else what the model is shown without. A headless game gets neither of one that is there. */
interface Outcome {
  readonly image?: ImageBitmap;
  readonly omission?: string;
}

/** A file's textures. Each is fetched and decoded when it is first asked for. */
export class Textures {
  readonly #file: GltfFile;
  readonly #omitted: Set<string>;
  readonly #images = new Map<number, Promise<Outcome>>();
  /** By image and sampler, since exporters often repeat a texture for each material. */
  readonly #textures = new Map<string, Texture>();

  /** `omitted` gathers what the file has that will not be drawn. */
  constructor(file: GltfFile, omitted: Set<string>) {
    this.#file = file;
    this.#omitted = omitted;
  }

  async get(index: number): Promise<Texture | null> {
    const { textures, samplers } = this.#file.json;
    const { source, sampler, extensions } = textures?.[index] ?? {};
    const sourceIn = (name: string) => (extensions?.[name] as { source?: number } | undefined)?.source;
    const sources = [sourceIn('EXT_texture_webp'), sourceIn('EXT_texture_avif'), source];
    let lack = extensions?.KHR_texture_basisu ? 'its KTX2 textures (export them as PNG, JPEG or WebP)' : undefined;
    for (const one of sources) {
      if (one === undefined) continue;
      if (!this.#images.has(one)) this.#images.set(one, this.#load(one));
      const { image, omission } = await this.#images.get(one)!;
      if (image) return this.#sampled(one, image, samplers?.[sampler ?? -1] ?? {});
      if (!omission) return null;
      lack = omission;
    }
    if (lack) this.#omitted.add(lack);
    return null;
  }

  #sampled(source: number, image: ImageBitmap, sampler: GLTF.ISampler): Texture {
    const sampling = {
      magFilter: oneOf(MAG_FILTERS, sampler.magFilter),
      minFilter: oneOf(MIN_FILTERS, sampler.minFilter),
      wrapS: oneOf(WRAPS, sampler.wrapS),
      wrapT: oneOf(WRAPS, sampler.wrapT),
    };
    const key = JSON.stringify([source, sampling]);
    if (!this.#textures.has(key)) this.#textures.set(key, { image, ...sampling });
    return this.#textures.get(key)!;
  }

  async #load(index: number): Promise<Outcome> {
    const name = this.#file.nameOf('images', index);
    let bytes: Uint8Array;
    try {
      bytes = await this.#file.image(index);
    } catch {
      return { omission: `the image "${name}" (it is missing)` };
    }
    // A headless game cannot decode images, and has no use for them.
    if (typeof createImageBitmap === 'undefined') return {};
    try {
      return { image: await decode(bytes) };
    } catch {
      return { omission: `the image "${name}" (it cannot be decoded)` };
    }
  }
}
