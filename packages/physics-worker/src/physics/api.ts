import {
  Appearance,
  Body,
  type Box,
  type Contact,
  type Dispose,
  type Entity,
  type Filter,
  GableError,
  type Hit,
  IDENTITY,
  type JointOptions,
  type Overlap,
  type OverlapQuery,
  type Owner,
  type Quat,
  type RayQuery,
  type Spawn,
  type SweepQuery,
  TICK,
  Transform,
  type Vec3,
  ZERO,
  check,
  rgb,
  scale,
} from '@gable/core';
import { type Entities, FASTEST, FASTEST_SPIN, Joint, Motion, checkBody, halfExtents } from '@gable/core/host';
import type { Solid } from './queries.ts';
import { fromVector, toVector } from './shapes.ts';
import type { Slide, SlideQuery } from './slider.ts';
import { checkSpin, checkVelocity, limited } from './speeds.ts';
import type { Tracked } from './tracked.ts';
import type { PhysicsWorld } from './world.ts';

/**
 * The calls of `ctx.physics` that only read. Queries see a new or moved body once the physics has taken a step, and
 * changed voxels at once. A call that takes an entity throws if that has no body.
 */
export interface ReadonlyPhysics {
  /**
   * Gives the first voxel or body on a ray, or `null` if there is none within reach.
   *
   * @example
   * ```ts
   * const origin = ctx.physics.positionOf(entity);
   * const ground = ctx.physics.raycast({ origin, direction: [0, -1, 0], reach: 10, exclude: [entity] });
   * const height = ground?.distance ?? Infinity;
   * ```
   */
  raycast(query: RayQuery): Hit | null;
  /** Moves a shape along a line, and gives the first thing that it meets, or `null`. */
  sweep(query: SweepQuery): Hit | null;
  /**
   * Finds the bodies and voxels that a shape overlaps.
   *
   * @example
   * ```ts
   * const near = ctx.physics.overlap({ shape: { type: 'ball', radius: 4 }, position: [0, 1, 0], kinds: ['dynamic'] });
   * for (const body of near.entities) ctx.physics.applyImpulse(body, [0, 10, 0]);
   * ```
   */
  overlap(query: OverlapQuery): Overlap;
  /**
   * Gives the bounds of the voxels and bodies that reach into a region, which may be up to 512 cells long. Unlike the
   * other queries, it also sees spawns and moves that still wait for a step.
   */
  solidsIn(region: Box, filter?: Filter): Solid[];
  /** Gives the position of a body's centre, in cells. */
  positionOf(entity: Entity): Vec3;
  /** Gives a body's rotation, as a unit quaternion. */
  rotationOf(entity: Entity): Quat;
  /** Gives a body's velocity in cells a second. It is zero for a body that is not dynamic. */
  velocityOf(entity: Entity): Vec3;
  /** Gives how fast a body turns, in radians a second about each axis. It is zero for a body that is not dynamic. */
  spinOf(entity: Entity): Vec3;
  /**
   * Gives a body's mass, which is its density times its volume in cubic cells. It is zero until the body's first step.
   */
  massOf(entity: Entity): number;
  /** Whether a body has come to rest, and is not simulated until something disturbs it. */
  isAsleep(entity: Entity): boolean;
  /** The layers that this one collides with, `voxels` among them. */
  layersMeeting(layer: string): string[];
  /** Gives the Y of the underside of the lowest fixed body, or `Infinity` if there is none. */
  lowestFixed(): number;
  /** The edges of every collider, as x, y and z of each end. */
  wireframe(): Float32Array;
}

/**
 * `ctx.physics` in the worker: rigid bodies, joints and queries. Lengths are in cells, and times in seconds. Arguments
 * are checked at once, and a change takes effect just before the next step of the physics.
 */
