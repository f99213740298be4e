import { Trait, type Vec3, cellAt } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Region } from './contract.ts';
import { cutOut } from './cuts.ts';
import { trimEaves } from './eaves.ts';
import { HIGHEST_HALL, hasWayIn, isWalledIn } from './halls.ts';
import { addNooks, leaveNook } from './nooks.ts';
import { followSlopes } from './storeys.ts';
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

/** The first cell of roof from this cell up, or `Infinity` if the search passes `highest` without one. */
function ceilingOver(grid: ReadonlyGrid, [x, y, z]: Vec3, highest: number): number {
  // In an endless world, reading the sky would make chunks of it.
  const top = Math.min(highest, grid.bounds?.max[1] ?? -Infinity);
  for (let from = y; from <= top; from += 32) {
    const bits = grid.column(x, from, z, Trait.ROOF);
    if (bits !== 0) return from + 31 - Math.clz32(bits & -bits);
  }
  return Infinity;
}

/** Finds rooms, one at a time. It holds a few megabytes of working memory, made when first needed. */
export class RoomFinder {
  #survey: Survey | undefined;

  /**
   * The room of someone who is `height` cells tall, or `null` outdoors. `indoors` says that they walked here within a
   * room that is larger than `maxRegionSize`, so that its door may be out of reach. It is false by default.
   */
  *find(
    grid: ReadonlyGrid,
    feet: Vec3,
    height: number,
    { ceilingHeight, maxRegionSize }: RoomOptions,
    indoors = false,
  ): Generator<void, Room | null> {
    const stature = Math.max(1, Math.ceil(height - 0.01));
    const [x, lowest, z] = cellAt([feet[0], feet[1] + 0.05, feet[2]]);
    const solid = (y: number) => grid.is(x, y, z, Trait.ROOF);
    // On a slab or a stair, the feet are within a filled cell.
    const y = solid(lowest) ? lowest + 1 : lowest;
    let floor = y;
    while (floor > y - stature * HIGHEST_JUMP && !solid(floor - 1)) floor--;
    if (!solid(floor - 1)) floor = y;
    const highest = floor + Math.max(ceilingHeight, HIGHEST_HALL);
    const ceiling = ceilingOver(grid, [x, y, z], highest);
    if (ceiling === y || ceiling > highest) return null;
    // On a rug under a low ceiling, the rug's own cell is part of the storey.
    const level = Math.min(floor, ceiling - stature);

    this.#survey ??= new Survey();
    const survey = this.#survey;
    survey.begin(grid, { x, y, z, level, height, stature, ceilingHeight, mostColumns: maxRegionSize });
    const fromDoorway = survey.parts[survey.found[0]!] === Part.THRESHOLD;
    yield* survey.spread();
    if (!fromDoorway) yield* leaveNook(survey);
    yield* followSlopes(survey);
    yield* addNooks(survey);
    yield* trimEaves(survey);

    const lofty = ceiling > floor + ceilingHeight;
    if (lofty && !indoors && !hasWayIn(survey)) return null;
    const { region, walls } = cutOut(survey, [feet, [feet[0], ceiling, feet[2]]]);
    if (lofty && !isWalledIn(survey, walls)) return null;
    if (walls > region.columns / 2 && survey.exposed.length > region.columns * EAVES_EXPOSURE) return null;
    return { region, fromDoorway, zone: null };
  }
}
