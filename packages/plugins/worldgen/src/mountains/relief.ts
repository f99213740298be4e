/** The shape of the land, and what covers it. */
import { between, chance, ramp } from '../noise.ts';
import type { Highlands } from './blocks.ts';
import { wave } from './waves.ts';

export const HIGHEST = 620;
const LOWEST = 3;
/** These three are heights over the sea. */
const PEAKS = 370;
const SNOW_LINE = 185;
export const TREE_LINE = 115;
/** A river runs where its noise is this close to 0. */
const RIVER = 0.013;

/** Sharp crests from 0 to about 1. Finer ones grow only on the higher parts of coarser ones, so valleys stay smooth. */
function ridgesAt(salts: Int32Array, x: number, z: number): number {
  let u = x / 900;
  let v = z / 900;
  let sum = 0;
  let weight = 0.6;
  let allowed = 1;
  for (let octave = 0; octave < 6; octave++) {
    const fold = 1 - Math.abs(wave(salts[20 + octave]!, u, v));
    const crest = fold * fold * allowed;
    sum += crest * weight;
    allowed = Math.min(1, crest * 1.9);
    weight *= 0.46;
    // Each layer is turned against the one before, which hides the grid that the noise is made on.
    const turned = u * 1.68 + v * 1.26;
    v = v * 1.68 - u * 1.26;
    u = turned;
  }
  return sum;
}

/** The height of the ground, with its fraction. */
export function altitudeAt({ salts, options }: Highlands, x: number, z: number): number {
  const u = x + wave(salts[0]!, x / 520, z / 520) * 110;
  const v = z + wave(salts[1]!, x / 520, z / 520) * 110;
  const swell = wave(salts[2]!, u / 330, v / 330);
  const ripple = wave(salts[3]!, (x * 0.8 + z * 0.6) / 85, (z * 0.8 - x * 0.6) / 85);
  const inland = wave(salts[4]!, u / 3400, v / 3400) + swell * 0.05 + 0.42;
  const fromRiver = Math.abs(wave(salts[5]!, u / 1900, v / 1900) + swell * 0.05 + ripple * 0.006);

  const coast = ramp(0, 0.3, inland);
  const hills = (22 + swell * 24 + ripple * 6) * ramp(0, 0.2, fromRiver) * coast;
  const range = ramp(-0.35, 0.3, wave(salts[9]!, u / 2300, v / 2300)) * ramp(0.02, 0.5, inland);
  const uplift = range * ramp(0.01, 0.42, fromRiver);
  const mountains = uplift > 0 ? uplift * ridgesAt(salts, between(x, u, 0.5), between(z, v, 0.5)) * PEAKS : 0;
  const plain = between(-19, 4.5, ramp(-0.2, 0.07, inland)) + ripple * 1.3;
  const land = plain + (Math.max(hills, 0) + mountains) * options.hills;

  // Rivers lie at the level of the sea, so that their water is level and meets it.
  const bed = Math.min(land, -5);
  const height = between(bed, land, ramp(0, RIVER * 2, fromRiver));
  return Math.max(LOWEST, Math.min(HIGHEST, options.seaLevel + height));
}

/** One column of cells. */
export interface Site {
  /** The first cell of air or water over the ground. */
  readonly height: number;
  /** Cells of rise for each cell along the ground. */
  readonly slope: number;
  /** How thickly trees would grow here, from 0 to 1. */
  readonly woods: number;
  /** The block on top. */
  readonly cover: number;
  readonly isGrassy: boolean;
}

export const woodsAt = ({ salts }: Highlands, x: number, z: number): number =>
  ramp(-0.15, 0.25, wave(salts[10]!, x / 340, z / 340) + wave(salts[11]!, x / 70, z / 70) * 0.35);

export function siteAt(world: Highlands, x: number, z: number): Site {
  const here = altitudeAt(world, x, z);
  const isSunk = Math.round(here) <= world.options.seaLevel;
  if (isSunk) return siteFrom(world, x, z, here, here, here);
  return siteFrom(world, x, z, here, altitudeAt(world, x + 1, z), altitudeAt(world, x, z + 1));
}

/** `east` and `south` are the altitudes one cell further along x and along z. They do not count under water. */
export function siteFrom(world: Highlands, x: number, z: number, here: number, east: number, south: number): Site {
  const { blocks, options, salts } = world;
  const height = Math.round(here);
  // The edges between covers wander, and fray from cell to cell.
  const patch = wave(salts[12]!, x / 45, z / 45) + (chance(salts[13]!, x, z) - 0.5) * 0.22;
  const over = here - options.seaLevel;
  if (height <= options.seaLevel)
    return { height, slope: 0, woods: 0, cover: bedAt(world, over + patch), isGrassy: false };

  const slope =
    (Math.abs(east - here) + Math.abs(south - here) + Math.max(Math.abs(east - here), Math.abs(south - here))) / 2.1;
  const bare = bareAt(world, over, slope, patch);
  if (bare) return { height, slope, woods: 0, cover: bare, isGrassy: false };

  const woods = woodsAt(world, x, z) * (1 - ramp(TREE_LINE - 45, TREE_LINE, over));
  let cover = patch > 0.15 ? blocks.meadow : blocks.turf;
  if (over + patch * 25 > TREE_LINE - 10) cover = blocks.heath;
  else if (woods + patch * 0.3 > 0.65) cover = blocks.moss;
  return { height, slope, woods, cover, isGrassy: true };
}

/** Deeper water has a darker bed, which is what makes it look deep. */
function bedAt({ blocks }: Highlands, over: number): number {
  if (over > -2) return blocks.sand;
  return over > -8 ? blocks.silt : blocks.ooze;
}

/** The cover of dry ground on which no grass grows, or 0. */
function bareAt({ blocks }: Highlands, over: number, slope: number, patch: number): number {
  if (over + patch * 0.8 < 1.6) return blocks.sand;
  const overSnowLine = over + patch * 22 - SNOW_LINE;
  // The higher a slope is, the steeper it can be and still hold snow.
  if (overSnowLine > 0 && slope < 0.7 + overSnowLine / 75) return blocks.snow;
  const steepest = 1.25 - ramp(40, SNOW_LINE, over) * 0.75 + patch * 0.15;
  if (slope > steepest) return (over + patch * 9) % 46 < 15 ? blocks.shale : blocks.stone;
  return overSnowLine > -35 ? blocks.scree : 0;
}
