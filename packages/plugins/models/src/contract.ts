import { type Box, type Entity, type Store, check, component, definePlugin, option, port, service } from '@gable/core';

/**
 * Draws a model at the Pose of any entity, in place of its Appearance. Set it in the worker, where it is replicated and
 * saved, or on an entity of the main thread.
 *
 * @example
 * ```ts
 * ctx.store(Model).add(entity, { source: 'models/fox.glb', clip: 'sit' });
 * ctx.store(Model).set(entity, { clip: 'run' }); // cross-fades
 * ```
 */
export const Model = component(
  'Model',
  {
    /**
     * The path within `public` of a `.glb`, a `.gltf`, or a map in any format that the build knows, such as `.vox`.
     * To leave out some nodes of a glTF file, name them after it: `knight.glb#without=Helmet,Cape`.
     */
    source: '',
    /** The name of the animation to play. With none, the model keeps its rest pose. */
    clip: '',
    /** 2 plays the clip twice as fast. The default is 1. */
    speed: 1,
    /** With 1, the default, the clip repeats. With 0, it plays once and holds its last pose. */
    loop: 1,
    /** Seconds over which a change of clip cross-fades. The default is 0.2. */
    fade: 0.2,
    /** The cells that one unit of the file takes. It must be above 0, and the default is 1. */
    scale: 1,
    /** Raises the model along the entity's own Y, in cells. The default is 0. */
    lift: 0,
    /** Multiplies the model's colours. It is a number as `rgb` gives it, and the default is white. */
    tint: 0xffffff,
    /** From 0, the default, to 1, at which the model shines in its own colours whatever the light. */
    glow: 0,
    /** 1 keeps the model in view whatever is cut away round it. The default is 0. */
    exempt: 0,
    /** 1 draws only the model's shadow. The default is 0. */
    shadowOnly: 0,
  },
  { replicated: true, saved: true },
);

/**
 * Draws an entity at a bone of another entity's model, as a tool in a hand. It keeps the entity's Pose there, so
 * a Model, an Appearance, a light or a sound on the entity follows the bone. The simulation is not affected.
 *
 * The entity takes the place and rotation of the bone, and the scale of the whole model. Set it in the worker, where it
 * is replicated and saved, or on an entity of the main thread. Give the entity the same `keep` as its carrier. For a
 * player, who is not saved with a level, that is `ctx.entities.create({ keep: 'session' })`.
 *
 * @example
 * ```ts
 * const sword = ctx.entities.create();
 * ctx.store(Model).add(sword, { source: 'models/sword.glb' });
 * ctx.store(Attachment).add(sword, { to: entity, bone: 'hand.r' });
 * ```
 */
export const Attachment = component(
  // The name has a dot so that it cannot clash with a game's own.
  'models.Attachment',
  {
    /** The entity that carries it, which may be a character. While there is no such entity, the attachment does nothing. */
    to: 0 as Entity,
    /** The name of a bone, or of any other node in the carrier's model. With none, the default, it is the model's origin. */
    bone: '',
    /** The offset along the bone's own X, in the units of the carrier's model. The default is 0. */
    x: 0,
    /** The offset along the bone's own Y. The default is 0. */
    y: 0,
    /** The offset along the bone's own Z. The default is 0. */
    z: 0,
    /** The X of a quaternion that turns it within the bone's frame. By default it is not turned. */
    qx: 0,
    /** The Y of that quaternion. */
    qy: 0,
    /** The Z of that quaternion. */
    qz: 0,
    /** The W of that quaternion. */
    qw: 1,
  },
  { replicated: true, saved: true },
);

/** The fixed body of a solid prop. The plugin makes and removes these as the markers change. */
export const PropBody = component(
  'models.PropBody',
  {
    /** Tells the body's size and place, so that it is made again only when they change. */
    key: '',
  },
  { saved: true },
);

/** What `load` has found in a model's file. */
export interface ModelInfo {
  /** Each animation's length in seconds. */
  readonly clips: Readonly<Record<string, number>>;
  /** The names of its bones and other nodes, parents first. An Attachment and `playOnce` take any of them. */
  readonly bones: readonly string[];
  /** How many triangles it draws. One with two sides counts once. */
  readonly triangles: number;
  /** The box round the model at rest, in its own frame. */
  readonly bounds: Box;
  /** Why a placeholder is drawn instead, or `null`. */
  readonly problem: string | null;
}

/** How `playOnce` plays its clip. */
export interface PlayOnceOptions {
  /** Only this bone and those below it follow the clip, so that the legs can go on walking. By default all do. */
  readonly bone?: string;
  /** 2 plays the clip twice as fast. The default is 1. */
  readonly speed?: number;
  /** Seconds over which the clip fades in, and out again after its end. The default is 0.1. */
  readonly fade?: number;
}

/** A call of `playOnce` on its way from the worker to the page. */
export interface PlayOnceRequest extends Required<PlayOnceOptions> {
  /** The entity whose model plays the clip. */
  readonly entity: Entity;
  /** The name of the clip. */
  readonly clip: string;
}

/** The service of the `models` plugin in the worker. The main thread's has all of this too. */
export interface WorkerModels {
  /** This thread's store of `Model`, for plugins that have this one as optional, and so cannot import it. */
  readonly store: Store<typeof Model.defaults>;
  /** This thread's store of `Attachment`, for the same plugins. */
  readonly attachments: Store<typeof Attachment.defaults>;
  /**
   * Plays a clip once over the one that an entity's model is playing, which goes on underneath. The entity may be a
   * character. It changes only the picture, so it is not saved, and an entity without a model ignores it.
   *
   * @example
   * ```ts
   * ctx.find<typeof models>('models')?.service.playOnce(entity, 'chop', { bone: 'chest' });
   * ```
   */
  playOnce(entity: Entity, clip: string, options?: PlayOnceOptions): void;
}

/** The service of the `models` plugin on the main thread. */
export interface Models extends WorkerModels {
  /**
   * Says that `standIn` has the Model by which `entity` is drawn, as the `character` plugin does for each character.
   * Attachments and `playOnce` that name `entity` then go to `standIn`, for as long as that exists.
   */
  drawAs(entity: Entity, standIn: Entity): void;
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

/** The `models` plugin. It draws glTF files and voxel maps on entities, and on the markers of the kind `prop`. */
export default definePlugin({
  id: 'models',
  source: import.meta.url,
  runs: 'both',
  components: [Model, Attachment, PropBody],
  mainService: service<Models>(),
  workerService: service<WorkerModels>(),
  ports: {
    /** Carries the worker's calls of `playOnce` to the page. */
    playOnce: port.event<PlayOnceRequest>({ about: ({ entity }) => entity }),
  },
  options: {
    /** The source for each name of a `prop` marker. A name with a file's ending is its own source. */
    props: option.custom<Readonly<Record<string, string>>>({}, checkProps),
    /** The cells that one voxel of a voxel model takes. The default is 1/16. */
    voxelSize: option.number(1 / 16, { min: 0.001, max: 64 }),
  },
});
