import { Trait, type Vec3, cellAt } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Region } from './contract.ts';
import { cutOut } from './cuts.ts';
import { Part, Survey } from './survey.ts';

export interface Room {
  readonly region: Region;
  /** It was found from a doorway, so it is the rooms on both sides. */
  readonly fromDoorway: boolean;
  /** The name of the zone that it stands for, if it is one. */
  readonly zone: string | null;
}

export interface RoomOptions {
  readonly ceilingHeight: number;
  readonly maxRegionSize: number;
}

/** Feet that are no higher than this many statures above the floor are jumping, and still belong to it. */
const HIGHEST_JUMP = 2;
/** A strip along a wall with more than this share of its columns beside the open sky is the eaves, not a room. */
const EAVES_EXPOSURE = 0.8;

/** Finds rooms, one at a time. It holds a few megabytes of working memory, made when first needed. */
export class RoomFinder {
  #survey: Survey | undefined;

  *find(
    grid: ReadonlyGrid,
    feet: Vec3,
    height: number,
    { ceilingHeight, maxRegionSize }: RoomOptions,
  ): Generator<void, Room | null> {
    const stature = Math.max(1, Math.ceil(height - 0.01));
    const [x, lowest, z] = cellAt([feet[0], feet[1] + 0.05, feet[2]]);
    const solid = (y: number) => grid.is(x, y, z, Trait.ROOF);
    // On a slab or a stair, the feet are within a filled cell.
    const y = solid(lowest) ? lowest + 1 : lowest;
    let level = y;
    while (level > y - stature * HIGHEST_JUMP && !solid(level - 1)) level--;
    if (!solid(level - 1)) level = y;
    let ceiling = y;
    while (ceiling <= level + ceilingHeight && !solid(ceiling)) ceiling++;
    if (ceiling === y || ceiling > level + ceilingHeight) return null;

    this.#survey ??= new Survey();
    const survey = this.#survey;
    yield* survey.run(grid, { x, y, z, level, stature, ceilingHeight, mostColumns: maxRegionSize });
    const { region, walls } = cutOut(survey, [feet, [feet[0], ceiling, feet[2]]]);
    if (walls > region.columns / 2 && survey.exposed > region.columns * EAVES_EXPOSURE) return null;
    return { region, fromDoorway: survey.parts[survey.found[0]!] === Part.THRESHOLD, zone: null };
  }
}
