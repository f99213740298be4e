import { type Box, type Store, check, component, definePlugin, option, service } from '@gable/core';

/** Draws a model at the Pose of any entity, in place of its Appearance. Set it in the worker, or on an entity of the main thread. */
export const Model = component(
  'Model',
  {
    /** The address of a `.glb`, a `.gltf`, or a map in any format that the build knows, such as `.vox`. */
    source: '',
    /** The name of the animation to play. With none, the model keeps its rest pose. */
    clip: '',
    /** 2 plays the clip twice as fast. */
    speed: 1,
    /** With 0, the clip plays once and holds its last pose. */
    loop: 1,
    /** Seconds over which a change of clip cross-fades. */
    fade: 0.2,
    scale: 1,
    /** Raises the model along the entity's own Y, in cells. */
    lift: 0,
    /** Multiplies the model's colours. It is a number as `rgb` gives it. */
    tint: 0xffffff,
    glow: 0,
    /** 1 keeps the model in view whatever is cut away round it. */
    exempt: 0,
    /** 1 draws only the model's shadow. */
    shadowOnly: 0,
  },
  { replicated: true, saved: true },
);

/** The fixed body of a solid prop. `key` tells its size and place, so that it is made again only when they change. */
export const PropBody = component('PropBody', { key: '' }, { saved: true });

export interface ModelInfo {
  /** Each animation's length in seconds. */
  readonly clips: Readonly<Record<string, number>>;
  readonly triangles: number;
  /** The box round the model at rest, in its own frame. */
  readonly bounds: Box;
  /** Why a placeholder is drawn instead, or `null`. */
  readonly problem: string | null;
}

export interface Models {
  /** This thread's store of `Model`, for plugins that have this one as optional, and so cannot import it. */
  readonly store: Store<typeof Model.defaults>;
  /** Fetches a model ahead of its use. One that is asked for during setup holds back the first frame. */
  load(source: string): Promise<ModelInfo>;
  /** Draws a small picture of a model at rest, and gives it as an address for an `img`. It needs a page. */
  picture(source: string): Promise<string>;
  /** The model that a `prop` marker of this name shows, if any. */
  sourceOf(name: string): string | undefined;
}

function checkProps(name: string, value: unknown): Record<string, string> {
  const entries = Object.entries(check.record(name, value));
  return Object.fromEntries(entries.map(([prop, source]) => [prop, check.text(`${name}.${prop}`, source)]));
}

export default definePlugin({
  id: 'models',
  source: import.meta.url,
  components: [Model, PropBody],
  mainService: service<Models>(),
  options: {
    /** The source for each name of a `prop` marker. A name with a file's ending is its own source. */
    props: option.custom<Readonly<Record<string, string>>>({}, checkProps),
    /** The cells that one voxel of a voxel model takes. */
    voxelSize: option.number(1 / 16, { min: 0.001, max: 64 }),
  },
});
