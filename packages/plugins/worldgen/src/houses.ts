import { heightAt } from './ground.ts';
import { chance } from './noise.ts';
import type { Canvas, Layer, World, WorldWith } from './world.ts';

/** Each plot of this many cells a side may have a house, well inside it. */
export const PLOT = 64;
export const DEEP = 8;

export interface House {
  readonly x: number;
  /** The first cell of air over its floor. */
  readonly y: number;
  readonly z: number;
  readonly wide: number;
}

/** The house of the plot that holds a cell, if the ground there is dry and nearly level. */
export function houseAt(world: World, cellX: number, cellZ: number): House | undefined {
  const px = Math.floor(cellX / PLOT);
  const pz = Math.floor(cellZ / PLOT);
  const roll = (use: number) => chance(world.salts[9]!, px, pz, use);
  if (roll(0) >= world.options.houses) return undefined;
  const x = px * PLOT + 8 + Math.floor(roll(1) * 34);
  const z = pz * PLOT + 8 + Math.floor(roll(2) * 38);
  const wide = roll(3) < 0.5 ? 8 : 12;
  const y = heightAt(world, x + 4, z + DEEP + 1);
  const level = [0, wide].every((dx) => [0, DEEP].every((dz) => Math.abs(heightAt(world, x + dx, z + dz) - y) <= 1));
  return level && y > world.options.seaLevel + 1 && y < 60 ? { x, y, z, wide } : undefined;
}

type Material = 'stone' | 'plaster' | 'wood' | 'glass' | 'planks' | 'lamp' | 'tiles' | 'tiles@2' | 'tile ridge';

/** Timber and plaster under a pitched roof, with its door to the south and a lamp inside. */
export function addHouse({ blocks }: WorldWith<Material>, canvas: Canvas, { x, y, z, wide }: House): void {
  const fill = (x0: number, y0: number, z0: number, x1: number, y1: number, z1: number, block: number) =>
    canvas.fill(x + x0, y + y0, z + z0, x + x1, y + y1, z + z1, block);
  fill(-1, 0, -1, wide + 1, 4, DEEP + 2, 0);
  fill(-1, -4, -1, wide + 1, -1, DEEP + 2, blocks.stone);
  fill(0, 0, 0, wide, 2, DEEP, blocks.plaster);
  fill(0, 3, 0, wide, 3, DEEP, blocks.wood);
  for (let along = 0; along <= wide; along += 2) {
    const isPost = along % 4 === 0;
    if (isPost) fill(along, 0, 0, along, 2, DEEP, blocks.wood);
    else fill(along, 1, 0, along, 1, DEEP, blocks.glass);
  }
  for (const along of [2, 6]) fill(0, 1, along, wide, 1, along, blocks.glass);
  fill(1, 0, 1, wide - 1, 3, DEEP - 1, 0);
  fill(1, -1, 1, wide - 1, -1, DEEP - 1, blocks.planks);
  fill(5, 0, DEEP, 6, 2, DEEP, 0);
  fill(1, 0, 1, 1, 0, 1, blocks.wood);
  fill(1, 1, 1, 1, 1, 1, blocks.lamp);
  for (let across = -1; across <= DEEP + 1; across++) {
    const height = 4 + Math.min(across, DEEP - across);
    const slope = across < DEEP / 2 ? blocks['tiles@2'] : blocks.tiles;
    fill(-1, height, across, wide + 1, height, across, across === DEEP / 2 ? blocks['tile ridge'] : slope);
    for (const end of [0, wide])
      fill(end, 4, across, end, height - 1, across, across === DEEP / 2 ? blocks.wood : blocks.plaster);
  }
}

/** Houses are left out of coarse columns that are wider than they are. */
export const WIDEST_WITH_HOUSES = 8;

/** Gives a coarse column the layers of a house. Returns false if the cell (x, z) is not under its roof. */
export function addCoarseHouse(
  { blocks }: WorldWith<Material>,
  house: House,
  x: number,
  z: number,
  layer: Layer,
): boolean {
  const along = x - house.x;
  const across = z - house.z;
  if (along < -1 || along > house.wide + 1 || across < -1 || across > DEEP + 1) return false;
  layer(house.y, blocks.stone);
  layer(house.y + 3, blocks.plaster);
  layer(house.y + 5 + Math.min(across, DEEP - across), blocks.tiles);
  return true;
}
