import { noise, ramp } from './noise.ts';
import type { Canvas, World } from './world.ts';

export const HIGHEST = 112;
export const SNOW_LINE = 78;

/** The first cell of air over the land. */
export function heightAt({ salts, options }: World, x: number, z: number): number {
  // Each layer is turned against the one before, which hides the grid that the noise is made on.
  const u = x * 0.8 + z * 0.6;
  const v = z * 0.8 - x * 0.6;
  const inland = noise(salts[0]!, u / 310, v / 310) * 0.7 + noise(salts[1]!, x / 120, z / 120) * 0.3;
  const ridge = 1 - Math.abs(noise(salts[2]!, u / 130, v / 130) * 2 - 1);
  const rolling = noise(salts[3]!, x / 47, z / 47) * 13 + noise(salts[4]!, u / 19, v / 19) * 4 - 8;
  const mountain = ramp(0.55, 0.85, inland) * (16 + ridge * ridge * 36 + rolling);
  const plain = ramp(0.22, 0.5, inland) * 16 - 10;
  return Math.max(
    4,
    Math.min(HIGHEST, Math.round(24 + plain + (rolling * (0.3 + inland * 0.7) + mountain) * options.hills)),
  );
}

/** The block on top of the land. `drop` is how many cells lower the lowest neighbour is. */
export function coverAt({ blocks, options, salts }: World, x: number, z: number, height: number, drop: number): number {
  if (height <= options.seaLevel + 1) return blocks.sand;
  const patch = noise(salts[5]!, x / 17, z / 17);
  if (height > SNOW_LINE + patch * 8) return blocks.snow;
  if (drop > 1 || height > SNOW_LINE - 16 + patch * 12) return blocks.stone;
  return patch > 0.6 ? blocks.meadow : blocks.grass;
}

/** A column of chunks seen from above: each cell's height and the block on top. */
export interface Relief {
  readonly heights: Uint8Array;
  readonly tops: Uint16Array;
  readonly highest: number;
}

export function reliefOf(world: World, x0: number, z0: number): Relief {
  const wide = new Uint8Array(34 * 34);
  for (let at = 0; at < wide.length; at++) wide[at] = heightAt(world, x0 - 1 + Math.floor(at / 34), z0 - 1 + (at % 34));
  const relief = { heights: new Uint8Array(1024), tops: new Uint16Array(1024), highest: 0 };
  for (let column = 0; column < 1024; column++) {
    const at = ((column >> 5) + 1) * 34 + (column & 31) + 1;
    const height = wide[at]!;
    relief.heights[column] = height;
    const drop = height - Math.min(wide[at - 1]!, wide[at + 1]!, wide[at - 34]!, wide[at + 34]!);
    relief.tops[column] = coverAt(world, x0 + (column >> 5), z0 + (column & 31), height, drop);
    relief.highest = Math.max(relief.highest, height);
  }
  return relief;
}

export function addGround(
  { blocks, options }: World,
  { cells, y: y0 }: Canvas,
  { heights, tops, highest }: Relief,
): void {
  if (y0 >= Math.max(highest, options.seaLevel)) return;
  const sea = Math.min(32, options.seaLevel - y0);
  for (let column = 0; column < 1024; column++) {
    const first = column << 5;
    const height = heights[column]! - y0;
    const top = tops[column]!;
    let under = blocks.stone;
    if (top === blocks.grass || top === blocks.meadow) under = blocks.dirt;
    else if (top === blocks.sand) under = blocks.sand;
    let y = 0;
    for (const end = Math.min(32, height - 3); y < end; y++) cells[first + y] = blocks.stone;
    for (const end = Math.min(32, height); y < end; y++) cells[first + y] = y === height - 1 ? top : under;
    for (; y < sea; y++) cells[first + y] = blocks.water;
  }
}
