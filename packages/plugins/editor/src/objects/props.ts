import { type Marker, type Options, option } from '@gable/core';
import type modelsContract from '@gable/plugin-models';
import type { ModelInfo } from '@gable/plugin-models';
import { signal } from '@gable/ui';
import type { Advice } from '../marker-kind.ts';
import type { EditorContext, EditorState } from '../state.ts';
import type { Kind } from './kinds.ts';
import { dataOf, withData } from './shapes.ts';

const SOLID = option.described(option.boolean(false), { help: 'The box round it stops characters and bodies.' });
const NO_CLIP = '';

/** A model's file without its folder and its ending. */
export const shortName = (name: string): string => name.replace(/^.*\//, '').replace(/\.\w+$/, '');

/** The editor's side of props. Without the `models` plugin, a prop is only a named place. */
export class Props {
  /** Whether new props are solid. */
  readonly solid = signal(false);
  readonly kind: Kind;
  readonly #ctx: EditorContext;
  readonly #asked = new Set<string>();
  readonly #loaded = signal<ReadonlyMap<string, ModelInfo>>(new Map());

  constructor(ctx: EditorContext, state: EditorState) {
    this.#ctx = ctx;
    this.kind = {
      kind: 'prop',
      label: 'Prop',
      help: 'A prop is a model that stands in the map.',
      key: 'k',
      colour: '#ff9de2',
      turns: true,
      scales: true,
      titleOf: ({ name = '' }) => shortName(name),
      boundsOf: (marker) => this.#infoOf(marker)?.bounds,
      fieldsOf: (marker) => this.#fieldsOf(marker),
      fresh: () => ({ name: state.name.value, data: this.solid.value ? { solid: true } : {} }),
      complete: (marker) => this.#measured(marker),
      advice: (marker) => this.#advice(marker),
    };
  }

  get models() {
    return this.#ctx.find<typeof modelsContract>('models');
  }

  /** The names that the config gives to models, and then the models in the project's `public` folder. */
  async list(): Promise<string[]> {
    const { models } = this;
    if (!models) return [];
    const endings = ['.glb', '.gltf', ...this.#ctx.map.endings.filter((ending) => ending === '.vox')];
    const named = Object.entries(models.options.props);
    const files = (await this.#ctx.files.list?.()) ?? [];
    const isModel = (file: string) => endings.some((ending) => file.toLowerCase().endsWith(ending));
    const unnamed = files.filter((file) => isModel(file) && !named.some(([, source]) => source === file));
    return [...named.map(([name]) => name), ...unnamed];
  }

  async picture(name: string): Promise<string | undefined> {
    const source = this.models?.service.sourceOf(name);
    return source ? this.models!.service.picture(source) : undefined;
  }

  /** Gives nothing until the model has come. */
  #infoOf({ name = '' }: Marker): ModelInfo | undefined {
    const source = this.models?.service.sourceOf(name);
    if (!source) return undefined;
    if (!this.#asked.has(source)) void this.#load(source);
    return this.#loaded.value.get(source);
  }

  async #load(source: string): Promise<ModelInfo> {
    this.#asked.add(source);
    const info = await this.models!.service.load(source);
    if (!this.#loaded.peek().has(source)) this.#loaded.value = new Map(this.#loaded.peek()).set(source, info);
    return info;
  }

  #fieldsOf(marker: Marker): Options {
    if (!this.models) return {};
    const clips = Object.keys(this.#infoOf(marker)?.clips ?? {});
    if (clips.length === 0) return { solid: SOLID };
    return {
      solid: SOLID,
      clip: option.described(option.choice(NO_CLIP, [NO_CLIP, ...clips]), { label: 'Animation' }),
    };
  }

  /** The worker reads no models, so a solid prop carries its model's bounds. */
  async #measured(marker: Marker): Promise<Marker> {
    const { solid, bounds } = dataOf(marker);
    if (solid === false) return withData(marker, { solid: undefined, bounds: undefined });
    const source = this.models?.service.sourceOf(marker.name ?? '');
    if (solid !== true || bounds !== undefined || !source) return marker;
    const info = await this.#load(source);
    return info.problem ? marker : withData(marker, { bounds: info.bounds });
  }

  async #advice({ name = '' }: Marker): Promise<Advice | undefined> {
    if (!this.models) return { text: 'Nothing draws it, because the "models" plugin is not on.' };
    const source = this.models.service.sourceOf(name);
    if (!source) return { text: 'Nothing draws it, because it has no model.' };
    const { problem } = await this.#load(source);
    return problem ? { text: problem } : undefined;
  }
}
