import * as R from '@dimforge/rapier3d';
import {
  Body,
  type BodySpec,
  type Box,
  type Columns,
  type Entity,
  GableError,
  type Quat,
  type Store,
  Transform,
  type Vec3,
  WORLD_LIMIT,
  length,
} from '@gable/core';
import { type Entities, Motion, checkBody, halfExtents } from '@gable/core/host';
import type { Layers } from './layers.ts';
import { AT_REST, boundsOf, toRotation, toShape, toVector } from './shapes.ts';

/** What the engine knows of a body. Rapier's own objects exist only from one flush to another, and never leave here. */
export interface Tracked {
  readonly entity: Entity;
  readonly index: number;
  readonly spec: BodySpec;
  readonly dynamic: boolean;
  /** From its centre to its farthest point. */
  readonly radius: number;
  body: R.RigidBody | undefined;
  collider: R.Collider | undefined;
  gone: boolean;
  /** The first region of terrain that it keeps colliders in, and how many more on each axis, a byte each. -1 is none. */
  regionX: number;
  regionY: number;
  regionZ: number;
  regionSpans: number;
}

export interface BodyListener {
  /** It is about to be stepped at a new place, or at a new speed. */
  moved(tracked: Tracked, position: R.Vector, velocity: R.Vector): void;
  removed(tracked: Tracked): void;
}

const READ = new Float32Array(4);
const HANDLE = new Float64Array(1);
const HANDLE_WORDS = new Uint32Array(HANDLE.buffer);

/** A handle is a float whose low word is the body's slot in Rapier's set. */
function slotOf(handle: R.RigidBodyHandle): number {
  HANDLE[0] = handle;
  return HANDLE_WORDS[0]!;
}

const KINDS = {
  fixed: R.RigidBodyDesc.fixed,
  sensor: R.RigidBodyDesc.fixed,
  dynamic: R.RigidBodyDesc.dynamic,
  kinematic: R.RigidBodyDesc.kinematicPositionBased,
};

