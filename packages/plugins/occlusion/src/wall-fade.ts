import { Trait } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Gaze, Region } from './contract.ts';
import { BORDER } from './region.ts';

/**
 * Where to cut what stands between the camera and a room: at head height beside it, and rising with the camera's rays
 * for as long as the same building or rock goes on.
 */
export function wallFades(grid: ReadonlyGrid, { x0, z0, width, floors, cuts }: Region, gaze: Gaze | null, stature: number): Float32Array {
  const fades = new Float32Array(floors.length).fill(Infinity);
  if (!gaze) return fades;
  const back = -(gaze.z * width + gaze.x);
  // A doorway is part of the room, but the wall over it is in the way like any other.
  const isOpen = (index: number) => !Number.isNaN(floors[index]) && cuts[index]! < Infinity && !hasLintel(index);
  const hasLintel = (index: number) => {
    const below = Math.min(32, cuts[index]! - floors[index]!);
    return below > 0 && (grid.column(x0 + (index % width), floors[index]!, z0 + Math.floor(index / width), Trait.ROOF) & (-1 >>> (32 - below))) !== 0;
  };
  const open = Uint8Array.from(floors, (_, index) => +isOpen(index));
  open.forEach((is, from) => {
    if (!is) return;
    const head = floors[from]! + stature;
    for (let steps = 0, index = from + back; steps < BORDER - 1 && !open[index]; steps++, index += back) {
      if (grid.column(x0 + (index % width), head, z0 + Math.floor(index / width), Trait.ROOF) === 0) break;
      fades[index] = Math.min(fades[index]!, head + Math.floor(steps * gaze.drop));
    }
  });
  return fades;
}
