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
  add,
  check,
  length,
  rgb,
  scale,
} from '@gable/core';
import { type Entities, FASTEST, Joint, Motion, checkBody, halfExtents } from '@gable/core/host';
import type { Tracked } from './bodies.ts';
import type { Solid } from './queries.ts';
import { fromVector, toVector } from './shapes.ts';
import type { Slide, SlideQuery } from './slider.ts';
import type { PhysicsWorld } from './world.ts';

/** The physics, for reading. A new or moved body is seen by queries once a step has passed; voxels, at once. */
export interface ReadonlyPhysics {
  raycast(query: RayQuery): Hit | null;
  sweep(query: SweepQuery): Hit | null;
  overlap(query: OverlapQuery): Overlap;
  /** The voxels and bodies that reach into a region. This alone also sees spawns and moves that still await a step. */
  solidsIn(region: Box, filter?: Filter): Solid[];
  positionOf(entity: Entity): Vec3;
  rotationOf(entity: Entity): Quat;
  /** Zero for a body that is not dynamic. */
  velocityOf(entity: Entity): Vec3;
  spinOf(entity: Entity): Vec3;
  /** Zero until the body has been stepped. */
  massOf(entity: Entity): number;
  isAsleep(entity: Entity): boolean;
  /** The layers that this one collides with, `voxels` among them. */
  layersMeeting(layer: string): string[];
  /** The underside of the lowest fixed body, or `Infinity`. */
  lowestFixed(): number;
  /** The edges of every collider, as x, y and z of each end. */
  wireframe(): Float32Array;
}

/** Arguments are checked at once. Rapier hears of a change just before its next step. */
export interface Physics extends ReadonlyPhysics {
  /** Makes an entity with a Body, a Transform and, unless its colour is `null`, an Appearance. */
  spawn(body: Spawn): Entity;
  /** Gives a body to an entity that exists, in place of any that it had. */
  attach(entity: Entity, body: Omit<Spawn, 'keep'>): void;
  /** Destroys the entity of a body or a joint. A body takes its joints with it. */
  despawn(entity: Entity): void;
  join(joint: JointOptions): Entity;
  /** Puts any body there at once. The picture does not blend across it. */
  teleport(entity: Entity, position: Vec3, rotation?: Quat): void;
  /** Moves a kinematic body or a sensor. A kinematic one pushes and carries dynamic ones on the way. */
  moveTo(entity: Entity, position: Vec3, rotation?: Quat): void;
  setVelocity(entity: Entity, velocity: Vec3): void;
  setSpin(entity: Entity, spin: Vec3): void;
  /** `at` is a point in world space; by default, the centre of mass. */
  applyImpulse(entity: Entity, impulse: Vec3, at?: Vec3): void;
  /** Acts for one tick. */
  applyForce(entity: Entity, force: Vec3, at?: Vec3): void;
  /** Acts for one tick. */
  applyTorque(entity: Entity, torque: Vec3): void;
  /** Where Rapier's character controller would take a body. It moves nothing. Call it in the `move` phase. */
  slide(entity: Entity, query: SlideQuery): Slide;
  /** Hears of the sensors and of the bodies with `events`, just after each step. */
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
  const named = Object.entries(calls).map(([name, call]: [string, (...args: unknown[]) => unknown]) => [
    name,
    (...args: unknown[]) => {
      try {
        return call(...args);
      } catch (error) {
        throw error instanceof GableError
          ? new GableError(`physics.${name}, called by "${plugin}": ${error.message}`)
          : error;
      }
    },
  ]);
  return Object.fromEntries(named);
}

export function physicsFor(owner: Owner, world: PhysicsWorld, entities: Entities): Physics {
  const { bodies, joints, queries } = world;
  const speed = (name: string, value: unknown) => check.vector(name, value, -FASTEST, FASTEST);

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
    const [vx, vy, vz] = speed('velocity', body.velocity ?? ZERO);
    const [wx, wy, wz] = speed('spin', body.spin ?? ZERO);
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

  /** Rapier takes any speed, and loses the body or the world to it. */
  function kick(entity: Entity, apply: (body: NonNullable<Tracked['body']>) => void): void {
    const tracked = changing(entity, 'dynamic');
    bodies.later(tracked, (body) => {
      apply(body);
      const [velocity, spin] = [body.linvel(), body.angvel()].map(fromVector).map(limited) as [Vec3, Vec3];
      body.setLinvel(toVector(velocity), true);
      body.setAngvel(toVector(spin), true);
      bodies.motions.set(entity, { vx: velocity[0], vy: velocity[1], vz: velocity[2] });
    });
  }

  function push(entity: Entity, name: string, amount: Vec3, times: number, at: Vec3 | undefined): void {
    const impulse = toVector(scale(check.vector(name, amount, -STRONGEST, STRONGEST), times));
    const point = at === undefined ? undefined : toVector(check.vector('at', at));
    kick(entity, (body) => (point ? body.applyImpulseAtPoint(impulse, point, true) : body.applyImpulse(impulse, true)));
  }

  function motionOf(entity: Entity) {
    const { spec, body } = bodies.of(entity);
    return spec.kind === 'dynamic' && !(body?.isSleeping() && !bodies.unsettled.has(bodies.of(entity)))
      ? bodies.motions.get(entity)!
      : Motion.defaults;
  }

  return naming<Physics>(owner.id, {
    raycast: (query) => queries.raycast(query),
    sweep: (query) => queries.sweep(query),
    overlap: (query) => queries.overlap(query),
    solidsIn: (region, filter) => queries.solidsIn(region, filter),
    positionOf: (entity) => bodies.positionOf(bodies.of(entity)),
    rotationOf: (entity) => bodies.rotationOf(bodies.of(entity)),
    velocityOf: (entity) => (({ vx, vy, vz }) => [vx, vy, vz] as const)(motionOf(entity)),
    spinOf: (entity) => (({ wx, wy, wz }) => [wx, wy, wz] as const)(motionOf(entity)),
    massOf: (entity) => bodies.of(entity).body?.mass() ?? 0,
    isAsleep: (entity) => bodies.of(entity).body?.isSleeping() ?? false,
    layersMeeting: (layer) => bodies.layers.meeting(bodies.layers.check(layer)),
    lowestFixed: () => bodies.lowestFixed,
    wireframe: () => world.wireframe(),

    spawn: (body) => prepare(body)(entities.create(owner.id, body)),
    attach(entity, body) {
      entities.indexOf(entity);
      const build = prepare(body);
      joints.detach(entity);
      bodies.detach(entity);
      build(entity);
    },
    despawn(entity) {
      entities.assertWritable();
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
      const [vx, vy, vz] = speed('velocity', given);
      kick(entity, (body) => body.setLinvel({ x: vx, y: vy, z: vz }, true));
      bodies.motions.set(entity, { vx, vy, vz });
      bodies.unsettled.add(bodies.of(entity));
    },
    setSpin(entity, given) {
      const [wx, wy, wz] = speed('spin', given);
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
    onContact: (listener) => world.contactHooks.add(owner, listener),
  });
}

const limited = (velocity: Vec3): Vec3 =>
  Number.isFinite(length(velocity)) ? add(ZERO, velocity, Math.min(1, FASTEST / (length(velocity) || 1))) : ZERO;
