import { type Entity, type Registry, Transform, hashText, physics } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import character, { Character, type Characters, type Tuning } from '@gable/plugin-character';
import type contract from './contract.ts';
import { type Gait, gaitOf } from './gait.ts';
import { Graph } from './graph/graph.ts';
import type { Place } from './graph/spots.ts';
import type { DoorKind } from './service.ts';
import type { Area, Order } from './state.ts';
import { FixedBodies } from './terrain/bodies.ts';
import type { Point } from './terrain/section.ts';
import { Terrain } from './terrain/terrain.ts';
import { pointAt } from './waypoints.ts';

export type Context = WorkerContext<typeof contract>;

/** A graph, with a hash of its gait. */
export interface View {
  readonly graph: Graph;
  readonly hash: number;
}

/** The world as routes see it: a graph for each gait that is in use, kept in step with edits and fixed bodies. */
export class World {
  readonly characters: Characters;
  readonly #ctx: Context;
  readonly #bodies: FixedBodies;
  readonly #doors: Registry<DoorKind>;
  readonly #views = new Map<string, View>();
  /** Spares the making of a gait for each character in each tick. It holds for the options in `#options`. */
  #recent = new WeakMap<Tuning, Map<string, View>>();
  #options = '';

  constructor(ctx: Context, doors: Registry<DoorKind>) {
    this.characters = ctx.use(character).service;
    this.#ctx = ctx;
    this.#bodies = new FixedBodies(ctx);
    this.#doors = doors;
  }

  /** How much its graphs remember, in columns. Each graph counts for a few more, so that empty ones do not pile up. */
  get size(): number {
    return [...this.#views.values()].reduce((sum, { graph }) => sum + graph.size + 100, 0);
  }

  /** Call it at the start of a tick. It returns the areas in which fixed bodies have changed. */
  update(): Area[] {
    const options = JSON.stringify([this.#ctx.use(physics).options, this.#ctx.options.costs]);
    if (options !== this.#options) this.#recent = new WeakMap();
    this.#options = options;
    const changed = this.#bodies.update();
    for (const area of changed) this.forget(area);
    return changed;
  }

  forget(area: Area): void {
    for (const { graph } of this.#views.values()) graph.forget(area);
  }

  forgetAll(): void {
    this.#views.clear();
    this.#recent = new WeakMap();
  }

  viewFor(gait: Gait): View {
    const key = JSON.stringify(gait);
    let view = this.#views.get(key);
    if (!view) {
      view = { graph: new Graph(new Terrain(this.#ctx.grid, this.#bodies, gait)), hash: hashText(key) };
      this.#views.set(key, view);
    }
    return view;
  }

  viewOf(entity: Entity, { maxDrop }: Order): View {
    const ctx = this.#ctx;
    const tuning = this.characters.tuningOf(entity);
    const doors = this.#doors.items.filter((door) => door.mayOpen?.(entity) ?? true).map(({ block }) => block);
    const key = `${maxDrop} ${doors.join()}`;
    const views = this.#recent.get(tuning) ?? new Map<string, View>();
    let view = views.get(key);
    if (!view) {
      const gravity = -ctx.use(physics).options.gravity[1];
      const layers = ctx.physics.layersMeeting(tuning.layer);
      const { costs } = ctx.options;
      view = this.viewFor(gaitOf(tuning, { drop: maxDrop, gravity, layers, doors: doors.sort(), costs }));
      this.#recent.set(tuning, views.set(key, view));
    }
    return view;
  }

  /** A number that changes when a gait does, or the fixed bodies in an area. */
  stampOf({ hash }: View, area: Area): number {
    return (hash + this.#bodies.hashOf(area)) | 0;
  }

  /** Where a character is, or nothing while it is in the air. */
  placeOf(entity: Entity, { terrain }: Graph): Place | undefined {
    const { feet, grounded } = this.characters.stateOf(entity);
    const [x, y, z] = feet;
    const medium = terrain.mediumAt(x, y, z);
    return grounded || medium !== 'air' ? { x, y, z, onFloor: grounded, medium, cost: 1 } : undefined;
  }

  /** Where an order's target is: a character's feet, or the middle of another entity. It has none once it is removed. */
  targetOf({ target }: Order): Point | undefined {
    if (typeof target !== 'number') return pointAt(target);
    if (this.#ctx.store(Character).has(target)) return pointAt(this.characters.stateOf(target).feet);
    const transform = this.#ctx.store(Transform).get(target);
    return transform && { x: transform.x, y: transform.y, z: transform.z };
  }
}
