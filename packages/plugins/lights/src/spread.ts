import { Trait } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';

const WIDEST = 50;
const columns = () => new Int32Array(WIDEST * WIDEST);
const receives = columns();
const passes = columns();
const reached = columns();
let front = columns();
let next = columns();

/**
 * Spreads light a cell a step through a box that is 32 tall, a whole column at a time. `seeds` gives each column's
 * first cells, and `visit` hears of the cells that each step reaches. Light enters a shaped roof, and goes no further.
 */
export function spread(
  grid: ReadonlyGrid,
  [x0, y0, z0]: readonly [number, number, number],
  width: number,
  steps: number,
  seeds: (x: number, z: number, open: number) => number,
  visit: (x: number, z: number, cells: number, step: number) => void,
): void {
  const row = width + 2;
  front.fill(0);
  next.fill(0);
  for (let x = 0; x < width; x++) {
    for (let z = 0, at = (x + 1) * row + 1; z < width; z++, at++) {
      const open = ~grid.column(x0 + x, y0, z0 + z, Trait.OPAQUE);
      receives[at] = open;
      passes[at] = open === 0 ? 0 : open & ~grid.column(x0 + x, y0, z0 + z, Trait.SHADE);
      const first = seeds(x0 + x, z0 + z, open);
      reached[at] = first;
      // A lamp is a seed though it is a solid block.
      front[at] = first & (passes[at]! | grid.column(x0 + x, y0, z0 + z, Trait.GLOW));
      if (first & open) visit(x0 + x, z0 + z, first & open, 0);
    }
  }
  for (let step = 1, moving = true; step <= steps && moving; step++) {
    moving = false;
    for (let x = 0; x < width; x++) {
      for (let z = 0, at = (x + 1) * row + 1; z < width; z++, at++) {
        const beside = front[at - 1]! | front[at + 1]! | front[at - row]! | front[at + row]!;
        const fresh = (beside | (front[at]! << 1) | (front[at]! >>> 1)) & receives[at]! & ~reached[at]!;
        next[at] = fresh & passes[at]!;
        if (fresh === 0) continue;
        reached[at]! |= fresh;
        moving = true;
        visit(x0 + x, z0 + z, fresh, step);
      }
    }
    [front, next] = [next, front];
  }
}
