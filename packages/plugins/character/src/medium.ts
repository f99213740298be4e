/** The blocks that a character is in without being stopped by them: liquids and ladders. */
import { type Block, Trait, type Vec3 } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { SLACK, type Size } from './collision/obstacle.ts';
import type { Viewer } from './turn.ts';

/** A character swims where a liquid covers this share of its height, and wades where it covers less. */
export const SWIMMING_DEPTH = 0.6;
/** The share of its height that is covered when it has swum up to the surface. */
export const FLOATING_DEPTH = 0.72;
/** A ladder's cell can be held from this far away, so that a solid one can be climbed from outside. */
const GRASP = 0.05;

export interface Medium {
  /** Cells from the feet up to the surface of the liquid. It is 0 on dry land, and counts only a little past the head. */
  readonly depth: number;
  readonly ladder: boolean;
}

const AIR: Medium = { depth: 0, ladder: false };

/** Whether each palette has any ladder. A palette's list is replaced whenever it changes. */
const hasLadders = new WeakMap<readonly Block[], boolean>();

export function mediumAt({ ctx, scene, tuning }: Viewer, feet: Vec3): Medium {
  const depth = tuning.swim ? depthAt(ctx.grid, feet, tuning.height) : 0;
  const ladder = tuning.climbSpeed > 0 && touchesLadder(ctx.grid, feet, tuning);
  if (depth === 0 && !ladder) return AIR;
  return scene.layersMeeting(tuning.layer).includes('voxels') ? { depth, ladder } : AIR;
}

/** The highest liquid cell counts, so that a slab or a plant under water makes no pocket of air. */
function depthAt(grid: ReadonlyGrid, at: Vec3, height: number): number {
  const feet = at[1];
  const isLiquid = (y: number) => grid.is(Math.floor(at[0]), y, Math.floor(at[2]), Trait.LIQUID);
  const head = Math.ceil(feet + height) - 1;
  for (let y = head; y >= Math.floor(feet); y--) {
    if (isLiquid(y)) return y + (y === head && isLiquid(y + 1) ? 2 : 1) - feet;
  }
  return 0;
}

function touchesLadder(grid: ReadonlyGrid, at: Vec3, { radius, height }: Size): boolean {
  const { blocks } = grid.palette;
  if (!hasLadders.has(blocks)) hasLadders.set(blocks, blocks.some(isLadder));
  if (!hasLadders.get(blocks)) return false;
  const [x, feet, z] = at;
  const reach = radius + GRASP;
  for (let cellX = Math.floor(x - reach); cellX < x + reach; cellX++) {
    for (let cellZ = Math.floor(z - reach); cellZ < z + reach; cellZ++) {
      for (let y = Math.floor(feet + SLACK); y < feet + height; y++) {
        if (isLadder(blocks[grid.get(cellX, y, cellZ)]!)) return true;
      }
    }
  }
  return false;
}

const isLadder = (block: Block) => block.ladder === true;
