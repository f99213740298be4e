import { nearCave } from './caves.ts';
import { SNOW_LINE, heightAt } from './ground.ts';
import { houseAt } from './houses.ts';
import { chance, noise, ramp } from './noise.ts';
import type { Canvas, World } from './world.ts';

/** Each square of this many cells may have a tree. */
export const SPACING = 8;
export const SPREAD = 2;
export const TALLEST_TREE = 11;

export interface Tree {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly trunk: number;
  readonly leaves: number;
}

/** The tree of a square, if it has one. Squares are counted from the origin. */
export function treeIn(world: World, sx: number, sz: number): Tree | undefined {
  const { salts, options, blocks } = world;
  const roll = (use: number) => chance(salts[10]!, sx, sz, use);
  const x = sx * SPACING + Math.floor(roll(1) * 6);
  const z = sz * SPACING + Math.floor(roll(2) * 6);
  if (roll(0) >= options.trees * (0.06 + 1.6 * ramp(0.45, 0.75, noise(salts[11]!, x / 90, z / 90)))) return undefined;
  const y = heightAt(world, x, z);
  const house = houseAt(world, x, z);
  if (y <= options.seaLevel + 1 || y > SNOW_LINE - 14 || nearCave(world, x, y - 1, z)) return undefined;
  if (house && x > house.x - 5 && x < house.x + house.wide + 5 && z > house.z - 5 && z < house.z + 15) return undefined;
  const broadLeaves = roll(4) < 0.15 ? blocks.autumn : blocks.leaves;
  const leaves = y + roll(3) * 14 > 48 ? blocks.pine : broadLeaves;
  return { x, y, z, leaves, trunk: 3 + Math.floor(roll(5) * 2) };
}

/** The trees that reach into a column of chunks. */
export function treesNear(world: World, x0: number, z0: number): Tree[] {
  const trees: Tree[] = [];
  for (let sx = x0 / SPACING - 1; sx <= (x0 + 32) / SPACING; sx++) {
    for (let sz = z0 / SPACING - 1; sz <= (z0 + 32) / SPACING; sz++) {
      const tree = treeIn(world, sx, sz);
      if (tree) trees.push(tree);
    }
  }
  return trees;
}

export function addTree({ blocks }: World, canvas: Canvas, { x, y, z, trunk, leaves }: Tree): void {
  const layer = (from: number, to: number, wide: number, deep: number) =>
    canvas.fill(x - wide, y + trunk + from, z - deep, x + wide, y + trunk + to, z + deep, leaves, true);
  const pine = leaves === blocks.pine;
  layer(0, pine ? 0 : 2, SPREAD, 1);
  layer(0, pine ? 0 : 2, 1, SPREAD);
  layer(pine ? 0 : 3, pine ? 2 : 3, 1, 1);
  if (pine) {
    layer(3, 4, 1, 0);
    layer(3, 4, 0, 1);
    layer(5, 6, 0, 0);
  }
  canvas.fill(x, y, z, x, y + trunk - 1, z, blocks.trunk);
}
