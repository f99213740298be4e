import type * as R from '@dimforge/rapier3d';
import {
  Body,
  type Box,
  type Columns,
  type Entity,
  GableError,
  type Quat,
  type Store,
  Transform,
  type Vec3,
  WORLD_LIMIT,
  readQuat,
  writeQuat,
} from '@gable/core';
import { type Entities, Motion, checkBody } from '@gable/core/host';
import { describeBody, describeCollider } from './descriptions.ts';
import { slotOf } from './internals.ts';
import type { Layers } from './layers.ts';
import type { RapierWorld } from './rapier-world.ts';
import { AT_REST, boundsOf, toRotation, toVector } from './shapes.ts';
import { type Tracked, track } from './tracked.ts';
import { Unsettled } from './unsettled.ts';

export interface BodyListener {
  /** It is about to be stepped at a new place, or at a new speed. */
  moved(tracked: Tracked, position: R.Vector, velocity: R.Vector): void;
  removed(tracked: Tracked): void;
}

/** Bodies. Components change at once; Rapier's world changes only in `flush`, so nothing is ever touched mid-step. */
export class Bodies {
  readonly byEntity = new Map<Entity, Tracked>();
  readonly byCollider = new Map<R.ColliderHandle, Tracked>();
  readonly unsettled = new Unsettled((tracked) => this.positionOf(tracked));
  readonly transforms: Store<typeof Transform.defaults>;
  readonly motions: Store<typeof Motion.defaults>;
  awake = 0;
  /** Dynamic bodies stay where they are put, because a server moves them. */
  inert = false;
  layers: Layers;
  readonly #rapier: RapierWorld;
  readonly #entities: Entities;
  readonly #listener: BodyListener;
  #changes: (() => void)[] = [];
  /** Rapier keeps some memory for each dynamic body that is removed outright, and none if it was first disabled for a step. */
  readonly #retired: [R.RigidBody, R.ColliderHandle][] = [];
  #lowestFixed: number | undefined;
  readonly #bySlot: (Tracked | undefined)[] = [];
  /** Reused for each awake body. They start as fractions, so that V8 keeps their fields as floats from the first. */
  readonly #place: R.Vector = { x: 0.5, y: 0.5, z: 0.5 };
  readonly #speed: R.Vector = { x: 0.5, y: 0.5, z: 0.5 };

  constructor(rapier: RapierWorld, entities: Entities, layers: Layers, listener: BodyListener) {
    this.#rapier = rapier;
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
    this.#lowestFixed = lowest;
    return lowest;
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
    return readQuat(this.transforms, index);
  }

  boundsOf = (tracked: Tracked): Box =>
    boundsOf(tracked.spec.shape, this.positionOf(tracked), this.rotationOf(tracked));

