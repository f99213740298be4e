import { type Entity, type Shape, TICK, type Vec3, add, dot, scale } from '@gable/core';
import type { Physics, Slide } from '@gable/physics-worker';
import type { Tuning } from './contract.ts';
import { SLACK, type Surroundings } from './surroundings.ts';

export interface Walker {
  readonly entity: Entity;
  readonly tuning: Tuning;
  readonly physics: Physics;
  readonly around: Surroundings;
}

/**
 * Rapier's controller makes a cylinder hop at the seams between colliders. It is therefore only asked to go sideways,
 * with this much taken off the top and the bottom; what is lower than this is simply stepped onto.
 */
export const ankleOf = ({ height }: Tuning): number => Math.min(0.05, height / 8);

const shapes = new WeakMap<Tuning, Shape>();

function slide({ entity, tuning, physics, around }: Walker, feet: Vec3, by: Vec3): Slide {
  const { radius, height, maxSlope } = tuning;
  const ankle = ankleOf(tuning);
  if (!shapes.has(tuning)) shapes.set(tuning, { type: 'cylinder', radius, height: height - (ankle - 0.01) * 2 });
  const from = add(feet, [0, height / 2, 0]);
  const steepest = (maxSlope * Math.PI) / 180;
  const { to, hits } = physics.slide(entity, { from, by, shape: shapes.get(tuning)!, steepest });
  // Where only voxels are in the way, arithmetic finds the same spot without the controller's stalls and jitter.
  const short = dot(by, by) < (radius / 2) ** 2;
  if (short && hits.every((hit) => hit.entity === null)) return { to: around.pushOut(add(feet, by), ankle), hits };
  const climbs = hits.some((hit) => hit.entity !== null && hit.normal[1] >= Math.cos(steepest));
  const end: Vec3 = [to[0], climbs ? Math.max(feet[1], to[1] - height / 2) : feet[1], to[2]];
  return { to: around.pushOut(end, ankle), hits };
}

/** Moves the feet sideways by `by`, along walls, up slopes and, from the ground, up steps. */
export function walk(walker: Walker, feet: Vec3, by: Vec3, grounded: boolean): Vec3 {
  const { tuning, around } = walker;
  const wanted = dot(by, by);
  if (wanted < 1e-12) return feet;
  const progress = (to: Vec3) => dot(add(to, feet, -1), by) / wanted;
  const direct = slide(walker, feet, by);
  let best = direct.to;

  const ahead = add(feet, by);
  const ankle = ankleOf(tuning);
  const mayStep = grounded && progress(best) < 0.99;
  const ledges = mayStep ? around.ledges(ahead[0], ahead[2], feet[1] + ankle, feet[1] + tuning.stepHeight) : [];
  for (const height of ledges) {
    if (around.rise(feet, height) < height - SLACK) break;
    const { to } = slide(walker, [feet[0], height, feet[2]], by);
    const floor = around.floor(to[0], to[2], to[1] + ankle, height - ankle);
    const walkable = floor && floor.normal[1] >= Math.cos((tuning.maxSlope * Math.PI) / 180);
    if (walkable && progress(to) > progress(best) + 0.005) best = to;
  }
  if (best === direct.to) push(walker, direct.hits, by);
  return tuning.slide || progress(best) > 0.99 || best[1] > feet[1] ? best : feet;
}

/** The share of its own speed that a character gives to what it pushes. */
const PUSH_PACE = 0.6;

function push({ physics, tuning, around }: Walker, hits: Slide['hits'], by: Vec3): void {
  for (const [entity, normal] of new Map(hits.map((hit) => [hit.entity, hit.normal]))) {
    const size = Math.sqrt(normal[0] ** 2 + normal[2] ** 2);
    if (entity === null || around.kindOf(entity) !== 'dynamic' || size < 0.3 || tuning.pushForce === 0) continue;
    const way = scale([normal[0], 0, normal[2]], -1 / size);
    const lacking = Math.max(dot(by, way) / TICK, 0) * PUSH_PACE - dot(physics.velocityOf(entity), way);
    if (lacking > 0)
      physics.applyImpulse(entity, scale(way, Math.min(lacking * physics.massOf(entity), tuning.pushForce * TICK)));
  }
}
