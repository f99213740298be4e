/** Finds the filled cells that the cutaway hides. It goes by columns, so a box of solid rock costs no more than its runs. */
import {
  type Box,
  CHUNK,
  GableError,
  type Patch,
  PatchBuilder,
  type Vec3,
  chunkCoords,
  eachInPatch,
  union,
  vec,
} from '@gable/core';
import type { Region } from './contract.ts';
import { indexIn } from './region.ts';

type Read = (box: Box) => Patch;

/** The filled cells of a box that are higher than a level. */
export function hiddenAbove(level: number, box: Box, read: Read): Patch {
  return readShared(box, { min: [-Infinity, level + 1, -Infinity], max: [Infinity, Infinity, Infinity] }, read);
}

/** The filled cells of a box that any of the regions cuts away. */
export function hiddenBy(regions: readonly Region[], box: Box, read: Read): Patch {
  const hidden = new PatchBuilder();
  if (regions.length === 0) return hidden.build();
  for (const [key, runs] of readShared(box, regions.map(reachOf).reduce(union), read)) {
    const [cx, cy, cz] = chunkCoords(key);
    const near = regions.filter((region) => reaches(region, cx, cz));
    for (let i = 0; near.length > 0 && i < runs.length; i += 3) {
      const end = runs[i]! + runs[i + 1]!;
      for (let at = runs[i]!; at < end; at = (at | 31) + 1) {
        const column = at & ~31;
        const cut = cutAt(near, cx * CHUNK + (at >> 10), cz * CHUNK + ((at >> 5) & 31));
        const from = Math.max(at, column + cut - cy * CHUNK);
        const to = Math.min(end, column + CHUNK);
        if (from < to) hidden.run(key, from, to - from, runs[i + 2]!);
      }
    }
  }
  return hidden.build();
}

/** Refuses more than `most` cells before it lists any. */
export function listOf(hidden: Patch, most: number): Vec3[] {
  let count = 0;
  for (const runs of hidden.values()) {
    for (let i = 1; i < runs.length; i += 3) count += runs[i]!;
  }
  if (count > most) throw new GableError(`More than ${most} cells are hidden there. Ask about a smaller box.`);
  const cells: Vec3[] = [];
  eachInPatch(hidden, (x, y, z) => cells.push([x, y, z]));
  return cells;
}

function readShared(a: Box, b: Box, read: Read): Patch {
  const min = vec((axis) => Math.max(a.min[axis], b.min[axis]));
  const max = vec((axis) => Math.min(a.max[axis], b.max[axis]));
  return min.every((low, axis) => low <= max[axis]!) ? read({ min, max }) : new Map();
}

function reachOf({ x0, z0, width, depth, cuts }: Region): Box {
  const lowest = cuts.reduce((least, cut) => Math.min(least, cut), Infinity);
  return { min: [x0, lowest, z0], max: [x0 + width - 1, Infinity, z0 + depth - 1] };
}

const reaches = ({ x0, z0, width, depth }: Region, cx: number, cz: number) =>
  cx >= x0 >> 5 && cx <= (x0 + width) >> 5 && cz >= z0 >> 5 && cz <= (z0 + depth) >> 5;

function cutAt(regions: readonly Region[], x: number, z: number): number {
  let lowest = Infinity;
  for (const region of regions) lowest = Math.min(lowest, region.cuts[indexIn(region, x, z)] ?? Infinity);
  return lowest;
}
