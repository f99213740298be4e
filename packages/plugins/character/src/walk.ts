/** Sideways moves: along walls, up slopes and up steps. */
import { type Vec3, add, dot } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { SLACK, flatLength, isHard, topOf } from './collision/obstacle.ts';
import type { Slide, Surroundings } from './collision/surroundings.ts';
import type { Tuning } from './contract.ts';
import { fencesAhead } from './fences.ts';

/** One sideways move. */
export interface Stride {
  readonly grid: ReadonlyGrid;
  readonly around: Surroundings;
  readonly feet: Vec3;
  readonly by: Vec3;
}

/** What is lower than this is walked onto even from the air, whatever it is. */
export const ankleOf = ({ height }: Tuning): number => Math.min(0.05, height / 8);

/** The steepest slope that a walk follows in one go, as its rise for each cell. */
export const STEEPEST_GRADE = 4;

/** Makes the move, with a step of up to `stepHeight` if that gets further. */
export function walk(stride: Stride, stepHeight: number): Slide {
  const direct = stride.around.slide(stride.feet, stride.by);
  if (direct.hits.length === 0) return direct;
  return stepUp(stride, direct, stepHeight) ?? direct;
}

/** The move that gets furthest by going up, across and down onto a floor, if any gets further than `direct`. */
export function stepUp(stride: Stride, direct: Slide, stepHeight: number): Slide | undefined {
  const { grid, around, feet, by } = stride;
  const slope = slopeRise(stride, direct);
  const highest = Math.max(slope, stepHeight);
  const lifts = liftsFor(stride, direct, slope, highest);
  if (lifts.length === 0) return undefined;

  const fenced = around.with(fencesAhead(grid, around.tuning, feet, by, highest + SLACK));
  // A gain of any size counts, so that a step is also taken by someone who is pressed almost squarely to a wall.
  const leastGain = dot(by, by) * 1e-6;
  let best: Slide | undefined;
  for (const lift of lifts) {
    const raised = around.raise(feet, lift);
    const { to, hits } = fenced.slide(raised, by);
    if (dot(add(to, (best ?? direct).to, -1), by) <= leastGain) continue;
    const floor = around.floor(to, to[1] - feet[1]);
    const height = Math.max(floor?.height ?? feet[1], feet[1]);
    // Dynamic bodies are pushed and not climbed, and nobody walks up another character.
    const climbs = height > feet[1] + SLACK;
    const mayClimb = floor?.walkable && (isHard(floor.obstacle) || height - feet[1] <= slope + SLACK);
    if (climbs && !mayClimb) continue;
    best = { to: [to[0], height, to[2]], hits };
    if (hits.length === 0) break;
  }
  return best;
}

/** How far the feet must rise to follow the walkable slopes that the move has met. */
function slopeRise({ around, by }: Stride, { hits }: Slide): number {
  let grade = 0;
  for (const { normal } of hits) {
    if (around.isWalkable(normal)) grade = Math.max(grade, flatLength(normal) / normal[1]);
  }
  return ankleOf(around.tuning) + flatLength(by) * Math.min(grade, STEEPEST_GRADE);
}

/** The heights above the feet that are worth a try, lowest first. A higher one could be stopped by a lintel. */
function liftsFor({ around, feet, by }: Stride, { hits }: Slide, slope: number, highest: number): number[] {
  const ahead = add(feet, by);
  const lifts = new Set<number>();
  if (hits.some(({ normal }) => around.isWalkable(normal))) lifts.add(slope);
  for (const obstacle of around.obstacles) {
    const wasHit = hits.some((hit) => hit.obstacle === obstacle);
    const top = topOf(obstacle, ahead) ?? (wasHit ? obstacle.max[1] : -Infinity);
    const lift = top - feet[1];
    if (lift <= 0 || lift > (isHard(obstacle) ? highest : slope) + SLACK) continue;
    lifts.add(lift);
    // A top that is not level may be higher on the way than at the end.
    if (top < obstacle.max[1]) lifts.add(Math.min(lift + flatLength(by), highest));
  }
  return [...lifts].sort((a, b) => a - b);
}
