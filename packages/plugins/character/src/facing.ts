import type { Entity } from '@gable/core';
import { Character } from './contract.ts';
import type { CharacterContext } from './tunings.ts';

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
