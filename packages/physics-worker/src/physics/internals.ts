/**
 * Every use of Rapier that goes beyond its documented interface is in this file. These are why its version is pinned.
 * tests/unit/rapier-internals.test.js checks each one against the documented way, so run that first after an upgrade.
 */
import type * as R from '@dimforge/rapier3d';

/**
 * Steps the world as `world.step` does. That method also walks every body, collider and joint in JavaScript, to find
 * what soft bodies have added or removed. The engine has no soft bodies, and at 5,000 bodies the walk costs 1.6 ms.
 */
export function stepPipeline(world: R.World, events: R.EventQueue): void {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
    events,
  );
}

/**
 * Stops `removeRigidBody` from walking every collider, which makes clearing a world take quadratic time.
 * The walk looks for colliders that went with a soft body. A rigid body's own colliders are forgotten without it.
 */
export function skipColliderSweeps(world: R.World): void {
  world.colliders.unmapRemovedColliders = () => {};
}

const HANDLE = new Float64Array(1);
const HANDLE_WORDS = new Uint32Array(HANDLE.buffer);

/**
 * A small whole number for a body, which no other body has at the same time. It can index an array, and that is much
 * quicker than a Map of handles. A handle is a float whose low 32 bits are the body's slot in Rapier's set.
 */
export function slotOf(handle: R.RigidBodyHandle): number {
  HANDLE[0] = handle;
  return HANDLE_WORDS[0]!;
}

/**
 * Reads bodies by handle, straight from the wasm's set. Going through Rapier's object for each body costs a few cache
 * misses a body. Each method returns the same array, which holds x, y, z and perhaps w until the next call.
 */
export class BodyReader {
  readonly #raw: R.World['bodies']['raw'];
  readonly #numbers = new Float32Array(4);

  constructor(world: R.World) {
    this.#raw = world.bodies.raw;
  }

  position(handle: R.RigidBodyHandle): Float32Array {
    this.#raw.rbTranslation(handle, this.#numbers);
    return this.#numbers;
  }

  rotation(handle: R.RigidBodyHandle): Float32Array {
    this.#raw.rbRotation(handle, this.#numbers);
    return this.#numbers;
  }

  velocity(handle: R.RigidBodyHandle): Float32Array {
    this.#raw.rbLinvel(handle, this.#numbers);
    return this.#numbers;
  }

  spin(handle: R.RigidBodyHandle): Float32Array {
    this.#raw.rbAngvel(handle, this.#numbers);
    return this.#numbers;
  }
}
