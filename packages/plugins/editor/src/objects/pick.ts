import { type Box, type Ray, type Vec3, add, contains, grow } from '@gable/core';
import type { Listed } from './objects.ts';
import { type Body, bodyOf, cellsIn, spanThrough } from './shapes.ts';

/** A small marker is hit this far outside its outline, in cells. */
const SLACK = 0.1;

const volumeOf = ({ min, max }: Body) => add(max, min, -1).reduce((product, side) => product * side);

/**
 * The marker that a ray meets within `reach`, which is the distance to the voxel that it hits. Boxes of cells are mostly
 * air and may hold others, so they count only if nothing else is hit, and the smallest comes first.
 */
export function markerAlong(candidates: readonly Listed[], ray: Ray, reach: number): Listed | undefined {
  const things: { listed: Listed; rank: number }[] = [];
  const regions: typeof things = [];
  for (const listed of candidates) {
    const body = bodyOf(listed.marker, listed.kind);
    const isRegion = cellsIn(listed.marker, listed.kind) !== undefined;
    const span = spanThrough(isRegion ? body : { ...body, ...grow(body, SLACK) }, ray);
    if (!span || span.enters > reach) continue;
    if (isRegion) regions.push({ listed, rank: volumeOf(body) });
    else things.push({ listed, rank: span.enters });
  }
  const found = things.length > 0 ? things : regions;
  return found.sort((a, b) => a.rank - b.rank)[0]?.listed;
}

/** The marker in a cell, for the keyboard's cursor, which has no ray. */
export function markerIn(candidates: readonly Listed[], cell: Vec3): Listed | undefined {
  const within = (box: Box | undefined) => box && contains(box, cell);
  const things = candidates.filter(({ marker, kind }) => !cellsIn(marker, kind));
  const thing = things.find(({ marker }) => marker.position.every((part, axis) => Math.floor(part) === cell[axis]));
  return thing ?? candidates.findLast(({ marker, kind }) => within(cellsIn(marker, kind)));
}
