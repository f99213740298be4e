/** The voxels' side of each query. They are read from the grid, never from colliders, so an edit is seen at once. */
import {
  AXES,
  type Axis,
  type Box,
  GableError,
  type Hit,
  type Vec3,
  ZERO,
  add,
  cellAt,
  cellsOf,
  clamp,
  grow,
  overlaps,
  regionOf,
  union,
  vec,
} from '@gable/core';
import { solidBoxes } from '../grid/boxes.ts';
import type { Grid } from '../grid/grid.ts';
import { type GridRayOptions, castGridRay } from '../grid/ray.ts';
import { AT_REST, FLUSH, type Placed, UNTURNED, centreOf, cuboidOf, fromVector, toVector } from './shapes.ts';
import { filledTiles, isOneTile } from './tiles.ts';

/** In an endless world a ray gives a sign of life after each stretch of this length. */
const RAY_STRETCH = 512;
/** A sweep meets the voxels a stretch at a time, so that it can stop at the first that it hits. */
const SHORTEST_STRETCH = 8;
/** A list of this many boxes takes about 400 MB. */
const MOST_BOXES = 2_000_000;

export function rayOnVoxels(grid: Grid, origin: Vec3, direction: Vec3, options: GridRayOptions): Hit | null {
  if (grid.endless && options.reach > RAY_STRETCH) {
    const beat = grid.signs.forCall();
    // Each cast starts from the origin, so the answer is exact. Walking cells again costs little beside making chunks.
    for (let reach = RAY_STRETCH; reach < options.reach; reach += RAY_STRETCH) {
      const hit = castGridRay(grid, origin, direction, { ...options, reach });
      if (hit) return hit;
      beat();
    }
  }
  return castGridRay(grid, origin, direction, options);
}

/** The solid voxels that reach into a region, as boxes. */
export function voxelsIn(grid: Grid, region: Box): Box[] {
  const boxes: Box[] = [];
  for (const tile of tilesOf(grid, cellsOf(region))) {
    for (const box of solidBoxes(grid, tile)) if (overlaps(box, region)) boxes.push(box);
    if (boxes.length > MOST_BOXES) {
      throw new GableError(`region holds more than ${MOST_BOXES} separate solids. Ask for a part of it at a time.`);
    }
  }
  return boxes;
}

export function overlapsVoxels(grid: Grid, placed: Placed): boolean {
  const { bounds } = placed;
  const cells = cellsOf(bounds);
  const large = !isOneTile(cells);
  for (const tile of tilesOf(grid, cells)) {
    // A round or turned shape leaves whole tiles of its bounds untouched.
    if (large && !meets(placed, grow(regionOf(tile), 1))) continue;
    if (solidBoxes(grid, tile).some((box) => overlaps(box, bounds) && meets(placed, box))) return true;
  }
  return false;
}

/**
 * The first voxel that a shape hits within `reach`. Its distance is Rapier's, for the shrunken shape.
 * Each cell near the path is read once, however large the shape is.
 */
export function sweepVoxels(grid: Grid, placed: Placed, direction: Vec3, reach: number): Hit | null {
  const { bounds } = placed;
  const width = Math.max(...add(bounds.max, bounds.min, -1));
  const stretch = Math.max(SHORTEST_STRETCH, width / 4);
  const large = !isOneTile(cellsOf(bounds));
  const beat = large || reach > SHORTEST_STRETCH ? grid.signs.forCall() : undefined;
  const boundsAt = (along: number) => ({
    min: add(bounds.min, direction, along),
    max: add(bounds.max, direction, along),
  });
  let best: Hit | null = null;
  let left = reach;

  function meetTile(tile: Box): void {
    if (large && !castAgainst(placed, direction, left, grow(regionOf(tile), 1))) return;
    for (const box of solidBoxes(grid, tile)) {
      if (!boundsMeet(bounds, direction, left, box)) continue;
      const hit = castAgainst(placed, direction, left, box);
      if (!hit) continue;
      best = hit;
      left = hit.distance;
    }
  }

  let read: Box | undefined;
  for (let along = 0; along <= left; along += stretch) {
    const cells = cellsOf(union(boundsAt(along), boundsAt(Math.min(left, along + stretch))));
    for (const part of read ? outside(cells, read) : [cells]) {
      for (const tile of beat ? filledTiles(grid, part, beat) : [part]) {
        meetTile(tile);
        // Nothing can be nearer than what the shape starts inside of.
        if (best && left === 0) return best;
      }
    }
    read = cells;
  }
  return best;
}

function tilesOf(grid: Grid, cells: Box): Iterable<Box> {
  return isOneTile(cells) ? [cells] : filledTiles(grid, cells, grid.signs.forCall());
}

/** The cells of `whole` that are not in `hole`, as up to six boxes. */
function outside(whole: Box, hole: Box): Box[] {
  const moved = (corner: Vec3, axis: Axis, to: number) => vec((other) => (other === axis ? to : corner[other]));
  const parts: Box[] = [];
  let { min, max } = whole;
  for (const axis of AXES) {
    const low = Math.max(min[axis], hole.min[axis]);
    const high = Math.min(max[axis], hole.max[axis]);
    if (low > high) return [whole];
    if (min[axis] < low) parts.push({ min, max: moved(max, axis, low - 1) });
    if (max[axis] > high) parts.push({ min: moved(min, axis, high + 1), max });
    min = moved(min, axis, low);
    max = moved(max, axis, high);
  }
  return parts;
}

/** Whether moving bounds meet a box within `reach`. It spares Rapier the many boxes that are only near the path. */
function boundsMeet(bounds: Box, direction: Vec3, reach: number, box: Box): boolean {
  let enter = 0;
  let leave = reach;
  for (const axis of AXES) {
    const toNear = box.min[axis] - bounds.max[axis];
    const toFar = box.max[axis] - bounds.min[axis];
    const pace = direction[axis];
    if (pace === 0) {
      if (toNear >= 0 || toFar <= 0) return false;
      continue;
    }
    enter = Math.max(enter, Math.min(toNear / pace, toFar / pace));
    leave = Math.min(leave, Math.max(toNear / pace, toFar / pace));
  }
  return enter <= leave;
}

// Rapier counts in 32-bit floats, so these two measure from the box's centre, for precision far from the origin.

function meets({ shape, position, rotation }: Placed, box: Box): boolean {
  const offset = toVector(add(position, centreOf(box), -1));
  return cuboidOf(box).intersectsShape(AT_REST, UNTURNED, shape, offset, rotation);
}

function castAgainst({ shape, position, rotation }: Placed, direction: Vec3, reach: number, box: Box): Hit | null {
  const centre = centreOf(box);
  const offset = toVector(add(position, centre, -1));
  const velocity = toVector(direction);
  const met = cuboidOf(box).castShape(AT_REST, UNTURNED, AT_REST, shape, offset, rotation, velocity, 0, reach, true);
  if (!met) return null;
  const distance = met.time_of_impact;
  const point = distance > 0 ? add(centre, fromVector(met.witness1)) : position;
  const cell = cellAt(vec((axis) => clamp(point[axis], box.min[axis] + FLUSH, box.max[axis] - FLUSH)));
  return { distance, point, normal: distance > 0 ? fromVector(met.normal1) : ZERO, entity: null, cell };
}
