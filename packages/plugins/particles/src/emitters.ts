import {
  type Dispose,
  type Entity,
  type MainContext,
  type Owner,
  Pose,
  Transform,
  type Vec3,
  add,
  length,
  messageOf,
  readQuat,
  rotate,
} from '@gable/core';
import type contract from './contract.ts';
import { Emitter } from './contract.ts';
import { type Effect, type EffectFields, checkEffects, filledIn } from './effect.ts';
import type { Places } from './places.ts';
import type { Brood } from './spawner.ts';

/** An emitter that has gone further in one frame, in cells, has jumped, and leaves no trail on the way. */
const LONGEST_TRAIL = 8;

/** One effect of an entity's. */
interface Stream {
  readonly effect: EffectFields;
  /** The part of a particle that is due and has not been born. */
  owed: number;
  /** Where it was at its last birth, its entity's count of teleports then, and when that was. */
  last?: { readonly at: Vec3; readonly jumps: number | undefined; readonly time: number };
}

interface PageEmitter {
  readonly streams: readonly Stream[];
  /** The particles' time at which it ends. */
  readonly until: number;
  readonly remove: Dispose;
}

/** What the emitters need of the rest of the plugin in a frame. */
export interface Nursery {
  /** What the camera looks at. */
  readonly middle: Vec3;
  isNear(at: Vec3, effect: EffectFields): boolean;
  bear(brood: Omit<Brood, 'paint'>): unknown;
}

/** An emitter that is replaced goes on from where it was, so one that is changed in every frame still emits. */
function streamsOf(effects: readonly Effect[], before: readonly Stream[] = []): Stream[] {
  return effects.map((effect, index) => ({ owed: 0.5, ...before[index], effect: filledIn(effect) }));
}

/** The worker's emitters and the page's own. */
export class Emitters {
  readonly #ctx: MainContext<typeof contract>;
  readonly #places: Places;
  readonly #changed;
  readonly #workers = new Map<Entity, readonly Stream[]>();
  readonly #pages = new Map<Entity, PageEmitter>();

  constructor(ctx: MainContext<typeof contract>, places: Places) {
    this.#ctx = ctx;
    this.#places = places;
    this.#changed = ctx.changes(Emitter);
  }

  attach(user: Owner, entity: Entity, effects: readonly Effect[], until: number): void {
    this.#ctx.entities.indexOf(entity);
    const streams = streamsOf(effects, this.#pages.get(entity)?.streams);
    this.detach(entity);
    const remove = user.onDispose(() => this.#pages.delete(entity));
    this.#pages.set(entity, { streams, until, remove });
  }

  detach(entity: Entity): void {
    this.#pages.get(entity)?.remove();
  }

  /** In another map, the ids of the worker's entities mean other things. */
  leaveMap(): void {
    for (const entity of this.#pages.keys()) if (entity > 0) this.detach(entity);
  }

  /** Gives birth to what is due between two readings of the particles' clock. */
  run(nursery: Nursery, since: number, now: number): void {
    this.#followWorker();
    for (const [entity, streams] of this.#workers) {
      for (const stream of streams) this.#flow(nursery, entity, stream, since, now);
    }
    for (const [entity, { streams, until, remove }] of this.#pages) {
      const exists = this.#ctx.entities.exists(entity);
      if (exists) for (const stream of streams) this.#flow(nursery, entity, stream, since, Math.min(now, until));
      if (!exists || now >= until) remove();
    }
  }

  #followWorker(): void {
    const { entities } = this.#ctx;
    const { removed, written } = this.#changed.take();
    for (const { entity } of removed) this.#workers.delete(entity);
    for (const index of written) {
      const entity = entities.idOf(index);
      // It may come from a map, which can hold anything.
      try {
        const effects = checkEffects(this.#ctx.store(Emitter).effects[index]);
        this.#workers.set(entity, streamsOf(effects, this.#workers.get(entity)));
      } catch (error) {
        this.#workers.delete(entity);
        this.#ctx.notify({
          level: 'warning',
          text: `The particles of entity ${entity} are left out. ${messageOf(error)}`,
        });
      }
    }
  }

  /** A vector of an effect's, turned with the entity if the effect asks for that. */
  #turned(entity: Entity, { turns }: EffectFields, vector: Vec3): Vec3 {
    const poses = this.#ctx.store(Pose);
    return turns && poses.has(entity) ? rotate(vector, readQuat(poses, this.#ctx.entities.indexOf(entity))) : vector;
  }

  #flow(nursery: Nursery, entity: Entity, stream: Stream, from: number, until: number): void {
    if (until <= from) return;
    const { effect, last } = stream;
    // After a long step of time, only those that can still be alive are made.
    const since = Math.max(from, until - effect.life);
    stream.owed += (until - since) * effect.rate * this.#ctx.options.density;
    const count = Math.floor(stream.owed);
    stream.owed -= count;
    if (count === 0) return;

    const place = effect.at === 'camera' ? nursery.middle : (effect.at ?? this.#places.find(entity));
    if (!place || !nursery.isNear(place, effect)) return;
    const at = add(place, this.#turned(entity, effect, effect.offset));
    const transforms = this.#ctx.store(Transform);
    const jumps = transforms.has(entity) ? transforms.jumps[this.#ctx.entities.indexOf(entity)] : undefined;
    stream.last = { at, jumps, time: until };
    const trails = last?.time === since && last.jumps === jumps && length(add(at, last.at, -1)) < LONGEST_TRAIL;
    const velocity = this.#turned(entity, effect, effect.velocity);
    nursery.bear({ effect, count, velocity, from: trails ? last.at : at, to: at, since, until });
  }
}