/** Bodies. Components change at once; Rapier's world changes only in `flush`, so nothing is ever touched mid-step. */
export class Bodies {
  readonly byEntity = new Map<Entity, Tracked>();
  readonly byCollider = new Map<R.ColliderHandle, Tracked>();
  /** New or moved since the last step, so Rapier's queries don't know where they are. */
  readonly unsettled = new Set<Tracked>();
  readonly transforms: Store<typeof Transform.defaults>;
  readonly motions: Store<typeof Motion.defaults>;
  awake = 0;
  layers: Layers;
  readonly #world: R.World;
  readonly #entities: Entities;
  readonly #listener: BodyListener;
  #changes: (() => void)[] = [];
  /** Rapier keeps some memory for each dynamic body that is removed outright, and none if it was first disabled for a step. */
  readonly #retired: [R.RigidBody, R.ColliderHandle][] = [];
  #lowestFixed: number | undefined;
  readonly #bySlot: (Tracked | undefined)[] = [];
  readonly #read: [R.Vector, R.Vector] = [
    { x: 0.5, y: 0.5, z: 0.5 },
    { x: 0.5, y: 0.5, z: 0.5 },
  ];

  constructor(world: R.World, entities: Entities, layers: Layers, listener: BodyListener) {
    this.#world = world;
    this.#entities = entities;
    this.#listener = listener;
    this.layers = layers;
    this.transforms = entities.store(Transform);
    this.motions = entities.store(Motion);
  }

  get lowestFixed(): number {
    if (this.#lowestFixed !== undefined) return this.#lowestFixed;
    let lowest = Infinity;
    for (const one of this.byEntity.values())
      if (one.spec.kind === 'fixed') lowest = Math.min(lowest, this.boundsOf(one).min[1]);
    return (this.#lowestFixed = lowest);
  }

  of(entity: Entity, name = 'entity'): Tracked {
    const tracked = this.byEntity.get(entity);
    if (tracked) return tracked;
    throw new GableError(`${name} must be the id of a body, not ${String(entity)}. It may have been removed.`);
  }

  positionOf({ index }: Tracked): Vec3 {
    const { x, y, z } = this.transforms;
    return [x[index]!, y[index]!, z[index]!];
  }

  rotationOf({ index }: Tracked): Quat {
    const { qx, qy, qz, qw } = this.transforms;
    return [qx[index]!, qy[index]!, qz[index]!, qw[index]!];
  }

  boundsOf = (tracked: Tracked): Box =>
    boundsOf(tracked.spec.shape, this.positionOf(tracked), this.rotationOf(tracked));

  /** Starts simulating an entity that has a Body and a Transform. */
  attach(entity: Entity): void {
    const index = this.#entities.indexOf(entity);
    const spec = checkBody(this.#entities.store(Body).spec[index]);
    const radius = length(halfExtents(spec.shape));
    const tracked: Tracked = {
      entity,
      index,
      spec,
      dynamic: spec.kind === 'dynamic',
      radius,
      body: undefined,
      collider: undefined,
      gone: false,
      regionX: 0,
      regionY: 0,
      regionZ: 0,
      regionSpans: -1,
    };
    if (spec.kind === 'dynamic' && !this.motions.has(entity)) this.motions.add(entity);
    this.byEntity.set(entity, tracked);
    this.unsettled.add(tracked);
    if (spec.kind === 'fixed' && this.#lowestFixed !== undefined) {
      this.#lowestFixed = Math.min(this.#lowestFixed, this.boundsOf(tracked).min[1]);
    }
    this.#changes.push(() => tracked.gone || this.#create(tracked));
  }

  detach(entity: Entity): void {
    const tracked = this.byEntity.get(entity);
    if (!tracked) return;
    tracked.gone = true;
    this.byEntity.delete(entity);
    this.unsettled.delete(tracked);
    if (tracked.spec.kind === 'fixed') this.#lowestFixed = undefined;
    const { body, collider } = tracked;
    if (!body) return;
    this.#changes.push(() => {
      this.#listener.removed(tracked);
      this.#world.contactPairsWith(collider!, (other) => this.#wakeLater(other));
      body.setEnabled(false);
      this.#retired.push([body, collider!.handle]);
      tracked.body = tracked.collider = undefined;
    });
  }

  /** Does something to Rapier's body at the next flush, unless it has gone by then. */
  later(tracked: Tracked, change: (body: R.RigidBody) => void): void {
    this.#changes.push(() => {
      if (tracked.gone) return;
      change(tracked.body!);
      this.#tellMoved(tracked);
    });
  }

  /** `jump` puts it there at once; otherwise a kinematic body travels there in the next step. */
  place(tracked: Tracked, position: Vec3, rotation: Quat, jump: boolean): void {
    const { index, spec } = tracked;
    const to = this.transforms.write(index);
    [to.x[index], to.y[index], to.z[index]] = position;
    [to.qx[index], to.qy[index], to.qz[index], to.qw[index]] = rotation;
    if (jump) to.jumps[index]!++;
    if (spec.kind === 'fixed') this.#lowestFixed = undefined;
    this.unsettled.add(tracked);
    this.later(tracked, (body) => {
      if (spec.kind === 'kinematic' && !jump) {
        body.setNextKinematicTranslation(toVector(position));
        return body.setNextKinematicRotation(toRotation(rotation));
      }
      // Rapier does not wake what rested on a body that is taken away from under it.
      this.#world.contactPairsWith(tracked.collider!, (other) => this.#wakeLater(other));
      body.setTranslation(toVector(position), true);
      body.setRotation(toRotation(rotation), true);
    });
  }

  setLayers(layers: Layers): void {
    this.layers = layers;
    for (const tracked of this.byEntity.values()) {
      this.later(tracked, (body) => {
        tracked.collider!.setCollisionGroups(layers.ofCollider(tracked.spec.layer));
        body.wakeUp();
      });
    }
  }

  flush(): void {
    while (this.#changes.length > 0) {
      const changes = this.#changes;
      this.#changes = [];
      for (const change of changes) change();
    }
  }

  /** After a step and its events: copies the awake bodies into their components. */
  sync(): void {
    for (const [body, collider] of this.#retired.splice(0)) {
      this.#bySlot[slotOf(body.handle)] = undefined;
      this.#world.removeRigidBody(body);
      this.byCollider.delete(collider);
    }
    this.unsettled.clear();
    const escaped: Entity[] = [];
    const { transforms, motions } = this;
    // The columns are looked up once. Nothing here makes an entity, so none is replaced.
    const { x, y, z, qx, qy, qz, qw } = transforms as unknown as Columns<typeof Transform.defaults>;
    const { vx, vy, vz, wx, wy, wz } = motions as unknown as Columns<typeof Motion.defaults>;
    // Rapier's own objects for its bodies would cost a few cache misses each, so this goes by handle. The version is pinned.
    const { raw } = this.#world.bodies;
    const [place, speed] = this.#read;
    let awake = 0;
    this.#world.islands.forEachActiveRigidBodyHandle((handle) => {
      const tracked = this.#bySlot[slotOf(handle)]!;
      if (!tracked.dynamic || tracked.gone) return;
      const { index } = tracked;
      raw.rbTranslation(handle, READ);
      if (!(Math.max(Math.abs(READ[0]!), Math.abs(READ[1]!), Math.abs(READ[2]!)) < WORLD_LIMIT))
        return void escaped.push(tracked.entity);
      awake++;
      transforms.write(index);
      motions.write(index);
      place.x = x[index] = READ[0]!;
      place.y = y[index] = READ[1]!;
      place.z = z[index] = READ[2]!;
      raw.rbRotation(handle, READ);
      qx[index] = READ[0]!;
      qy[index] = READ[1]!;
      qz[index] = READ[2]!;
      qw[index] = READ[3]!;
      raw.rbAngvel(handle, READ);
      wx[index] = READ[0]!;
      wy[index] = READ[1]!;
      wz[index] = READ[2]!;
      raw.rbLinvel(handle, READ);
      speed.x = vx[index] = READ[0]!;
      speed.y = vy[index] = READ[1]!;
      speed.z = vz[index] = READ[2]!;
      this.#listener.moved(tracked, place, speed);
    });
    this.awake = awake;
    escaped.forEach(this.#entities.destroy);
  }

  #tellMoved(tracked: Tracked): void {
    const [{ index }, { vx, vy, vz }] = [tracked, this.motions];
    this.#listener.moved(
      tracked,
      toVector(this.positionOf(tracked)),
      tracked.dynamic ? { x: vx[index]!, y: vy[index]!, z: vz[index]! } : AT_REST,
    );
  }

  /** Rapier must not be changed from inside one of its callbacks. */
  #wakeLater(collider: R.Collider): void {
    const other = this.byCollider.get(collider.handle);
    if (other?.spec.kind === 'dynamic') this.later(other, (body) => body.wakeUp());
  }

  #create(tracked: Tracked): void {
    const { spec } = tracked;
    const sensor = spec.kind === 'sensor';
    const motion = this.motions.get(tracked.entity) ?? Motion.defaults;
    const body = KINDS[spec.kind]()
      .setTranslation(...this.positionOf(tracked))
      .setRotation(toRotation(this.rotationOf(tracked)))
      .setLinvel(motion.vx, motion.vy, motion.vz)
      .setAngvel({ x: motion.wx, y: motion.wy, z: motion.wz })
      .setGravityScale(spec.gravityScale)
      .setLinearDamping(spec.linearDamping)
      .setAngularDamping(spec.angularDamping)
      .setCcdEnabled(spec.ccd);
    if (spec.lockRotation) body.lockRotations();
    const collider = new R.ColliderDesc(toShape(spec.shape))
      .setSensor(sensor)
      .setDensity(spec.density)
      .setFriction(spec.friction)
      .setRestitution(spec.restitution)
      .setCollisionGroups(this.layers.ofCollider(spec.layer));
    if (spec.restitution > 0) collider.setRestitutionCombineRule(R.CoefficientCombineRule.Max);
    if (sensor || spec.events) {
      const { DEFAULT, KINEMATIC_FIXED, KINEMATIC_KINEMATIC } = R.ActiveCollisionTypes;
      collider
        .setActiveEvents(R.ActiveEvents.COLLISION_EVENTS)
        .setActiveCollisionTypes(DEFAULT | KINEMATIC_FIXED | KINEMATIC_KINEMATIC);
    }
    tracked.body = this.#world.createRigidBody(body);
    this.#bySlot[slotOf(tracked.body.handle)] = tracked;
    tracked.collider = this.#world.createCollider(collider, tracked.body);
    this.byCollider.set(tracked.collider.handle, tracked);
    this.#tellMoved(tracked);
  }
}
