import { Body, type Entity, type OptionsOf, type physics } from '@gable/core';
import { type Entities, Joint, type Timings } from '@gable/core/host';
import type { Grid } from '../grid/grid.ts';
import { Bodies } from './bodies.ts';
import { Buoyancy } from './buoyancy.ts';
import { Contacts } from './contacts.ts';
import { stepPipeline } from './internals.ts';
import { Joints } from './joints.ts';
import { Layers } from './layers.ts';
import { type Hidden, Queries } from './queries.ts';
import { RapierWorld } from './rapier-world.ts';
import { Slider } from './slider.ts';
import { TerrainColliders } from './terrain.ts';

type Options = OptionsOf<typeof physics>;

/** Rapier's world, and the parts that keep it in step with the entities and the voxels. */
export class PhysicsWorld {
  readonly bodies: Bodies;
  readonly joints: Joints;
  readonly terrain: TerrainColliders;
  readonly queries: Queries;
  readonly slider: Slider;
  readonly contacts: Contacts;
  readonly #rapier: RapierWorld;
  readonly #buoyancy: Buoyancy;
  readonly #entities: Entities;
  readonly #timings: Timings;
  readonly #rows: Record<'spawn' | 'colliders' | 'liquids' | 'step' | 'sync', number>;

  constructor(entities: Entities, grid: Grid, hidden: Hidden, timings: Timings, options: Options) {
    const rapier = new RapierWorld(options.gravity);
    this.#rapier = rapier;
    this.#entities = entities;
    this.#timings = timings;
    this.#rows = {
      spawn: timings.row('physics', 'spawns'),
      colliders: timings.row('colliders', 'build'),
      liquids: timings.row('physics', 'liquids'),
      step: timings.row('rapier', 'step'),
      sync: timings.row('physics', 'read bodies'),
    };
    this.terrain = new TerrainColliders(rapier, grid);
    this.bodies = new Bodies(rapier, entities, new Layers(options), {
      moved: (tracked, position, velocity) => this.terrain.follow(tracked, position, velocity),
      removed: (tracked) => this.terrain.release(tracked),
    });
    this.#buoyancy = new Buoyancy(grid, this.bodies, this.terrain, options);
    this.joints = new Joints(rapier, entities, this.bodies);
    this.contacts = new Contacts(this.bodies);
    this.queries = new Queries(rapier, grid, this.bodies, hidden);
    this.slider = new Slider(rapier, this.bodies);
    entities.onDestroy = (entity) => {
      this.joints.detach(entity);
      this.bodies.detach(entity);
    };
  }

  configure(options: Options): void {
    this.#rapier.setGravity(options.gravity);
    this.#buoyancy.options = options;
    this.bodies.setLayers(new Layers(options));
    this.terrain.rebuildAll();
  }

  /** Starts simulating an entity by its components. */
  attach(entity: Entity): void {
    if (this.#entities.store(Body).has(entity)) this.bodies.attach(entity);
    if (this.#entities.store(Joint).has(entity)) this.joints.attach(entity);
  }

  step(tick: number): void {
    const { bodies, joints, contacts } = this;
    const { world, events } = this.#rapier.parts;
    const timings = this.#timings;
    timings.measure(this.#rows.spawn, () => {
      joints.flushRemovals();
      bodies.flush();
      joints.flushAdditions();
    });
    timings.measure(this.#rows.colliders, () => this.terrain.flush(tick, bodies.layers.ofCollider('voxels')));
    timings.measure(this.#rows.liquids, () => this.#buoyancy.apply());
    timings.measure(this.#rows.step, () => stepPipeline(world, events));
    timings.measure(this.#rows.sync, () => {
      contacts.drain(events);
      bodies.sync();
      contacts.report();
    });
  }

  /** The edges of every collider, as pairs of points. */
  wireframe(): Float32Array {
    if (!this.#rapier.exists) return new Float32Array(0);
    return this.#rapier.world.debugRender(undefined, (collider) => collider.isEnabled()).vertices;
  }

  free(): void {
    this.#rapier.free();
  }
}
