/** Bodies and surfaces as the descriptions that Rapier builds them from. */
import * as R from '@dimforge/rapier3d';
import type { BodySpec, Quat, Vec3 } from '@gable/core';
import { BODY_FRICTION, type Motion } from '@gable/core/host';
import { toRotation, toShape } from './shapes.ts';
import type { Tracked } from './tracked.ts';

function emptyBody({ spec, dynamic }: Tracked): R.RigidBodyDesc {
  if (dynamic) return R.RigidBodyDesc.dynamic();
  return spec.kind === 'kinematic' ? R.RigidBodyDesc.kinematicPositionBased() : R.RigidBodyDesc.fixed();
}

export function describeBody(
  tracked: Tracked,
  position: Vec3,
  rotation: Quat,
  motion: typeof Motion.defaults,
): R.RigidBodyDesc {
  const { spec } = tracked;
  const body = emptyBody(tracked)
    .setTranslation(...position)
    .setRotation(toRotation(rotation))
    .setLinvel(motion.vx, motion.vy, motion.vz)
    .setAngvel({ x: motion.wx, y: motion.wy, z: motion.wz })
    .setGravityScale(spec.gravityScale)
    .setLinearDamping(spec.linearDamping)
    .setAngularDamping(spec.angularDamping)
    .setCcdEnabled(spec.ccd);
  if (spec.lockRotation) body.lockRotations();
  return body;
}

export function describeCollider(spec: BodySpec, groups: number): R.ColliderDesc {
  const sensor = spec.kind === 'sensor';
  const collider = new R.ColliderDesc(toShape(spec.shape))
    .setSensor(sensor)
    .setDensity(spec.density)
    .setCollisionGroups(groups);
  setSurface(collider, spec.friction, spec.restitution);
  if (sensor || spec.events) {
    const { DEFAULT, KINEMATIC_FIXED, KINEMATIC_KINEMATIC } = R.ActiveCollisionTypes;
    collider.setActiveEvents(R.ActiveEvents.COLLISION_EVENTS);
    collider.setActiveCollisionTypes(DEFAULT | KINEMATIC_FIXED | KINEMATIC_KINEMATIC);
  }
  return collider;
}

/**
 * The one rule for how two surfaces meet, for bodies and blocks alike. Rapier averages the two sides, unless either
 * asks for something else. A surface that is more slippery than an ordinary body asks for the lower friction, so that
 * it slides on anything. A surface that bounces asks for the higher bounce.
 */
export function setSurface(collider: R.ColliderDesc, friction: number, bounce: number): void {
  collider.setFriction(friction);
  collider.setRestitution(bounce);
  if (friction < BODY_FRICTION) collider.setFrictionCombineRule(R.CoefficientCombineRule.Min);
  if (bounce > 0) collider.setRestitutionCombineRule(R.CoefficientCombineRule.Max);
}