export interface Physics extends ReadonlyPhysics {
  /**
   * Makes a body, and returns its entity. That belongs to the calling plugin, and has a `Body`, a `Transform` and,
   * unless its colour is `null`, an `Appearance`.
   *
   * @example
   * ```ts
   * const crate = ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'box', size: [1, 1, 1] }, position: [0, 9, 0] });
   * ctx.physics.applyImpulse(crate, [0, 8, 0]);
   * ```
   */
  spawn(body: Spawn): Entity;
  /** Gives a body to an entity that exists, in place of any that it had. */
  attach(entity: Entity, body: Omit<Spawn, 'keep'>): void;
  /** Destroys the entity of a body or a joint. A body takes its joints with it. */
  despawn(entity: Entity): void;
  /**
   * Joins two bodies as they stand now, and returns the joint's entity. The joint ends with either body.
   *
   * @example
   * ```ts
   * // A door that swings a quarter turn each way about its post.
   * const post = ctx.physics.spawn({ kind: 'fixed', shape: { type: 'box', size: [0.2, 2, 0.2] }, position: [0, 2, 0] });
   * const door = ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'box', size: [1, 2, 0.1] }, position: [0.7, 2, 0] });
   * const limits = [-Math.PI / 2, Math.PI / 2] as const;
   * ctx.physics.join({ type: 'hinge', a: post, b: door, anchor: [0, 2, 0], axis: [0, 1, 0], limits });
   * ```
   */
  join(joint: JointOptions): Entity;
  /**
   * Puts a body of any kind at a place at once, with no blending in the picture. It keeps its rotation unless one is
   * given.
   */
  teleport(entity: Entity, position: Vec3, rotation?: Quat): void;
  /** Moves a kinematic body or a sensor. A kinematic one pushes and carries dynamic ones on the way. */
  moveTo(entity: Entity, position: Vec3, rotation?: Quat): void;
  /** Sets a dynamic body's velocity, in cells a second, up to 400. */
  setVelocity(entity: Entity, velocity: Vec3): void;
  /**
   * Sets how fast a dynamic body turns, in radians a second about each axis. More than 47.1 in all is slowed to that.
   */
  setSpin(entity: Entity, spin: Vec3): void;
  /**
   * Gives a dynamic body a push that changes its velocity by `impulse` divided by its mass. `at` is the point that is
   * pushed, in world coordinates, and by default the centre of mass.
   */
  applyImpulse(entity: Entity, impulse: Vec3, at?: Vec3): void;
  /**
   * Pushes a dynamic body for one tick, which equals an impulse of `force × TICK`. Call it in every tick for a steady
   * push.
   */
  applyForce(entity: Entity, force: Vec3, at?: Vec3): void;
  /** Twists a dynamic body for one tick, about the direction of `torque`. Call it in every tick for a steady twist. */
  applyTorque(entity: Entity, torque: Vec3): void;
  /** Where Rapier's character controller would take a body. It moves nothing. Call it in the `move` phase. */
  slide(entity: Entity, query: SlideQuery): Slide;
  /**
   * Calls `listener` just after each step, for each contact that has begun or ended. Only sensors and bodies with
   * `events` report theirs.
   *
   * At a start both bodies exist, whatever earlier listeners have despawned. An end is also heard when `other` is
   * despawned. A body that is itself despawned reports nothing more, except that a sensor still reports the leaving of
   * what was inside it.
   *
   * @example
   * ```ts
   * const plate = ctx.physics.spawn({ kind: 'sensor', shape: { type: 'box', size: [1, 1, 1] }, position: [4, 1, 4] });
   * ctx.physics.onContact(({ entity, other, started }) => {
   *   if (started && entity === plate && other === ctx.focus()) ctx.voxels.edit({ cell: [4, 1, 8], block: 'air' });
   * });
   * ```
   */
  onContact(listener: (contact: Contact) => unknown): Dispose;
}

