import { nearCave } from '../caves.ts';
import type { House } from '../houses.ts';
import { chance } from '../noise.ts';
import type { Canvas } from '../world.ts';
import type { Highlands } from './blocks.ts';
import type { Site } from './relief.ts';
import { wave } from './waves.ts';

/** Each square of this many cells may have a tree, whose crown stays inside it. So a cell has one tree to ask about. */
export const SQUARE = 8;
export const TALLEST_TREE = 16;

/** Where a square's tree would stand, and how far its crown would reach. */
export interface Spot {
  readonly x: number;
  readonly z: number;
  readonly reach: number;
}

export interface Tree extends Spot {
  /** The lowest cell of its trunk. */
  readonly y: number;
  readonly tall: number;
  readonly leaves: number;
}

/** The spot of the square that holds a cell. Each row of squares is shifted, so that trees do not line up. */
export function spotAt({ salts }: Highlands, x: number, z: number): Spot {
  const row = x >> 3;
  const shift = Math.floor(chance(salts[14]!, row, 0, 9) * SQUARE);
  const square = (z + shift) >> 3;
  const reach = chance(salts[14]!, row, square, 1) < 0.35 ? 3 : 2;
  const play = SQUARE - reach * 2;
  return {
    x: row * SQUARE + reach + Math.floor(chance(salts[14]!, row, square, 2) * play),
    z: square * SQUARE - shift + reach + Math.floor(chance(salts[14]!, row, square, 3) * play),
    reach,
  };
}

/** The tree on a spot, if one grows there. */
export function treeOn(
  world: Highlands,
  { x, z, reach }: Spot,
  site: Site,
  house: House | undefined,
): Tree | undefined {
  const { salts, options, blocks } = world;
  const roll = (use: number) => chance(salts[15]!, x, z, use);
  if (!site.isGrassy || roll(0) >= options.trees * (0.025 + site.woods * 1.8)) return undefined;
  if (house && x > house.x - 7 && x < house.x + house.wide + 7 && z > house.z - 7 && z < house.z + 24) return undefined;
  const y = site.height;
  if (nearCave(world, x, y - 1, z)) return undefined;
  const stand = wave(salts[16]!, x / 190, z / 190) + (roll(1) - 0.5) * 0.6;
  const isSpruce = y - options.seaLevel + stand * 40 > 36;
  if (isSpruce) return { x, y, z, reach, leaves: blocks.spruce, tall: 4 + reach * 3 + Math.floor(roll(2) * 3) };
  let leaves = stand < -0.15 ? blocks.birch : blocks.oak;
  if (stand < -0.62) leaves = blocks.maple;
  return { x, y, z, reach, leaves, tall: 3 + reach * 2 + Math.floor(roll(2) * 2) };
}

/** The square of a cell's distance from a spot, if a crown there would reach it, or else -1. */
export function withinCrown(spot: Spot, x: number, z: number): number {
  const squared = (x - spot.x) * (x - spot.x) + (z - spot.z) * (z - spot.z);
  return squared <= spot.reach * spot.reach + 1 ? squared : -1;
}

/** The lowest cell of a crown, and the cell over its highest, where `withinCrown` gave `squared`. */
export function crownOf({ blocks }: Highlands, { y, tall, reach, leaves }: Tree, squared: number): [number, number] {
  const outwards = squared / (reach * reach + 1);
  if (leaves !== blocks.spruce) {
    const rounding = Math.floor(outwards * (reach - 0.5));
    return [y + 3 + Math.min(1, rounding), y + tall - rounding];
  }
  // This curve is close to a square root, which makes a cone.
  const drop = (outwards * 1.4) / (outwards + 0.4);
  return [y + 2, y + tall - Math.round(drop * (tall - 4))];
}

export function addTree(world: Highlands, canvas: Canvas, tree: Tree): void {
  const { x, y, z, reach } = tree;
  for (let leafX = x - reach; leafX <= x + reach; leafX++) {
    for (let leafZ = z - reach; leafZ <= z + reach; leafZ++) {
      const squared = withinCrown(tree, leafX, leafZ);
      if (squared < 0) continue;
      const [bottom, top] = crownOf(world, tree, squared);
      canvas.fill(leafX, bottom, leafZ, leafX, top - 1, leafZ, tree.leaves, true);
    }
  }
  canvas.fill(x, y, z, x, y + 3, z, world.blocks.trunk);
}
