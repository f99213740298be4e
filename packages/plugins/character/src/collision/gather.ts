/** Finds the obstacles in a region of the world. */
import { Body, type Box, type Entity, type Vec3, add } from '@gable/core';
import type { Solid, WorkerContext } from '@gable/physics-worker';
import { Character, type Tuning } from '../contract.ts';
import { Convex } from './convex.ts';
import type { Kind, Obstacle, Size } from './obstacle.ts';
import { Prism } from './prism.ts';

export type Context = Pick<WorkerContext, 'physics' | 'store' | 'grid'>;

const BODIES = ['fixed', 'kinematic', 'dynamic'] as const;
const BODIES_AND_VOXELS = [...BODIES, 'voxels'] as const;
/** A body whose rotation has parts about X and Z below this stands upright. */
const UPRIGHT = 1e-9;

/** All that a character can touch if its feet move up to `sideways`, `down` and `up`. */
export function regionAround({ radius, height }: Size, feet: Vec3, sideways: number, down: number, up: number): Box {
  const reach = radius + sideways;
  return { min: add(feet, [-reach, -down, -reach]), max: add(feet, [reach, height + up, reach]) };
}

/** Voxels first, and then bodies from the oldest. */
export function obstaclesIn(ctx: Context, self: Entity, tuning: Tuning, region: Box): Obstacle[] {
  const layers = ctx.physics.layersMeeting(tuning.layer);
  const kinds = layers.includes('voxels') ? BODIES_AND_VOXELS : BODIES;
  const solids = ctx.physics.solidsIn(region, { kinds, layers, exclude: [self] });
  return solids.map((solid) => obstacleOf(ctx, solid, tuning));
}

function obstacleOf({ physics, store }: Context, { entity, min, max, exact }: Solid, size: Size): Obstacle {
  if (entity === null) return new Prism({ entity, kind: 'fixed', min, max }, size);
  const { spec } = store(Body).get(entity)!;
  const kind = store(Character).has(entity) ? 'character' : (spec.kind as Kind);
  const identity = { entity, kind, min, max };
  if (exact) return new Prism(identity, size);

  const { shape } = spec;
  const rotation = physics.rotationOf(entity);
  const upright = Math.abs(rotation[0]) < UPRIGHT && Math.abs(rotation[2]) < UPRIGHT;
  if (upright && shape.type === 'box') {
    return new Prism(identity, size, { halfX: shape.size[0] / 2, halfZ: shape.size[2] / 2, rounding: 0, rotation });
  }
  if (upright && shape.type === 'cylinder') {
    return new Prism(identity, size, { halfX: 0, halfZ: 0, rounding: shape.radius, rotation });
  }
  return new Convex(identity, size, { shape, position: physics.positionOf(entity), rotation });
}
