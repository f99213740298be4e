/** Crouching, and standing up again. */
import type { Vec3 } from '@gable/core';
import { overlapOf } from './collision/obstacle.ts';
import type { Tuning } from './contract.ts';
import { type Viewer, lookAround } from './turn.ts';

/** No crouch makes a body lower than the lowest character. */
const LEAST_HEIGHT = 0.2;

const crouchedTunings = new WeakMap<Tuning, Tuning>();

/** The tuning that a character moves by while it crouches. The same object comes back for the same tuning. */
export function crouched(standing: Tuning): Tuning {
  let tuning = crouchedTunings.get(standing);
  if (!tuning) {
    const height = Math.max(standing.height * standing.crouchScale, LEAST_HEIGHT);
    tuning = { ...standing, height, speed: standing.speed * standing.crouchPace, sprintPace: 1 };
    crouchedTunings.set(standing, tuning);
  }
  return tuning;
}

/** Whether a crouching character can rise to the height in its tuning. Only what its head would come into stops it. */
export function canStandUp(viewer: Viewer, feet: Vec3): boolean {
  const touching = lookAround({ ...viewer, tuning: crouched(viewer.tuning) }, feet).obstacles;
  const inside = touching.filter((one) => one.entity !== null && overlapOf(one, feet)).map(({ entity }) => entity);
  return !lookAround(viewer, feet).obstacles.some(
    (obstacle) => obstacle.kind !== 'dynamic' && !inside.includes(obstacle.entity) && overlapOf(obstacle, feet),
  );
}
