import { type Block, Trait, isFence } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { columnKey } from '../area.ts';
import { type Gait, SWIMMING_DEPTH } from '../gait.ts';
import type { FixedBodies, FixedBody } from './bodies.ts';
import { slicesIn } from './slices.ts';
import type { Solid, SolidKind } from './solid.ts';

/** What holds a character up where it has no floor. */
export type Medium = 'air' | 'ladder' | 'water';

/** What a block is to one gait. */
interface Nature {
  readonly kind: SolidKind | undefined;
  readonly ladder: boolean;
  readonly liquid: boolean;
  readonly cost: number;
}

/** A ladder is held from 0.05 cells away. A route counts on a little less. */
const GRASP = 0.03;
const WADING_COST = 1.5;
const SWIMMING_COST = 3;
const WHOLE_CELL = [{ min: [0, 0, 0], max: [1, 1, 1] }] as const;

/** Whether a block has this name, or is a rotation of the one that has. */
export const isNamed = (block: Block, name: string): boolean =>
  block.name === name || block.name === `${name}@${block.rotation}`;

/** The voxels and the fixed bodies, as a character of one gait meets them. */
export class Terrain {
  readonly gait: Gait;
  readonly #grid: ReadonlyGrid;
  readonly #bodies: FixedBodies;
  readonly #meetsVoxels: boolean;
  readonly #natures: Nature[] = [];
  readonly #slices = new WeakMap<FixedBody, Map<number, Solid[]>>();

  constructor(grid: ReadonlyGrid, bodies: FixedBodies, gait: Gait) {
    this.gait = gait;
    this.#grid = grid;
    this.#bodies = bodies;
    this.#meetsVoxels = gait.layers.includes('voxels');
  }

  /** Adds the solids of one column of cells that lie between two heights to a list. */
  collect(x: number, z: number, low: number, high: number, solids: Solid[]): void {
    let stack: Solid | undefined;
    for (let y = Math.floor(low); y < high; y++) {
      const block = this.#grid.get(x, y, z);
      const { kind } = this.#natureOf(block);
      if (kind !== 'cube') {
        stack = undefined;
        if (kind) this.#collectShape(x, y, z, block, kind, solids);
      } else if (stack) {
        stack.y1 = y + 1;
      } else {
        stack = { x0: x, z0: z, x1: x + 1, z1: z + 1, y0: y, y1: y + 1, kind };
        solids.push(stack);
      }
    }
    for (const body of this.#bodies.near(x, z)) this.#collectBody(body, x, z, low, high, solids);
  }

  /** Whether a whole solid cube fills a cell. */
  isWall(x: number, y: number, z: number): boolean {
    return this.#at(x, y, z).kind === 'cube';
  }

  /** Whether a column has a ladder that is solid between two heights. */
  hasSolidLadder(x: number, z: number, low: number, high: number): boolean {
    for (let y = Math.floor(low); y < high; y++) {
      const { ladder, kind } = this.#at(x, y, z);
      if (ladder && kind) return true;
    }
    return false;
  }

  /** Cells from the feet up to the surface of a liquid, as the character's controller measures them. */
  depthAt(x: number, feet: number, z: number): number {
    const head = Math.ceil(feet + this.gait.height) - 1;
    for (let y = head; y >= Math.floor(feet); y--) {
      if (!this.#at(x, y, z).liquid) continue;
      const isUnder = y === head && this.#at(x, y + 1, z).liquid;
      return y + (isUnder ? 2 : 1) - feet;
    }
    return 0;
  }

  mediumAt(x: number, feet: number, z: number): Medium {
    if (this.depthAt(x, feet, z) >= this.gait.height * SWIMMING_DEPTH) return 'water';
    return this.touchesLadder(x, feet, z) ? 'ladder' : 'air';
  }

  /** Whether it holds a ladder here, or would if it could reach `further` by so many cells. */
  touchesLadder(x: number, feet: number, z: number, further = 0): boolean {
    const { radius, height } = this.gait;
    const reach = radius + GRASP + further;
    for (let cellX = Math.floor(x - reach); cellX < x + reach; cellX++) {
      for (let cellZ = Math.floor(z - reach); cellZ < z + reach; cellZ++) {
        for (let y = Math.floor(feet + 1e-3); y < feet + height; y++) {
          if (this.#at(cellX, y, cellZ).ladder) return true;
        }
      }
    }
    return false;
  }

  /** How many cells of plain ground a cell counts as with the feet here. It is infinite where routes must not go. */
  costAt(x: number, feet: number, z: number): number {
    const { height } = this.gait;
    let cost = 1;
    for (let y = Math.floor(feet - 1e-3); y < feet + height; y++) cost = Math.max(cost, this.#at(x, y, z).cost);
    const depth = this.depthAt(x, feet, z);
    if (depth === 0) return cost;
    return cost * (depth >= height * SWIMMING_DEPTH ? SWIMMING_COST : WADING_COST);
  }

  #at(x: number, y: number, z: number): Nature {
    return this.#natureOf(this.#grid.get(Math.floor(x), Math.floor(y), Math.floor(z)));
  }

  #natureOf(index: number): Nature {
    this.#natures[index] ??= this.#describe(this.#meetsVoxels ? index : 0);
    return this.#natures[index];
  }

  #describe(index: number): Nature {
    const { blocks, traits } = this.#grid.palette;
    const { costs, climbs, swims } = this.gait;
    const block = blocks[index]!;
    const priced = Object.keys(costs).find((name) => isNamed(block, name));
    return {
      kind: block.solid ? this.#kindOf(block, traits[index]!) : undefined,
      ladder: climbs && block.ladder === true,
      liquid: swims && (traits[index]! & Trait.LIQUID) !== 0,
      cost: priced === undefined ? 1 : (costs[priced] ?? Infinity),
    };
  }

  #kindOf(block: Block, traits: number): SolidKind {
    if (this.gait.doors.some((name) => isNamed(block, name))) return 'door';
    if (isFence(block)) return 'fence';
    return traits & Trait.SOLID_CUBE ? 'cube' : 'shape';
  }

  #collectShape(x: number, y: number, z: number, block: number, kind: SolidKind, solids: Solid[]): void {
    for (const { min, max } of this.#grid.palette.boxes(block) ?? WHOLE_CELL) {
      solids.push({
        x0: x + min[0],
        z0: z + min[2],
        x1: x + max[0],
        z1: z + max[2],
        y0: y + min[1],
        y1: y + max[1],
        kind,
      });
    }
  }

  #collectBody(body: FixedBody, x: number, z: number, low: number, high: number, solids: Solid[]): void {
    const { min, max } = body.bounds;
    const x0 = Math.max(x, min[0]);
    const z0 = Math.max(z, min[2]);
    const x1 = Math.min(x + 1, max[0]);
    const z1 = Math.min(z + 1, max[2]);
    if (x0 >= x1 || z0 >= z1 || max[1] < low || min[1] > high || !this.gait.layers.includes(body.layer)) return;
    if (!body.planes) {
      solids.push({ x0, z0, x1, z1, y0: min[1], y1: max[1], kind: 'shape' });
      return;
    }
    const columns = this.#slices.get(body) ?? new Map<number, Solid[]>();
    const slices = columns.get(columnKey(x, z)) ?? slicesIn(body.planes, x, z, this.gait.upright);
    this.#slices.set(body, columns.set(columnKey(x, z), slices));
    solids.push(...slices);
  }
}
