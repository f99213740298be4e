import * as R from '@dimforge/rapier3d';
import { Body, type Entity, type OptionsOf, TICK, type physics } from '@gable/core';
import { type Entities, Joint, type Timings } from '@gable/core/host';
import type { Grid } from '../grid/grid.ts';
import { Bodies } from './bodies.ts';
import { Buoyancy } from './buoyancy.ts';
import { Contacts } from './contacts.ts';
import { skipColliderSweeps, stepPipeline } from './internals.ts';
import { Joints } from './joints.ts';
import { Layers } from './layers.ts';
import { type Hidden, Queries } from './queries.ts';
import { toVector } from './shapes.ts';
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
  readonly #world: R.World;
  readonly #buoyancy: Buoyancy;
  readonly #events = new R.EventQueue(false);
  readonly #entities: Entities;
  readonly #timings: Timings;
  readonly #rows: Record<'spawn' | 'colliders' | 'liquids' | 'step' | 'sync', number>;

  constructor(entities: Entities, grid: Grid, hidden: Hidden, timings: Timings, options: Options) {
    const world = new R.World(toVector(options.gravity));
    world.timestep = TICK;
    skipColliderSweeps(world);
    this.#world = world;
    this.#entities = entities;
    this.#timings = timings;
    this.#rows = {
      spawn: timings.row('physics', 'spawns'),
      colliders: timings.row('colliders', 'build'),
      liquids: timings.row('physics', 'liquids'),
      step: timings.row('rapier', 'step'),
      sync: timings.row('physics', 'read bodies'),
    };
    this.terrain = new TerrainColliders(world, grid);
    this.bodies = new Bodies(world, entities, new Layers(options), {
      moved: (tracked, position, velocity) => this.terrain.follow(tracked, position, velocity),
      removed: (tracked) => this.terrain.release(tracked),
    });
    this.#buoyancy = new Buoyancy(grid, this.bodies, this.terrain, options);
    this.joints = new Joints(world, entities, this.bodies);
    this.contacts = new Contacts(this.bodies);
    this.queries = new Queries(world, grid, this.bodies, hidden);
    this.slider = new Slider(world, this.bodies);
    entities.onDestroy = (entity) => {
      this.joints.detach(entity);
      this.bodies.detach(entity);
    };
  }

  configure(options: Options): void {
    this.#world.gravity = toVector(options.gravity);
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
    const timings = this.#timings;
    timings.measure(this.#rows.spawn, () => {
      joints.flushRemovals();
      bodies.flush();
      joints.flushAdditions();
    });
    timings.measure(this.#rows.colliders, () => this.terrain.flush(tick, bodies.layers.ofCollider('voxels')));
    timings.measure(this.#rows.liquids, () => this.#buoyancy.apply());
    timings.measure(this.#rows.step, () => stepPipeline(this.#world, this.#events));
    timings.measure(this.#rows.sync, () => {
      contacts.drain(this.#events);
      bodies.sync();
      contacts.report();
    });
  }

  /** The edges of every collider, as pairs of points. */
  wireframe(): Float32Array {
    return this.#world.debugRender(undefined, (collider) => collider.isEnabled()).vertices;
  }

  free(): void {
    this.#events.free();
    this.#world.free();
  }
}
