import { Trait } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Gaze, Region } from './contract.ts';
import { isUnderground, quarry } from './quarry.ts';
import { BORDER } from './region.ts';

/**
 * Where to cut what stands between the camera and a room: at head height beside it, and rising with the camera's rays
 * for as long as the same building or rock goes on.
 */
export function wallFades(grid: ReadonlyGrid, region: Region, gaze: Gaze | null, stature: number): Float32Array {
  const { x0, z0, width, floors, cuts } = region;
  const fades = new Float32Array(floors.length).fill(Infinity);
  if (!gaze) return fades;
  // Seen from a corner, both near walls go along their whole length.
  const ways = new Set([gaze.z * width + gaze.x, gaze.z * width, gaze.x].filter(Boolean));
  // A doorway is part of the room, but the wall over it is in the way like any other.
  const isOpen = (index: number) => !Number.isNaN(floors[index]) && cuts[index]! < Infinity && !hasLintel(index);
  const hasLintel = (index: number) => {
    const below = Math.min(32, cuts[index]! - floors[index]!);
    return (
      below > 0 &&
      (grid.column(x0 + (index % width), floors[index]!, z0 + Math.floor(index / width), Trait.ROOF) &
        (-1 >>> (32 - below))) !==
        0
    );
  };
  const open = Uint8Array.from(floors, (_, index) => (isOpen(index) ? 1 : 0));
  open.forEach((is, from) => {
    if (!is || [...ways].every((way) => open[from - way])) return;
    const head = lowestFloorNear(floors, width, from) + stature;
    for (const way of ways) {
      for (let steps = 0, index = from - way; steps < BORDER - 2 && !open[index]; steps++, index -= way) {
        if (grid.column(x0 + (index % width), head, z0 + Math.floor(index / width), Trait.ROOF) === 0) break;
        fades[index] = Math.min(fades[index]!, head + Math.floor(steps * gaze.drop));
      }
    }
  });
  if (isUnderground(grid, region)) quarry(grid, region, fades);
  return fades;
}

/** So that furniture against a wall leaves no step in it. */
function lowestFloorNear(floors: Float32Array, width: number, index: number): number {
  let lowest = floors[index]!;
  for (let dz = -2; dz <= 2; dz++) {
    for (let dx = -2; dx <= 2; dx++)
      if (floors[index + dz * width + dx]! < lowest) lowest = floors[index + dz * width + dx]!;
  }
  return Math.max(lowest, floors[index]! - 2);
}
