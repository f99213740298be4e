import { type Store, check, component, definePlugin, option, service } from '@gable/core';

/** Draws a model at the Pose of any entity, in place of its Appearance. Set it in the worker, or on an entity of the main thread. */
export const Model = component(
  'Model',
  {
    /** The address of a `.glb`, a `.gltf`, or a map in any format that the build knows, such as `.vox`. */
    source: '',
    /** The animation to play. Changing it cross-fades over `fade` seconds. With `loop` 0 it holds its last pose. */
    ...{ clip: '', speed: 1, loop: 1, fade: 0.2 },
    /** `lift` raises it along the entity's own Y, in cells. */
    ...{ scale: 1, lift: 0 },
    /** `tint` multiplies its colours, and is a number as `rgb` gives it. */
    ...{ tint: 0xffffff, glow: 0 },
    /** 1 keeps it in view whatever is cut away round it; 1 leaves only its shadow. */
    ...{ exempt: 0, shadowOnly: 0 },
  },
  { replicated: true, saved: true },
);

export interface ModelInfo {
  /** Each animation's length in seconds. */
  readonly clips: Readonly<Record<string, number>>;
  readonly triangles: number;
  /** Why a placeholder is drawn instead, or `null`. */
  readonly problem: string | null;
}

export interface Models {
  /** This thread's store of `Model`, for plugins that have this one as optional, and so cannot import it. */
  readonly store: Store<typeof Model.defaults>;
  /** Fetches a model ahead of its use. One that is asked for during setup holds back the first frame. */
  load(source: string): Promise<ModelInfo>;
}

export default definePlugin({
  id: 'models',
  source: import.meta.url,
  components: [Model],
  mainService: service<Models>(),
  options: {
    /** The source for each name of a `prop` marker. A name with a file's ending is its own source. */
    props: option.custom<Readonly<Record<string, string>>>({}, (name, value) =>
      Object.fromEntries(
        Object.entries(check.record(name, value)).map(([prop, source]) => [
          prop,
          check.text(`${name}.${prop}`, source),
        ]),
      ),
    ),
    /** The cells that one voxel of a voxel model takes. */
    voxelSize: option.number(1 / 16, { min: 0.001, max: 64 }),
  },
});
