import { type Box, Trait, type Vec3, add, cellsOf, isFence } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { regionAround } from './collision/gather.ts';
import { type Obstacle, SLACK, type Size, flatLength, topOf } from './collision/obstacle.ts';
import { Prism } from './collision/prism.ts';

const WHOLE_CELL: readonly Box[] = [{ min: [0, 0, 0], max: [1, 1, 1] }];

/**
 * The fences in the way of a step of up to `reach`, each made too tall for that step. There are none for a character
 * that stands on a fence already, so that it can walk from a rail onto a post.
 */
export function fencesAhead(grid: ReadonlyGrid, size: Size, feet: Vec3, by: Vec3, reach: number): Obstacle[] {
  const boxes = fenceBoxesIn(grid, regionAround(size, feet, flatLength(by), SLACK, reach - size.height));
  const prismOf = ({ min, max }: Box, extra: number) =>
    new Prism({ entity: null, kind: 'fixed', min, max: add(max, [0, extra, 0]) }, size);
  const isUnderfoot = (box: Box) =>
    Math.abs(box.max[1] - feet[1]) < SLACK && topOf(prismOf(box, 0), feet) !== undefined;
  if (boxes.some(isUnderfoot)) return [];
  return boxes.filter(({ max }) => max[1] > feet[1] + SLACK).map((box) => prismOf(box, reach));
}

function fenceBoxesIn(grid: ReadonlyGrid, region: Box): Box[] {
  const { palette } = grid;
  const { min, max } = cellsOf(region);
  const boxes: Box[] = [];
  for (let x = min[0]; x <= max[0]; x++) {
    for (let z = min[2]; z <= max[2]; z++) {
      for (let y = min[1]; y <= max[1]; y++) {
        if (!grid.is(x, y, z, Trait.SOLID)) continue;
        const block = grid.get(x, y, z);
        if (!isFence(palette.blocks[block]!)) continue;
        for (const part of palette.boxes(block) ?? WHOLE_CELL) {
          boxes.push({ min: add(part.min, [x, y, z]), max: add(part.max, [x, y, z]) });
        }
      }
    }
  }
  return boxes;
}
