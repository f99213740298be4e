/** A cave that was only opened straight up would lie at the bottom of a shaft. So the rock round it is cut in terraces. */
import { Trait } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Region } from './contract.ts';

/** The bits of the cells over a ceiling that must all be filled for it to be rock, and no roof or floor. */
const THICK = 0b111;
/** Cells from one terrace's edge to the next. Each is one cell high. */
const TERRACE_WIDTH = 3;

/** Whether most of a room has thick rock over it. */
export function isUnderground(grid: ReadonlyGrid, { x0, z0, width, floors, cuts, columns }: Region): boolean {
  let deep = 0;
  cuts.forEach((cut, index) => {
    if (cut === Infinity || Number.isNaN(floors[index])) return;
    const above = grid.column(x0 + (index % width), cut, z0 + Math.floor(index / width), Trait.SHADE);
    if ((above & THICK) === THICK) deep++;
  });
  return deep * 2 > columns;
}

/** Lowers `fades` to terraces that rise from the room's ceiling, for as far as the same rock goes on. */
export function quarry(grid: ReadonlyGrid, { x0, z0, width, depth, cuts }: Region, fades: Float32Array): void {
  /** Heights times `TERRACE_WIDTH`, so that they are whole numbers. */
  const levels = cuts.map((cut) => cut * TERRACE_WIDTH);
  const queue: number[] = [];
  cuts.forEach((cut, index) => {
    if (cut < Infinity) queue.push(index);
  });

  /** 1 for a column that has only foliage to cut. The cut goes on through a tree, but not from there into a house. */
  const leafy = new Uint8Array(cuts.length);

  function spread(from: number, x: number, z: number, level: number): void {
    const index = z * width + x;
    if (x < 0 || x >= width || z < 0 || z >= depth || cuts[index]! < Infinity || levels[index]! <= level) return;
    const height = Math.floor(level / TERRACE_WIDTH);
    const holds = (trait: number) => grid.column(x0 + x, height, z0 + z, trait) !== 0;
    const rock = holds(Trait.ROOF);
    if (rock ? leafy[from] : !holds(Trait.FILLED)) return;
    leafy[index] = rock ? 0 : 1;
    levels[index] = level;
    fades[index] = Math.min(fades[index]!, height);
    queue.push(index);
  }

  for (const index of queue) {
    const x = index % width;
    const z = Math.floor(index / width);
    const level = levels[index]! + 1;
    for (let dz = -1; dz <= 1; dz++) {
      for (let dx = -1; dx <= 1; dx++) spread(index, x + dx, z + dz, level);
    }
  }
}
