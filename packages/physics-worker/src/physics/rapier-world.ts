import * as R from '@dimforge/rapier3d';
import { TICK, type Vec3 } from '@gable/core';
import { BodyReader, skipColliderSweeps } from './internals.ts';

interface Parts {
  readonly world: R.World;
  readonly events: R.EventQueue;
  readonly reader: BodyReader;
  /** The character controller moves a collider from where that is, so it gets one that takes no part in the world. */
  readonly probe: R.Collider;
}

/**
 * What lives in Rapier's wasm. It is made when it is first used, so that a world can be set up and drawn before the
 * wasm has arrived. Bodies and terrain enter Rapier only with a step, so until then there is nothing in it to miss.
 */
export class RapierWorld {
  #gravity: Vec3;
  #parts: Parts | undefined;

  constructor(gravity: Vec3) {
    this.#gravity = gravity;
  }

  get exists(): boolean {
    return this.#parts !== undefined;
  }

  get parts(): Parts {
    this.#parts ??= this.#make();
    return this.#parts;
  }

  get world(): R.World {
    return this.parts.world;
  }

  setGravity(gravity: Vec3): void {
    this.#gravity = gravity;
    if (this.#parts) this.#parts.world.gravity = new R.Vector3(...gravity);
  }

  free(): void {
    this.#parts?.events.free();
    this.#parts?.world.free();
  }

  #make(): Parts {
    // Not `toVector`: the options have crossed threads, and such an array would make V8 box the numbers of all others.
    const world = new R.World(new R.Vector3(...this.#gravity));
    world.timestep = TICK;
    skipColliderSweeps(world);
    // The probe is always the first collider. Handles decide the order of contacts, and so what a recording replays.
    const probe = world.createCollider(R.ColliderDesc.ball(1).setEnabled(false).setSensor(true).setCollisionGroups(0));
    return { world, events: new R.EventQueue(false), reader: new BodyReader(world), probe };
  }
}
