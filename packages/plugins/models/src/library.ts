import { GableError, type MainContext, finish, finishGently, messageOf, suggest } from '@gable/core';
import { Parser } from '#parser';
import { ModelFiles, parseSource } from './addresses.ts';
import type contract from './contract.ts';
import type { Loaded } from './loaded.ts';

/** The most things that one warning names. */
const MOST_LISTED = 6;

function listOf(things: readonly string[]): string {
  const listed = things.slice(0, MOST_LISTED);
  if (things.length > MOST_LISTED) listed.push(`${things.length - MOST_LISTED} more`);
  return new Intl.ListFormat('en-GB').format(listed);
}

/** Every model that was asked for. One that cannot be read becomes a placeholder, with one notice. */
export class Library {
  readonly #ctx: MainContext<typeof contract>;
  readonly #loading = new Map<string, Promise<Loaded>>();
  readonly #loaded = new Map<string, Loaded>();
  readonly #pictures = new Map<string, Promise<string>>();
  readonly #lacking = new Set<string>();
  readonly #parser = new Parser();

  constructor(ctx: MainContext<typeof contract>) {
    this.#ctx = ctx;
    ctx.onDispose(() => this.#parser.stop());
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

  /** The node of that name in a model that has loaded. It is -1 for no name, and with a warning for a wrong one. */
  boneOf(source: string, name: string): number {
    if (name === '') return -1;
    const node = this.#loaded.get(source)!.asset.names.indexOf(name);
    if (node < 0) this.lacks(source, 'bone', name);
    return node;
  }

  /** Warns, once, that a model that has loaded has no clip or bone of that name. */
  lacks(source: string, kind: 'clip' | 'bone', name: string): void {
    const lack = `The model "${source}" has no ${kind} "${name}".`;
    const { info } = this.#loaded.get(source)!;
    if (info.problem || this.#lacking.has(lack)) return;
    this.#lacking.add(lack);
    const known = kind === 'clip' ? Object.keys(info.clips) : info.bones;
    this.#warn(`${lack} ${suggest(name, known)}`);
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

  async #read(source: string): Promise<Loaded> {
    const { files, canvas, map, options, shown, downloaded } = this.#ctx;
    // The world shows sooner if it has the network to itself. While a plugin is slow to choose one, the download is first.
    await Promise.race([shown, downloaded]);
    const { file, without } = parseSource(source);
    const own = new ModelFiles(files, canvas !== undefined, file);
    const isGltf = /\.gl(b|tf)($|[?#])/i.test(file);
    if (isGltf) return this.#parser.parse(own.readModel(), own.readLinked, without);
    const voxels = await map.decode(file, await own.readModel());
    const { measured, meshVoxels } = await import('./late.ts');
    return measured(await finishGently(meshVoxels(voxels, options.voxelSize)));
  }

  async #fetch(source: string): Promise<Loaded> {
    const ctx = this.#ctx;
    const showProgress = () => ctx.progress('Loading models', this.#loaded.size / (this.#loading.size || 1));
    queueMicrotask(showProgress);
    const loaded = await this.#read(source).catch(async (error: unknown) => {
      const problem = messageOf(error);
      const { measured, placeholder } = await import('./late.ts');
      this.#warn(`The model "${source}" is shown as a placeholder. ${problem}`);
      return measured(finish(placeholder()), problem);
    });
    const { omissions } = loaded.asset;
    if (omissions.length > 0) this.#warn(`The model "${source}" is shown without ${listOf(omissions)}.`);
    this.#loaded.set(source, loaded);
    for (const name of parseSource(source).without) this.boneOf(source, name);
    showProgress();
    return loaded;
  }

  #warn(text: string): void {
    this.#ctx.notify({ level: 'warning', text });
  }
}
