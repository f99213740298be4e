import { type Vec3, ZERO, add } from '@gable/core';
import { flatLength, isHard, overlapOf } from './collision/obstacle.ts';
import type { Surroundings } from './collision/surroundings.ts';
import { type Turn, lookAround } from './turn.ts';

/**
 * Moves the feet out of the characters that have been pushed into this one, as far as there is room. So a block that
 * pushes a row of characters pushes them all, and not one through the others.
 */
export function makeWay(turn: Turn, around: Surroundings, feet: Vec3): Vec3 {
  let way = ZERO;
  for (const obstacle of around.obstacles) {
    const overlap = obstacle.kind === 'character' ? overlapOf(obstacle, feet) : undefined;
    if (!overlap || overlap.normal[1] !== 0) continue;
    if (turn.scene.characters.pushed[turn.scene.occupantOf(obstacle.entity!)!.index])
      way = add(way, overlap.normal, -overlap.gap);
  }
  if (way === ZERO) return feet;
  return lookAround(turn, feet, flatLength(way)).only(isHard).slide(feet, way).to;
}