const SPAWN_KEYS = [
  'kind',
  'shape',
  'position',
  'rotation',
  'velocity',
  'spin',
  'colour',
  'keep',
  'layer',
  'density',
  'friction',
  'restitution',
  'gravityScale',
  'linearDamping',
  'angularDamping',
  'lockRotation',
  'ccd',
  'events',
];
const COLOURS = { fixed: '#b0b6bd', dynamic: '#c6975c', kinematic: '#7fa8d1', sensor: null };
const STRONGEST = 1e9;

/** Puts the plugin and the call in front of every refusal. */
function naming<T extends object>(plugin: string, calls: T): T {
  function named(name: string, call: (...args: unknown[]) => unknown) {
    return (...args: unknown[]) => {
      try {
        return call(...args);
      } catch (error) {
        if (!(error instanceof GableError)) throw error;
        throw new GableError(`physics.${name}, called by "${plugin}": ${error.message}`);
      }
    };
  }
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, named(name, call)])) as T;
}

export function physicsFor(owner: Owner, world: PhysicsWorld, entities: Entities): Physics {
  const { bodies, joints, queries } = world;

  function changing(entity: Entity, ...kinds: string[]): Tracked {
    entities.assertWritable();
    const tracked = bodies.of(entity);
    if (kinds.length === 0 || kinds.includes(tracked.spec.kind)) return tracked;
    throw new GableError(`entity must be a ${kinds.join(' or ')} body, and ${entity} is ${tracked.spec.kind}.`);
  }

  /** Checks everything, and returns the step that cannot fail. */
  function prepare(body: Spawn): (entity: Entity) => Entity {
    entities.assertWritable();
    const spec = checkBody(body);
    check.keys('The body', body, SPAWN_KEYS);
    check.choice('keep', body.keep ?? 'map', ['map', 'session']);
    bodies.layers.check(spec.layer);
    const [x, y, z] = check.vector('position', body.position);
    const [qx, qy, qz, qw] = check.rotation('rotation', body.rotation ?? IDENTITY);
    const [vx, vy, vz] = checkVelocity(body.velocity ?? ZERO);
    const [wx, wy, wz] = checkSpin(body.spin ?? ZERO);
    const given = body.colour === undefined ? COLOURS[spec.kind] : body.colour;
    const colour = given === null ? null : rgb(check.colour('colour', given));
    return (entity) => {
      const [width, height, depth] = scale(halfExtents(spec.shape), 2);
      const jumps = (bodies.transforms.get(entity)?.jumps ?? -1) + 1;
      entities.store(Transform).add(entity, { x, y, z, qx, qy, qz, qw, jumps });
      entities.store(Body).add(entity, { spec });
      if (spec.kind === 'dynamic') entities.store(Motion).add(entity, { vx, vy, vz, wx, wy, wz });
      if (colour !== null)
        entities.store(Appearance).add(entity, { shape: spec.shape.type, width, height, depth, colour });
      bodies.attach(entity);
      return entity;
    };
  }

  function place(tracked: Tracked, position: Vec3, rotation: Quat | undefined, jump: boolean): void {
    bodies.place(
      tracked,
      check.vector('position', position),
      check.rotation('rotation', rotation ?? bodies.rotationOf(tracked)),
      jump,
    );
  }

  /** Changes a dynamic body's motion at the next flush, and keeps the result within the limits. */
  function kick(entity: Entity, apply: (body: NonNullable<Tracked['body']>) => void): void {
    const tracked = changing(entity, 'dynamic');
    bodies.later(tracked, (body) => {
      apply(body);
      const velocity = limited(fromVector(body.linvel()), FASTEST);
      const spin = limited(fromVector(body.angvel()), FASTEST_SPIN);
      body.setLinvel(toVector(velocity), true);
      body.setAngvel(toVector(spin), true);
      bodies.motions.set(entity, { vx: velocity[0], vy: velocity[1], vz: velocity[2] });
    });
  }

  function push(entity: Entity, name: string, amount: Vec3, times: number, at: Vec3 | undefined): void {
    const impulse = toVector(scale(check.vector(name, amount, -STRONGEST, STRONGEST), times));
    const point = at === undefined ? undefined : toVector(check.vector('at', at));
    kick(entity, (body) => {
      if (point) body.applyImpulseAtPoint(impulse, point, true);
      else body.applyImpulse(impulse, true);
    });
  }

  function motionOf(entity: Entity) {
    const tracked = bodies.of(entity);
    // A body that was just given a speed still sleeps until the next step.
    const atRest = tracked.body?.isSleeping() && !bodies.unsettled.has(tracked);
    return tracked.dynamic && !atRest ? bodies.motions.get(entity)! : Motion.defaults;
  }

  return naming<Physics>(owner.id, {
    raycast: (query) => queries.raycast(query),
    sweep: (query) => queries.sweep(query),
    overlap: (query) => queries.overlap(query),
    solidsIn: (region, filter) => queries.solidsIn(region, filter),
    positionOf: (entity) => bodies.positionOf(bodies.of(entity)),
    rotationOf: (entity) => bodies.rotationOf(bodies.of(entity)),
    velocityOf(entity) {
      const { vx, vy, vz } = motionOf(entity);
      return [vx, vy, vz];
    },
    spinOf(entity) {
      const { wx, wy, wz } = motionOf(entity);
      return [wx, wy, wz];
    },
    massOf: (entity) => bodies.of(entity).body?.mass() ?? 0,
    isAsleep: (entity) => bodies.of(entity).body?.isSleeping() ?? false,
    layersMeeting: (layer) => bodies.layers.meeting(bodies.layers.check(layer)),
    lowestFixed: () => bodies.lowestFixed,
    wireframe: () => world.wireframe(),

    spawn(body) {
      const build = prepare(body);
      return build(entities.create(owner.id, body));
    },
    attach(entity, body) {
      entities.indexOf(entity);
      const build = prepare(body);
      joints.detach(entity);
      bodies.detach(entity);
      build(entity);
    },
    despawn(entity) {
      entities.assertWritable();
      // The contact ended because this body went, so a listener that despawns what it hears of has made no mistake.
      if (!entities.exists(entity) && world.contacts.isEnding(entity)) return;
      if (!entities.store(Joint).has(entity)) bodies.of(entity);
      entities.destroy(entity);
    },
    join(options) {
      const spec = joints.specOf(options);
      const entity = entities.create(owner.id);
      entities.store(Joint).add(entity, { spec });
      joints.attach(entity);
      return entity;
    },
    teleport: (entity, position, rotation) => place(changing(entity), position, rotation, true),
    moveTo: (entity, position, rotation) => place(changing(entity, 'kinematic', 'sensor'), position, rotation, false),
    setVelocity(entity, given) {
      const [vx, vy, vz] = checkVelocity(given);
      kick(entity, (body) => body.setLinvel({ x: vx, y: vy, z: vz }, true));
      bodies.motions.set(entity, { vx, vy, vz });
      bodies.unsettled.add(bodies.of(entity));
    },
    setSpin(entity, given) {
      const [wx, wy, wz] = checkSpin(given);
      kick(entity, (body) => body.setAngvel({ x: wx, y: wy, z: wz }, true));
      bodies.motions.set(entity, { wx, wy, wz });
      bodies.unsettled.add(bodies.of(entity));
    },
    applyImpulse: (entity, impulse, at) => push(entity, 'impulse', impulse, 1, at),
    applyForce: (entity, force, at) => push(entity, 'force', force, TICK, at),
    applyTorque(entity, torque) {
      const impulse = toVector(scale(check.vector('torque', torque, -STRONGEST, STRONGEST), TICK));
      kick(entity, (body) => body.applyTorqueImpulse(impulse, true));
    },
    slide(entity, query) {
      entities.assertWritable();
      return world.slider.slide(entity, query);
    },
    onContact: (listener) => world.contacts.listen(owner, listener),
  });
}
