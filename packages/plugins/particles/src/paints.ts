import { type Block, type MainContext, rgb } from '@gable/core';
import { findBlock } from './blocks.ts';
import type { EffectFields } from './effect.ts';

/** A texture is read at this many points along each side. */
const SAMPLES = 8;
/** How much the chips of a plain block differ in brightness. They would otherwise not show against the block. */
const LEAST_GRAIN = 0.14;
const SHADES = [-1, -0.5, 0, 0.5, 1];

/** How an effect's particles are coloured. */
export interface Paint {
  /** Each particle takes one of these, as `0xrrggbb`. With none, there are no particles. */
  readonly colours: readonly number[];
  readonly opacity: number;
  readonly glow: number;
}

const NOTHING: Paint = { colours: [], opacity: 0, glow: 0 };

function shadesOf({ colour, grain }: Block): number[] {
  const bits = rgb(colour);
  return SHADES.map((shade) => {
    const brightness = 1 + shade * Math.max(LEAST_GRAIN, grain * 0.3);
    const channel = (shift: number) => Math.min(255, Math.round(((bits >> shift) & 255) * brightness)) << shift;
    return channel(16) | channel(8) | channel(0);
  });
}

async function coloursIn(bytes: Uint8Array): Promise<number[]> {
  const image = await createImageBitmap(new Blob([bytes as BlobPart]));
  const canvas = new OffscreenCanvas(SAMPLES, SAMPLES).getContext('2d', { willReadFrequently: true })!;
  canvas.imageSmoothingEnabled = false;
  canvas.drawImage(image, 0, 0, SAMPLES, SAMPLES);
  image.close();
  const { data } = canvas.getImageData(0, 0, SAMPLES, SAMPLES);
  const colours: number[] = [];
  for (let at = 0; at < data.length; at += 4) {
    // The holes of a cut-out have no colour.
    if (data[at + 3]! >= 128) colours.push((data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!);
  }
  return colours;
}

/** Finds the colours of effects and blocks. A block's textures are read when they are first needed. */
export class Paints {
  readonly #ctx: Pick<MainContext, 'canvas' | 'files' | 'voxels'>;
  /** It holds `null` while a texture is on its way. */
  readonly #textures = new Map<string, readonly number[] | null>();
  readonly #known = new WeakMap<EffectFields, { palette: readonly Block[]; paint: Paint }>();

  constructor(ctx: Pick<MainContext, 'canvas' | 'files' | 'voxels'>) {
    this.#ctx = ctx;
  }

  /** Gives `undefined` while a texture is on its way. */
  of(effect: EffectFields): Paint | undefined {
    const { palette } = this.#ctx.voxels;
    const known = this.#known.get(effect);
    if (known?.palette === palette) return known.paint;
    const paint = this.#mix(effect, palette);
    if (paint) this.#known.set(effect, { palette, paint });
    return paint;
  }

  #mix({ block: ref, colour, opacity, glow }: EffectFields, palette: readonly Block[]): Paint | undefined {
    if (ref === null) return { colours: [colour].flat().map(rgb), opacity, glow };
    const block = findBlock(palette, ref);
    if (!block || block === palette[0]) return NOTHING;
    const { side, top = side } = (this.#ctx.canvas && block.textures) ?? {};
    // A block has more sides than tops.
    const sampled = [side, side, top].map((address) => (address === undefined ? [] : this.#coloursOf(address)));
    if (sampled.includes(null)) return undefined;
    const colours = sampled.flatMap((some) => some ?? []);
    return {
      colours: colours.length > 0 ? colours : shadesOf(block),
      opacity: opacity * block.opacity,
      glow: Math.max(glow, block.glow),
    };
  }

  #coloursOf(address: string): readonly number[] | null {
    const textures = this.#textures;
    if (!textures.has(address)) {
      textures.set(address, null);
      this.#ctx.files
        .read(address)
        .then(coloursIn)
        .then((colours) => textures.set(address, colours))
        // The terrain warns of a texture that cannot be read, and shows the block's plain colour as this does.
        .catch(() => textures.set(address, []));
    }
    return textures.get(address)!;
  }
}
