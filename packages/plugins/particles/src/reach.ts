import { type Vec3, chunkKey } from '@gable/core';

/** Particles know the voxels for this many chunks each way from the one that the camera looks at. */
export const REACH: Vec3 = [2, 1, 2];

/** The keys of the chunks in reach. Z runs fastest, then Y and then X. */
export function keysRound([mx, my, mz]: Vec3): number[] {
  const keys: number[] = [];
  for (let x = mx - REACH[0]; x <= mx + REACH[0]; x++) {
    for (let y = my - REACH[1]; y <= my + REACH[1]; y++) {
      for (let z = mz - REACH[2]; z <= mz + REACH[2]; z++) keys.push(chunkKey(x, y, z));
    }
  }
  return keys;
}
