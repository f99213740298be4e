import { GableError, type MainContext, finish, finishGently, messageOf } from '@gable/core';
import { radiusOf } from './animation.ts';
import type { Asset } from './asset.ts';
import type contract from './contract.ts';
import type { ModelInfo } from './contract.ts';
import { boundsOf } from './rest.ts';
import { meshVoxels, placeholder } from './voxels.ts';

export interface Loaded {
  readonly asset: Asset;
  readonly radius: number;
  readonly info: ModelInfo;
}

/** Every model that was asked for. One that cannot be read becomes a placeholder, with one notice. */
export class Library {
  readonly #ctx: MainContext<typeof contract>;
  readonly #loading = new Map<string, Promise<Loaded>>();
  readonly #loaded = new Map<string, Loaded>();
  readonly #pictures = new Map<string, Promise<string>>();

  constructor(ctx: MainContext<typeof contract>) {
    this.#ctx = ctx;
  }

  /** Returns nothing until the model has come, and starts to load it if nobody has. */
  get(source: string): Loaded | undefined {
    const loaded = this.#loaded.get(source);
    if (!loaded) void this.load(source);
    return loaded;
  }

  load(source: string): Promise<Loaded> {
    let loading = this.#loading.get(source);
    if (!loading) {
      loading = this.#fetch(source);
      this.#loading.set(source, loading);
    }
    return loading;
  }

  picture(source: string): Promise<string> {
    const picture = this.#pictures.get(source) ?? this.#draw(source);
    this.#pictures.set(source, picture);
    return picture;
  }

  async #draw(source: string): Promise<string> {
    if (!this.#ctx.canvas) throw new GableError('A game without a page cannot draw pictures of models.');
    const [{ drawPicture }, { asset, info }] = await Promise.all([import('./picture.ts'), this.load(source)]);
    return finishGently(drawPicture(asset, info.bounds));
  }

  async #read(source: string): Promise<Asset> {
    const { files, map, options } = this.#ctx;
    const isGltf = /\.gl(b|tf)($|\?)/i.test(source);
    if (!isGltf) {
      const voxels = await map.decode(source, await files.read(source));
      return finishGently(meshVoxels(voxels, options.voxelSize));
    }
    // The parser is fetched beside the first file, and never by a game that has none.
    const [{ readGltf }, bytes] = await Promise.all([import('./gltf.ts'), files.read(source)]);
    return readGltf(source, async (address) => (address === source ? bytes : files.read(address)));
  }

  async #fetch(source: string): Promise<Loaded> {
    const ctx = this.#ctx;
    const showProgress = () => ctx.progress('Loading models', this.#loaded.size / (this.#loading.size || 1));
    queueMicrotask(showProgress);
    let problem: string | null = null;
    const asset = await this.#read(source).catch((error: unknown) => {
      problem = messageOf(error);
      ctx.notify({
        level: 'warning',
        text: `The model "${source}" is shown as a placeholder. ${problem}`,
      });
      return finish(placeholder());
    });
    if (asset.omissions.length > 0)
      ctx.notify({
        level: 'warning',
        text: `The model "${source}" is shown without ${asset.omissions.join(' and ')}.`,
      });
    const clips = Object.fromEntries([...asset.clips].map(([name, { duration }]) => [name, duration]));
    const triangles = asset.parts.reduce((sum, { indexes }) => sum + indexes.length / 3, 0);
    const info = { clips, triangles, bounds: boundsOf(asset), problem };
    const loaded = { asset, radius: radiusOf(asset), info };
    this.#loaded.set(source, loaded);
    showProgress();
    return loaded;
  }
}
