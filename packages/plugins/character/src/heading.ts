/** How the picture follows the direction that a character faces. */
import type { Store } from '@gable/core';
import type { Character } from './contract.ts';

/** The picture closes the gap to the character's real state at this rate, a second. */
export const EASING = 18;
/** Radians. A turn ends once this little is left, so that the picture comes to rest. */
const TURNED = 1e-3;

/** The direction that it faces, in radians about Y from +Z. */
export function headingOf({ facingX, facingZ }: Store<typeof Character.defaults>, index: number): number {
  return Math.atan2(facingX[index]!, facingZ[index]!);
}

/** The heading to show after `dt` seconds of turning, the shorter way round. */
export function turnedTowards(shown: number, wanted: number, dt: number): number {
  const left = Math.atan2(Math.sin(wanted - shown), Math.cos(wanted - shown));
  return Math.abs(left) < TURNED ? wanted : shown + left * (1 - Math.exp(-dt * EASING));
}
