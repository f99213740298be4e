import { type Box, type Hit, type Vec3 } from '@gable/core';
import type { ReadonlyGrid } from './grid.ts';

/** The options of {@link castGridRay}. */
export interface GridRayOptions {
  /** How far the ray goes, in cells. */
  readonly reach: number;
  /** The `Trait` that stops the ray. */
  readonly trait: number;
  /** Lets a ray that starts inside voxels pass through them until it is out. By default it hits them at once. */
  readonly escape?: boolean | undefined;
  /** Returns true for a cell that the ray should pass through. */
  readonly skip?: ((x: number, y: number, z: number) => boolean) | undefined;
}

/**
 * Gives the first voxel on a ray, or `null` if there is none within reach. `direction` must be of unit length. The ray
 * crosses one face at a time, also through an exact edge or corner, so the face that it hits is always an exposed one.
 */
export function castGridRay(grid: ReadonlyGrid, origin: Vec3, direction: Vec3, options: GridRayOptions): Hit | null {
  const { bounds } = grid;
  if (!bounds) return null;
  const { reach, trait, skip } = options;
  const { traits } = grid.palette;
  const ox = origin[0],
    oy = origin[1],
    oz = origin[2];
  const dx = direction[0],
    dy = direction[1],
    dz = direction[2];
  const sx = dx < 0 ? -1 : 1,
    sy = dy < 0 ? -1 : 1,
    sz = dz < 0 ? -1 : 1;
  // The distance to the far side of cell x is (x + ax) * ix.
  const ax = (dx < 0 ? 0 : 1) - ox,
    ay = (dy < 0 ? 0 : 1) - oy,
    az = (dz < 0 ? 0 : 1) - oz;
  const ix = dx === 0 ? Infinity : 1 / dx,
    iy = dy === 0 ? Infinity : 1 / dy,
    iz = dz === 0 ? Infinity : 1 / dz;
  const end = Math.min(reach, exit(bounds, 0, ox, dx), exit(bounds, 1, oy, dy), exit(bounds, 2, oz, dz));

  // A ray that starts on a face starts in the cell behind it, so that it can hit that very face.
  let x = startCell(ox, dx),
    y = startCell(oy, dy),
    z = startCell(oz, dz);
  let tx = (x + ax) * ix,
    ty = (y + ay) * iy,
    tz = (z + az) * iz;
  let cells = grid.chunk(x >> 5, y >> 5, z >> 5).cells;
  let t = 0;
  let axis = -1;
  /** Whether the ray has yet to leave the cells that it began in. */
  let buried = true;

  for (;;) {
    const block = cells[((x & 31) << 10) | ((z & 31) << 5) | (y & 31)]!;
    if (block !== 0 && traits[block]! & trait && !skip?.(x, y, z)) {
      const boxes = grid.palette.boxes(block);
      if (boxes) {
        const hit = hitShape(boxes, [x, y, z], origin, direction, options);
        if (hit) return hit;
        buried = false;
      } else if (!buried) return hitAt(t, axis, [x, y, z], origin, direction);
      else if (!options.escape && Math.min(tx, ty, tz) > 0) return hitAt(0, -1, [x, y, z], origin, direction);
    } else buried = false;

    if (ty <= tx && ty <= tz) {
      t = ty;
      if (t > end) return null;
      y += sy;
      ty = (y + ay) * iy;
      axis = 1;
      if (((y - sy) ^ y) >> 5) cells = grid.chunk(x >> 5, y >> 5, z >> 5).cells;
    } else if (tx <= tz) {
      t = tx;
      if (t > end) return null;
      x += sx;
      tx = (x + ax) * ix;
      axis = 0;
      if (((x - sx) ^ x) >> 5) cells = grid.chunk(x >> 5, y >> 5, z >> 5).cells;
    } else {
      t = tz;
      if (t > end) return null;
      z += sz;
      tz = (z + az) * iz;
      axis = 2;
      if (((z - sz) ^ z) >> 5) cells = grid.chunk(x >> 5, y >> 5, z >> 5).cells;
    }
  }
}

const startCell = (from: number, along: number) => (along > 0 ? Math.ceil(from) - 1 : Math.floor(from)) | 0;

/** The distance at which the ray is past everything on one axis. */
function exit({ min, max }: Box, axis: 0 | 1 | 2, from: number, along: number): number {
  if (along === 0) return from < min[axis] || from >= max[axis] + 1 ? -1 : Infinity;
  return ((along > 0 ? max[axis] + 1 : min[axis]) - from) / along;
}

function hitAt(distance: number, axis: number, cell: Vec3, origin: Vec3, direction: Vec3): Hit {
  const normal: [number, number, number] = [0, 0, 0];
  if (axis >= 0) normal[axis] = direction[axis]! < 0 ? 1 : -1;
  const point: Vec3 = [
    origin[0] + direction[0] * distance,
    origin[1] + direction[1] * distance,
    origin[2] + direction[2] * distance,
  ];
  return { distance: Math.abs(distance), point, normal, entity: null, cell };
}

function hitShape(boxes: readonly Box[], cell: Vec3, origin: Vec3, direction: Vec3, { reach, escape }: GridRayOptions) {
  let nearest = Infinity;
  let face = -1;
  for (const { min, max } of boxes) {
    let enter = -Infinity;
    let leave = Infinity;
    let enteredBy = -1;
    for (let axis = 0; axis < 3; axis++) {
      const low = cell[axis]! + min[axis]! - origin[axis]!;
      const high = cell[axis]! + max[axis]! - origin[axis]!;
      const along = direction[axis]!;
      if (along === 0) {
        if (low > 0 || high <= 0) leave = -Infinity;
        continue;
      }
      const near = (along > 0 ? low : high) / along;
      if (near > enter) {
        enter = near;
        enteredBy = axis;
      }
      leave = Math.min(leave, (along > 0 ? high : low) / along);
    }
    if (enter > leave || leave <= 0 || (enter < 0 && escape) || Math.max(enter, 0) >= nearest) continue;
    nearest = Math.max(enter, 0);
    face = enter < 0 ? -1 : enteredBy;
  }
  return nearest <= reach ? hitAt(nearest, face, cell, origin, direction) : null;
}
