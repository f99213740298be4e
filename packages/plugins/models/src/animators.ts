import { type Entity, type MainContext, Pose } from '@gable/core';
import { render as renderContract } from '@gable/render';
import { Animator } from './animation.ts';
import type contract from './contract.ts';
import { Model, type PlayOnceRequest } from './contract.ts';
import type { Library } from './library.ts';
import type { Loaded } from './loaded.ts';
import type { StandIns } from './stand-ins.ts';

/** Plays every model's clips. A model that has never played one has no animator, and stays at rest. */
export class Animators {
  /** The entities whose pose changed in the last advance. */
  readonly moving = new Set<Entity>();
  /** Those, and the ones that were moving before it. */
  readonly changed: Entity[] = [];
  readonly #ctx: MainContext<typeof contract>;
  readonly #library: Library;
  readonly #standIns: StandIns;
  readonly #models;
  readonly #poses;
  readonly #changes;
  readonly #weather;
  readonly #animators = new Map<Entity, Animator>();
  /** The entities that may have something to play. A frame looks at no others. */
  readonly #awake = new Set<Entity>();
  /** They wait for the next frame, or for their model to load. */
  #requests: PlayOnceRequest[] = [];

  constructor(ctx: MainContext<typeof contract>, library: Library, standIns: StandIns) {
    this.#ctx = ctx;
    this.#library = library;
    this.#standIns = standIns;
    this.#models = ctx.store(Model);
    this.#poses = ctx.store(Pose);
    this.#changes = ctx.changes(Model);
    this.#weather = ctx.use(renderContract).options;
    ctx.map.onClose(() => this.#forget());
  }

  playOnce(request: PlayOnceRequest): void {
    this.#requests.push(request);
  }

  /** The pose of the model at this index, or nothing if it is at rest. */
  poseOf(index: number, { asset }: Loaded): Float32Array | undefined {
    const animator = this.#animators.get(this.#ctx.entities.idOf(index));
    return animator?.asset === asset ? animator.pose : undefined;
  }

  advance(dt: number): void {
    this.#followModels();
    if (this.#requests.length > 0) this.#requests = this.#requests.filter((request) => !this.#answer(request));
    this.changed.length = 0;
    for (const entity of this.moving) this.changed.push(entity);
    if (this.moving.size > 0) this.moving.clear();
    for (const entity of this.#awake) {
      const goesOn = this.#advanceOne(entity, dt);
      if (!goesOn) this.#awake.delete(entity);
    }
  }

  /** The next world may give the same ids to other entities. One that outlasts the world starts its clip again. */
  #forget(): void {
    for (const entity of this.#animators.keys()) {
      this.#awake.add(entity);
      this.moving.add(entity);
    }
    this.#animators.clear();
    this.#requests = [];
  }

  #followModels(): void {
    const { removed, written } = this.#changes.take();
    for (const { entity } of removed) if (!this.#models.has(entity)) this.#animators.delete(entity);
    for (const index of written) this.#awake.add(this.#ctx.entities.idOf(index));
  }

  /** Returns whether the entity may have more to play. */
  #advanceOne(entity: Entity, dt: number): boolean {
    const models = this.#models;
    if (!models.has(entity)) return false;
    const index = this.#ctx.entities.indexOf(entity);
    const source = models.source[index]!;
    const clip = models.clip[index]!;
    if (source === '' || (clip === '' && !this.#animators.has(entity))) return false;
    const loaded = this.#poses.has(entity) ? this.#library.get(source) : undefined;
    if (!loaded) return true;
    const animator = this.#animatorOf(entity, loaded);
    if (!animator.isGesturing && this.#isBeyondFog(index, loaded)) return true;
    const isUnknown = clip !== animator.name && clip !== '' && !loaded.asset.clips.has(clip);
    if (isUnknown) this.#library.lacks(source, 'clip', clip);
    const moved = animator.advance(dt, clip, models.speed[index]!, models.loop[index] !== 0, models.fade[index]!);
    if (moved) {
      this.moving.add(entity);
      this.changed.push(entity);
    }
    return !animator.isResting;
  }

  #isBeyondFog(index: number, { radius }: Loaded): boolean {
    const { x, y, z, sx, sy, sz } = this.#poses;
    const { position, focusDistance } = this.#ctx.view;
    const size = this.#models.scale[index]! * Math.max(sx[index]!, sy[index]!, sz[index]!);
    const far = this.#weather.viewDistance + focusDistance + radius * size;
    const distanceSquared =
      (x[index]! - position[0]) ** 2 + (y[index]! - position[1]) ** 2 + (z[index]! - position[2]) ** 2;
    return distanceSquared > far * far;
  }

  #animatorOf(entity: Entity, { asset }: Loaded): Animator {
    if (this.#animators.get(entity)?.asset !== asset) this.#animators.set(entity, new Animator(asset));
    return this.#animators.get(entity)!;
  }

  /** Starts a gesture, or drops one that cannot be played. Returns false while its model is loading. */
  #answer({ entity, clip: name, bone, speed, fade }: PlayOnceRequest): boolean {
    const shown = this.#standIns.shownFor(entity);
    const source = this.#models.get(shown)?.source;
    if (!source) return true;
    const loaded = this.#library.get(source);
    if (!loaded) return false;
    const clip = loaded.asset.clips.get(name);
    const node = this.#library.boneOf(source, bone);
    this.#awake.add(shown);
    if (clip) this.#animatorOf(shown, loaded).playOnce({ clip, node, speed, fade });
    else this.#library.lacks(source, 'clip', name);
    return true;
  }
}
