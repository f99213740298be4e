import type * as R from '@dimforge/rapier3d';
import { type BodySpec, type Entity, length } from '@gable/core';
import { halfExtents } from '@gable/core/host';

/** What the engine knows of a body. Rapier's own objects exist only from one flush to another, and no plugin sees them. */
export interface Tracked {
  readonly entity: Entity;
  /** The entity's index into the columns of stores. */
  readonly index: number;
  readonly spec: BodySpec;
  /** Whether Rapier moves it. */
  readonly dynamic: boolean;
  /** From its centre to its farthest point. */
  readonly radius: number;
  body: R.RigidBody | undefined;
  collider: R.Collider | undefined;
  /** It was despawned, or its entity was given another body. */
  gone: boolean;
  /** The first region of terrain that it keeps colliders in, and how many more on each axis, a byte each. -1 is none. */
  regionX: number;
  regionY: number;
  regionZ: number;
  regionSpans: number;
}

export function track(entity: Entity, index: number, spec: BodySpec, inert: boolean): Tracked {
  return {
    entity,
    index,
    spec,
    dynamic: spec.kind === 'dynamic' && !inert,
    radius: length(halfExtents(spec.shape)),
    body: undefined,
    collider: undefined,
    gone: false,
    regionX: 0,
    regionY: 0,
    regionZ: 0,
    regionSpans: -1,
  };
}
