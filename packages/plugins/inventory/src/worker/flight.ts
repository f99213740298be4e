import { TICK, Trait, type Vec3, WORLD_LIMIT, add, cellAt, clamp, contains, vec } from '@gable/core';
import { type ReadonlyGrid, castGridRay } from '@gable/physics-worker';
import type { Air } from './air.ts';

/** A drop is a point that keeps this many cells from walls and ceilings. */
const RADIUS = 0.16;
/** It rests this far over the ground, so that it is in the cell above. */
const HOVER = 0.02;
const FASTEST_FALL = 40;
const RISE_IN_LIQUID = 1.5;
/** The share of its sideways speed that it keeps in a tick. */
const KEPT_IN_AIR = 0.985;
const KEPT_IN_LIQUID = 0.9;
/** How many cells to each side a buried drop looks for room, before it goes straight up. */
const SEARCH = 2;
const EDGE = WORLD_LIMIT - 2;

export interface Motion {
  readonly at: Vec3;
  readonly velocity: Vec3;
  /** What it has come to rest on, if anything. A body can go without an edit, so a drop on one must keep looking. */
  readonly rests: 'voxel' | 'body' | null;
}

export const intoWorld = (point: Vec3): Vec3 => vec((axis) => clamp(point[axis], -EDGE, EDGE));

function isBuried(grid: ReadonlyGrid, point: Vec3): boolean {
  const cell = cellAt(point);
  if (!grid.is(...cell, Trait.SOLID)) return false;
  const boxes = grid.palette.boxes(grid.get(...cell));
  return boxes?.some((box) => contains(box, add(point, cell, -1))) ?? true;
}

const NEIGHBOURS: Vec3[] = [];
for (let y = SEARCH; y >= -SEARCH; y--) {
  for (let x = -SEARCH; x <= SEARCH; x++) {
    for (let z = -SEARCH; z <= SEARCH; z++) NEIGHBOURS.push([x, y, z]);
  }
}
// The sort is stable, so of two cells that are as near, the higher comes first.
NEIGHBOURS.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

/** The point itself if it is in no block, and otherwise the middle of the nearest cell that is not solid. */
export function freePlace(grid: ReadonlyGrid, point: Vec3): Vec3 {
  if (!isBuried(grid, point)) return point;
  const start = cellAt(point);
  const isFree = (cell: Vec3) => !grid.is(...cell, Trait.SOLID);
  // The free cells under a floor may be those under the world.
  const isSafe = (cell: Vec3) => cell[1] >= start[1] || grid.column(cell[0], cell[1] - 32, cell[2], Trait.SOLID) !== 0;
  const near = NEIGHBOURS.map((offset) => add(start, offset));
  let cell = near.find((one) => isFree(one) && isSafe(one)) ?? start;
  while (!isFree(cell)) cell = add(cell, [0, 1, 0]);
  return intoWorld(add(cell, [0.5, 0.5, 0.5]));
}

/** Whether the voxels hold a drop where it is: in a liquid, or on the ground and not inside it. */
export function isHeld(grid: ReadonlyGrid, point: Vec3): boolean {
  if (grid.is(...cellAt(point), Trait.LIQUID)) return true;
  return (
    !isBuried(grid, point) && castGridRay(grid, point, [0, -1, 0], { reach: HOVER * 2, trait: Trait.SOLID }) !== null
  );
}

/** Moves a drop by one tick, with a ray along each axis on which it moves. It needs no body of its own. */
export function fly(air: Air, from: Vec3, [vx, vy, vz]: Vec3): Motion {
  const { grid, pull } = air;
  let at = freePlace(grid, from);
  const [x, y, z] = cellAt(at);
  const isWet = grid.is(x, y, z, Trait.LIQUID);
  const kept = isWet ? KEPT_IN_LIQUID : KEPT_IN_AIR;

  /** Returns the speed that is left. */
  function slide(speed: number, axis: Vec3): number {
    if (Math.abs(speed) < 0.05) return 0;
    const direction = vec((part) => axis[part] * Math.sign(speed));
    const step = Math.abs(speed) * TICK;
    const hit = air.cast(at, direction, step + RADIUS);
    at = intoWorld(add(at, direction, hit ? Math.max(0, hit.distance - RADIUS) : step));
    return hit ? 0 : speed;
  }

  const sideX = slide(vx * kept, [1, 0, 0]);
  const sideZ = slide(vz * kept, [0, 0, 1]);
  const rise = isWet ? vy + (RISE_IN_LIQUID - vy) * 0.2 : Math.max(-FASTEST_FALL, vy - pull * TICK);
  const rest = (place: Vec3, rests: Motion['rests']): Motion => ({ at: place, velocity: [0, 0, 0], rests });

  if (rise > 0) {
    const left = rise < 0.05 ? rise : slide(rise, [0, 1, 0]);
    const hasSurfaced = !grid.is(...cellAt(add(at, [0, RADIUS, 0])), Trait.LIQUID);
    if (isWet && (left === 0 || hasSurfaced)) return rest(at, 'voxel');
    return { at, velocity: [sideX, left, sideZ], rests: null };
  }
  const fall = -rise * TICK;
  const ground = air.cast(at, [0, -1, 0], fall + HOVER);
  if (!ground) return { at: intoWorld(add(at, [0, -fall, 0])), velocity: [sideX, rise, sideZ], rests: null };
  // A drop that a body has been built round climbs out of it.
  if (ground.entity !== null && ground.distance === 0) return rest(intoWorld(add(at, [0, RADIUS, 0])), null);
  const height = Math.round((ground.point[1] + HOVER) * 1024) / 1024;
  return rest([at[0], height, at[2]], ground.cell ? 'voxel' : 'body');
}
