/** The rules that hold both alone and together. */
import { TICK_RATE, type Vec3, add, clamp, length } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type { CharacterState } from '@gable/plugin-character';

/** Cells from the player's body at which a star is caught. */
export const CATCH = 0.95;
/** Cells from the keeper's feet at which the stars are handed over. */
export const HAND_OVER = 3;
/** Ticks on solid ground before the planks come back, so that brushing a ledge takes no floor away. */
export const SETTLE = 15;
/** Ticks between two notes of the time in the progress. Each sets off an autosave, which also keeps the player's place. */
export const NOTE_EVERY = 10 * TICK_RATE;

export const NO_PLANKS = 'No planks left. They come back when you stand on solid ground.';

/** Cells from a point to the nearest one on the character's upright axis. */
export const gapTo = (at: Vec3, { feet, height }: CharacterState): number =>
  length(add(at, [feet[0], clamp(at[1], feet[1], feet[1] + height), feet[2]], -1));

/** Whether it stands on voxels, and not on a plank or a crate. */
export function standsOnLand(ctx: Pick<WorkerContext, 'physics'>, { feet, grounded }: CharacterState): boolean {
  const underfoot = { min: add(feet, [-0.25, -0.05, -0.25]), max: add(feet, [0.25, 0, 0.25]) };
  return grounded && ctx.physics.solidsIn(underfoot, { kinds: ['voxels'] }).length > 0;
}
