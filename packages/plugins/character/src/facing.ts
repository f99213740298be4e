import type { Entity } from '@gable/core';
import { Character } from './contract.ts';
import type { CharacterContext } from './tunings.ts';
import type { State } from './turn.ts';

/** A direction that is shorter than this, as seen from above, points nowhere. */
const SHORTEST = 1e-6;

/** Makes a character face along `x` and `z`, unless they point nowhere. */
export function turnTo(ctx: CharacterContext, entity: Entity, x: number, z: number): void {
  const size = Math.sqrt(x * x + z * z);
  if (size < SHORTEST) return;
  const characters = ctx.store(Character);
  const index = ctx.entities.indexOf(entity);
  // Adding 0 turns -0 into 0, as a save would.
  const facingX = x / size + 0;
  const facingZ = z / size + 0;
  if (characters.facingX[index] === facingX && characters.facingZ[index] === facingZ) return;
  characters.set(entity, { facingX, facingZ });
}

/** For steering that did not come through `steer`, as in a save from before characters had a facing. */
export function faceSteering(state: State): void {
  const size = Math.sqrt(state.steerX * state.steerX + state.steerZ * state.steerZ);
  if (size < SHORTEST) return;
  state.facingX = state.steerX / size + 0;
  state.facingZ = state.steerZ / size + 0;
}
