import * as R from '@dimforge/rapier3d';
import { type Entity, type Shape, type Vec3, add, check } from '@gable/core';
import { checkShape } from '@gable/core/host';
import type { Bodies } from './bodies.ts';
import type { RapierWorld } from './rapier-world.ts';
import { fromVector, toShape, toVector } from './shapes.ts';

/** What `ctx.physics.slide` takes. */
export interface SlideQuery {
  /** Where the body's centre starts. */
  readonly from: Vec3;
  /** The movement that it tries to make, in cells, and at most 16 along each axis. */
  readonly by: Vec3;
  /** The steepest slope that it goes up, in radians. */
  readonly steepest: number;
  /** Slides this in place of the body's own shape. Pass the same object each time. */
  readonly shape?: Shape;
}

/** Where a body would end up, from `ctx.physics.slide`. */
export interface Slide {
  /** Where its centre would be, after sliding along whatever is in its way. */
  readonly to: Vec3;
  /** What it ran into. */
  readonly hits: readonly {
    /** The body that it met, or `null` for voxels. */
    readonly entity: Entity | null;
    /** The unit vector that points out of the surface that it met. */
    readonly normal: Vec3;
  }[];
}

/** The gap that Rapier's controller keeps. The shape is shrunk by as much, so the body ends up flush. */
const SKIN = 0.01;

function createController(world: R.World): R.KinematicCharacterController {
  const controller = world.createCharacterController(SKIN);
  controller.disableSnapToGround();
  return controller;
}

/** Rapier's character controller, asked about a body without moving it. */
export class Slider {
  readonly #rapier: RapierWorld;
  readonly #bodies: Bodies;
  readonly #collision = new R.CharacterCollision();
  #controller: R.KinematicCharacterController | undefined;
  #shape: unknown;

  constructor(rapier: RapierWorld, bodies: Bodies) {
    this.#rapier = rapier;
    this.#bodies = bodies;
  }

  slide(entity: Entity, query: SlideQuery): Slide {
    const bodies = this.#bodies;
    const { world, probe } = this.#rapier.parts;
    this.#controller ??= createController(world);
    const controller = this.#controller;
    const { spec } = bodies.of(entity);
    const from = check.vector('from', query.from);
    const by = check.vector('by', query.by, -16, 16);
    const steepest = check.number('steepest', query.steepest, 0, Math.PI / 2);
    const { shape = spec.shape } = query;
    if (this.#shape !== shape) probe.setShape(toShape(checkShape(shape), SKIN));
    this.#shape = shape;
    probe.setTranslation(toVector(from));
    controller.setMaxSlopeClimbAngle(steepest);
    controller.setMinSlopeSlideAngle(steepest);
    const blocks = (collider: R.Collider) => {
      const other = bodies.byCollider.get(collider.handle);
      return !other || (other.entity !== entity && !other.gone);
    };
    const groups = bodies.layers.ofCollider(spec.layer);
    controller.computeColliderMovement(probe, toVector(by), R.QueryFilterFlags.EXCLUDE_SENSORS, groups, blocks);
    const hits = Array.from({ length: controller.numComputedCollisions() }, (_, index) => {
      const { collider, normal1 } = controller.computedCollision(index, this.#collision)!;
      const other = collider ? bodies.byCollider.get(collider.handle) : undefined;
      return { entity: other?.entity ?? null, normal: fromVector(normal1) };
    });
    const moved = fromVector(controller.computedMovement());
    return { to: moved.every(Number.isFinite) ? add(from, moved) : from, hits };
  }
}
