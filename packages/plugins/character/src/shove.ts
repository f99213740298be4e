import { TICK, type Vec3, dot, scale } from '@gable/core';
import type { Physics } from '@gable/physics-worker';
import { type Hit, flatLength } from './collision/obstacle.ts';

/** The share of its own speed that a character gives to what it pushes. */
const PUSH_PACE = 0.6;

/** Pushes the dynamic bodies that a move of `by` has run into, each with at most `force`. */
export function shoveBodies(physics: Physics, hits: readonly Hit[], by: Vec3, force: number): void {
  if (hits.length === 0 || force === 0) return;
  for (const [{ entity, kind }, normal] of new Map(hits.map((hit) => [hit.obstacle, hit.normal]))) {
    const flat = flatLength(normal);
    if (entity === null || kind !== 'dynamic' || flat < 0.3) continue;
    const way = scale([normal[0], 0, normal[2]], -1 / flat);
    const lacking = Math.max(dot(by, way) / TICK, 0) * PUSH_PACE - dot(physics.velocityOf(entity), way);
    if (lacking > 0) physics.applyImpulse(entity, scale(way, Math.min(lacking * physics.massOf(entity), force * TICK)));
  }
}