  /** Starts simulating an entity that has a Body and a Transform. */
  attach(entity: Entity): void {
    const index = this.#entities.indexOf(entity);
    const spec = checkBody(this.#entities.store(Body).spec[index]);
    const tracked = track(entity, index, spec, this.inert);
    if (spec.kind === 'dynamic' && !this.motions.has(entity)) this.motions.add(entity);
    this.byEntity.set(entity, tracked);
    this.unsettled.add(tracked);
    if (spec.kind === 'fixed' && this.#lowestFixed !== undefined) {
      this.#lowestFixed = Math.min(this.#lowestFixed, this.boundsOf(tracked).min[1]);
    }
    this.#changes.push(() => {
      if (!tracked.gone) this.#create(tracked);
    });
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
      this.#rapier.world.contactPairsWith(collider!, (other) => this.#wakeLater(other));
      body.setEnabled(false);
      this.#retired.push([body, collider!.handle]);
      tracked.body = undefined;
      tracked.collider = undefined;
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
    to.x[index] = position[0];
    to.y[index] = position[1];
    to.z[index] = position[2];
    writeQuat(to, index, rotation);
    if (jump) to.jumps[index]!++;
    if (spec.kind === 'fixed') this.#lowestFixed = undefined;
    this.unsettled.add(tracked);
    this.later(tracked, (body) => {
      if (spec.kind === 'kinematic' && !jump) {
        body.setNextKinematicTranslation(toVector(position));
        body.setNextKinematicRotation(toRotation(rotation));
        return;
      }
      // Rapier does not wake what rested on a body that is taken away from under it.
      this.#rapier.world.contactPairsWith(tracked.collider!, (other) => this.#wakeLater(other));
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
      this.#rapier.world.removeRigidBody(body);
      this.byCollider.delete(collider);
    }
    this.unsettled.clear();
    for (const escaped of this.#copyAwake()) this.#entities.destroy(escaped);
  }

  /** Returns the bodies that have left the world, which it does not copy. */
  #copyAwake(): Entity[] {
    const escaped: Entity[] = [];
    const { transforms, motions } = this;
    // The columns are looked up once. Nothing here makes an entity, so none is replaced.
    const { x, y, z, qx, qy, qz, qw } = transforms as unknown as Columns<typeof Transform.defaults>;
    const { vx, vy, vz, wx, wy, wz } = motions as unknown as Columns<typeof Motion.defaults>;
    const { reader } = this.#rapier.parts;
    const place = this.#place;
    const speed = this.#speed;
    let awake = 0;
    this.#rapier.world.islands.forEachActiveRigidBodyHandle((handle) => {
      const tracked = this.#bySlot[slotOf(handle)]!;
      if (!tracked.dynamic || tracked.gone) return;
      const position = reader.position(handle);
      place.x = position[0]!;
      place.y = position[1]!;
      place.z = position[2]!;
      // NaN also counts as outside.
      const inside = Math.max(Math.abs(place.x), Math.abs(place.y), Math.abs(place.z)) < WORLD_LIMIT;
      if (!inside) {
        escaped.push(tracked.entity);
        return;
      }
      awake++;
      const { index } = tracked;
      transforms.write(index);
      motions.write(index);
      x[index] = place.x;
      y[index] = place.y;
      z[index] = place.z;
      const rotation = reader.rotation(handle);
      qx[index] = rotation[0]!;
      qy[index] = rotation[1]!;
      qz[index] = rotation[2]!;
      qw[index] = rotation[3]!;
      const spin = reader.spin(handle);
      wx[index] = spin[0]!;
      wy[index] = spin[1]!;
      wz[index] = spin[2]!;
      const velocity = reader.velocity(handle);
      speed.x = velocity[0]!;
      speed.y = velocity[1]!;
      speed.z = velocity[2]!;
      vx[index] = speed.x;
      vy[index] = speed.y;
      vz[index] = speed.z;
      this.#listener.moved(tracked, place, speed);
    });
    this.awake = awake;
    return escaped;
  }

  #tellMoved(tracked: Tracked): void {
    const { index } = tracked;
    const { vx, vy, vz } = this.motions;
    const velocity = tracked.dynamic ? { x: vx[index]!, y: vy[index]!, z: vz[index]! } : AT_REST;
    this.#listener.moved(tracked, toVector(this.positionOf(tracked)), velocity);
  }

  /** Rapier must not be changed from inside one of its callbacks. */
  #wakeLater(collider: R.Collider): void {
    const other = this.byCollider.get(collider.handle);
    if (other?.spec.kind === 'dynamic') this.later(other, (body) => body.wakeUp());
  }

  #create(tracked: Tracked): void {
    const { spec } = tracked;
    const motion = this.motions.get(tracked.entity) ?? Motion.defaults;
    const body = describeBody(tracked, this.positionOf(tracked), this.rotationOf(tracked), motion);
    const collider = describeCollider(spec, this.layers.ofCollider(spec.layer));
    tracked.body = this.#rapier.world.createRigidBody(body);
    this.#bySlot[slotOf(tracked.body.handle)] = tracked;
    tracked.collider = this.#rapier.world.createCollider(collider, tracked.body);
    this.byCollider.set(tracked.collider.handle, tracked);
    this.#tellMoved(tracked);
  }
}
