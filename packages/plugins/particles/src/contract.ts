import { type Entity, type Vec3, component, definePlugin, option, port, service } from '@gable/core';
import type { Effect } from './effect.ts';
import type { Preset } from './presets.ts';

export type { Effect, EffectFields } from './effect.ts';
export type { Preset } from './presets.ts';

/** The effects that an entity of the worker's gives off. Read it on either thread, and change it through the service. */
export const Emitter = component(
  'particles.Emitter',
  {
    /** Each holds only the fields that were given. */
    effects: [] as readonly Effect[],
  },
  { replicated: true, saved: true },
);

/** On an emitter that was given a number of seconds. */
export const EmitterTimer = component(
  'particles.EmitterTimer',
  {
    /** The ticks until it is detached. */
    ticks: 0,
  },
  { saved: true, motion: true },
);

/**
 * The `particles` plugin's service, which is the same on both threads. Particles are only a picture: nothing in the
 * simulation can feel them.
 *
 * @example
 * ```ts
 * const effects = ctx.use(particles).service;
 * effects.burst([4.5, 1.5, 4.5], { preset: 'chips', block: 'stone' });
 * effects.attach(entity, ['fire', 'smoke']);
 * ```
 */
export interface Particles {
  /** Makes the effect's `count` of particles at once, at a place or at an entity's centre. */
  burst(at: Vec3 | Entity, effect: Effect | Preset): void;
  /**
   * Has an entity give off one effect or up to 16, in place of any that this thread gave it before. They follow the
   * entity, unless they have an `at`. That lasts until `detach`, until the entity goes, or for `seconds` if given.
   * What the worker attaches is saved with the entity. What a main half attaches ends when that plugin stops.
   */
  attach(entity: Entity, effects: Effect | Preset | readonly (Effect | Preset)[], seconds?: number): void;
  /** Ends what this thread has attached to an entity, if anything. The particles that exist live out their lives. */
  detach(entity: Entity): void;
}

/** The service on the main thread. */
export interface PageParticles extends Particles {
  /** The number of particles that exist now. */
  count(): number;
  /** Removes every particle at once. Emitters go on. */
  clear(): void;
}

/** A burst that a worker half has asked for. */
export interface Burst {
  /** Its place, in cells. */
  readonly at: Vec3;
  /** Its effect, with only the fields that were given. */
  readonly effect: Effect;
  /** The tick in which it happened. */
  readonly tick: number;
}

/** What particles can hit in one chunk. Each mask has a column at `x << 5 | z`, with bit 0 lowest. */
export interface GroundChunk {
  /** The chunk's key, as `chunkKey` gives it. */
  readonly key: number;
  /** The solid cells, or `null` for none. */
  readonly solid: Int32Array | null;
  /** The liquid cells, or `null` for none. */
  readonly liquid: Int32Array | null;
  /** The palette index of each solid cell that is not a whole cube, by its `cellIndex`. */
  readonly shaped: ReadonlyMap<number, number>;
}

/** News of the voxels round the camera. */
export interface GroundNews {
  /** Says that all earlier chunks are void. */
  readonly reset: boolean;
  /** The coordinates of the chunk round which chunks are kept. */
  readonly middle: Vec3;
  /** The chunks that are new or have changed. */
  readonly chunks: readonly GroundChunk[];
}

/**
 * Bursts and emitters of particles, such as chips, smoke, sparks, fire, rain and snow, from either thread. They are lit,
 * they land on the voxels, and cutaways hide them.
 */
export default definePlugin({
  id: 'particles',
  source: import.meta.url,
  runs: 'both',
  personal: true,
  components: [Emitter, EmitterTimer],
  options: {
    /** The most particles that exist at once. Beyond it, each new one takes the place of the oldest. */
    cap: option.integer(20_000, { min: 1, max: 200_000 }),
    /** Multiplies the count of every burst and the rate of every emitter, as for a setting on slow machines. */
    density: option.number(1, { min: 0, max: 4 }),
    /** No particles are born further than this from what the camera looks at, in cells. */
    distance: option.number(96, { min: 1, max: 4096 }),
  },
  ports: {
    /** A worker half has made a burst. */
    burst: port.event<Burst>(),
    /** The coordinates of the chunk that the camera looks at, or `null` before that is known. */
    watch: port.input<Vec3 | null>(null, { viewer: true }),
    /** The voxels round that chunk, for particles to land on. */
    ground: port.event<GroundNews>({ viewer: true }),
  },
  mainService: service<PageParticles>(),
  workerService: service<Particles>(),
});
