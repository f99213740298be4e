import { type Axis, BLOCK_FRICTION, type Box, cellsOf, vec } from '@gable/core';
import { hasOwnSurface } from '@gable/core/host';
import type { ReadonlyGrid } from '../grid/grid.ts';

export interface Surface {
  readonly friction: number;
  readonly bounce: number;
}

const ORDINARY: Surface = { friction: BLOCK_FRICTION, bounce: 0 };

/** Sorts the terrain's boxes by friction and bounce, since a collider has only one of each. */
export class Surfaces {
  readonly #grid: ReadonlyGrid;
  /** By block, for the blocks that are not ordinary. Blocks with the same numbers share one object. */
  readonly #ofBlock = new Map<number, Surface>();
  readonly #byNumbers = new Map<string, Surface>();
  /** How much of the palette has been read. It only grows, unless a block is redefined. */
  #read = 0;

  constructor(grid: ReadonlyGrid) {
    this.#grid = grid;
  }

  /** Call it when a block has been redefined. */
  forget(): void {
    this.#ofBlock.clear();
    this.#byNumbers.clear();
    this.#read = 0;
  }

  /** Cuts merged boxes wherever the surface changes. A box of one surface stays as it is. */
  sort(boxes: Box[]): Map<Surface, Box[]> {
    this.#readPalette();
    if (this.#ofBlock.size === 0) return new Map([[ORDINARY, boxes]]);
    const sorted = new Map<Surface, Box[]>();
    for (const box of boxes) this.#cut(box, sorted);
    return sorted;
  }

  #readPalette(): void {
    const { blocks } = this.#grid.palette;
    for (let index = this.#read; index < blocks.length; index++) {
      const block = blocks[index]!;
      if (!hasOwnSurface(block)) continue;
      const { friction = BLOCK_FRICTION, bounce = 0 } = block;
      const key = `${friction} ${bounce}`;
      const surface = this.#byNumbers.get(key) ?? { friction, bounce };
      this.#byNumbers.set(key, surface);
      this.#ofBlock.set(index, surface);
    }
    this.#read = blocks.length;
  }

  #cut(box: Box, sorted: Map<Surface, Box[]>): void {
    const cells = cellsOf(box);
    const surface = this.#at(...cells.min);
    const change = this.#firstChange(cells, surface);
    if (!change) {
      const alike = sorted.get(surface) ?? [];
      alike.push(box);
      sorted.set(surface, alike);
      return;
    }
    const { axis, at } = change;
    this.#cut({ min: box.min, max: vec((other) => (other === axis ? at : box.max[other])) }, sorted);
    this.#cut({ min: vec((other) => (other === axis ? at : box.min[other])), max: box.max }, sorted);
  }

  /** A plane that parts the box's first cell from one with another surface. Level planes come first, as floors do. */
  #firstChange({ min, max }: Box, surface: Surface): { axis: Axis; at: number } | undefined {
    for (let y = min[1]; y <= max[1]; y++) {
      for (let x = min[0]; x <= max[0]; x++) {
        for (let z = min[2]; z <= max[2]; z++) {
          if (this.#at(x, y, z) === surface) continue;
          if (y > min[1]) return { axis: 1, at: y };
          return x > min[0] ? { axis: 0, at: x } : { axis: 2, at: z };
        }
      }
    }
    return undefined;
  }

  #at(x: number, y: number, z: number): Surface {
    return this.#ofBlock.get(this.#grid.get(x, y, z)) ?? ORDINARY;
  }
}
