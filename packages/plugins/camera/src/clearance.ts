import { type MainContext, type Vec3, add, rotate, scale, vec } from '@gable/core';
import type contract from './contract.ts';
import type { Walls } from './contract.ts';
import { FixedBoxes } from './fixed-boxes.ts';

/** Half the side of the box round the eye that is kept free, so that the near plane cuts no wall. */
const GIRTH = 0.3;
const STEP = 0.1;
/** The watched cube moves in steps of this many cells. */
const STRIDE = 8;
const LARGEST_CUBE = 160;

/** Whether an eye there would cut into a wall. */
export function touches({ corner, size, bits }: Walls, x: number, y: number, z: number): boolean {
  for (let side = 0; side < 8; side++) {
    const cx = Math.floor(x + (side & 1 ? GIRTH : -GIRTH)) - corner[0];
    const cy = Math.floor(y + (side & 2 ? GIRTH : -GIRTH)) - corner[1];
    const cz = Math.floor(z + (side & 4 ? GIRTH : -GIRTH)) - corner[2];
    if (Math.min(cx, cy, cz) < 0 || Math.max(cx, cy, cz) >= size) continue;
    if ((bits[((cx * size + cz) * size + cy) >> 5]! >>> cy) & 1) return true;
  }
  return false;
}

/** Where a ray enters a box round the origin. One that starts inside never does. */
function entry(origin: Vec3, way: Vec3, half: Vec3): number {
  const sides = (sign: number) =>
    vec((axis) => (sign * half[axis] * (way[axis] < 0 ? -1 : 1) - origin[axis]) / (way[axis] || 1e-12));
  const enters = Math.max(...sides(-1));
  return enters >= 0 && enters <= Math.min(...sides(1)) ? enters : Infinity;
}

/** Has the worker publish the walls within `reach` of a point. */
export function watchRound(ctx: MainContext<typeof contract>, centre: Vec3, reach: number): void {
  const { watch } = ctx.ports;
  const size = Math.min(LARGEST_CUBE, Math.ceil((reach + STRIDE + 1) / 16) * 32);
  const old = watch.value;
  if (old?.size === size && centre.every((part, axis) => Math.abs(part - old.corner[axis]! - size / 2) <= STRIDE))
    return;
  watch.set({ corner: vec((axis) => Math.round(centre[axis]) - size / 2), size });
}

/**
 * Returns what says how far behind `target` the camera can go, up to `distance`. A request would be answered a frame
 * late, so this reads the bits that the worker publishes.
 */
export function clearance(ctx: MainContext<typeof contract>) {
  const { walls } = ctx.ports;
  const boxes = new FixedBoxes(ctx);

  return (target: Vec3, forward: Vec3, distance: number): number => {
    watchRound(ctx, target, distance);
    let clear = distance;
    for (const { centre, back, size } of boxes.near(target, distance + GIRTH * 2)) {
      const from = rotate(add(target, centre, -1), back);
      const half = vec((axis) => size[axis] / 2 + GIRTH);
      clear = Math.min(clear, entry(from, rotate(scale(forward, -1), back), half));
    }
    const cells = walls.value;
    for (let along = GIRTH + STEP; cells && along < clear + STEP; along += STEP) {
      if (
        touches(cells, target[0] - forward[0] * along, target[1] - forward[1] * along, target[2] - forward[2] * along)
      )
        return Math.min(clear, along - STEP);
    }
    return Math.max(GIRTH, clear);
  };
}
