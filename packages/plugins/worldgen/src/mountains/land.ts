/** Version 2: mountains, rivers, woods and snow. Saved worlds depend on every cell that `fill` makes. */
import { CHUNK, chunkKey } from '@gable/core';
import type { GeneratorSetup, Land } from '@gable/physics-worker';
import { digCaves, nearCave } from '../caves.ts';
import type contract from '../contract.ts';
import { type House, addHouse } from '../houses.ts';
import { chance } from '../noise.ts';
import { Canvas } from '../world.ts';
import { type Highlands, highlandsOf } from './blocks.ts';
import { coarseColumn } from './coarse.ts';
import { houseAt, spawnIn } from './hamlets.ts';
import { HIGHEST, altitudeAt, siteAt, siteFrom } from './relief.ts';
import { SQUARE, TALLEST_TREE, type Tree, addTree, spotAt, treeOn } from './woods.ts';

/** A column's chunks share what is seen from above. This many columns are about three rings round a view of 512. */
const MOST_COLUMNS_KEPT = 400;
const FLOWERS = 0.03;

/** A column of chunks seen from above. The arrays have an entry for each cell, at `x * 32 + z`. */
interface Survey {
  readonly heights: Uint16Array;
  readonly covers: Uint16Array;
  /** The block for a few cells under the cover. */
  readonly unders: Uint16Array;
  /** The flower on the cover, or 0. */
  readonly plants: Uint16Array;
  readonly highest: number;
  readonly trees: readonly Tree[];
  readonly house: House | undefined;
}

function surveyOf(world: Highlands, x0: number, z0: number): Survey {
  const { blocks, salts } = world;
  const wide = CHUNK + 1;
  const altitudes = new Float64Array(wide * wide);
  for (let at = 0; at < altitudes.length; at++) {
    altitudes[at] = altitudeAt(world, x0 + Math.floor(at / wide), z0 + (at % wide));
  }
  const heights = new Uint16Array(CHUNK * CHUNK);
  const covers = new Uint16Array(CHUNK * CHUNK);
  const unders = new Uint16Array(CHUNK * CHUNK);
  const plants = new Uint16Array(CHUNK * CHUNK);
  let highest = 0;
  for (let column = 0; column < heights.length; column++) {
    const x = x0 + (column >> 5);
    const z = z0 + (column & 31);
    const at = (column >> 5) * wide + (column & 31);
    const { height, cover, isGrassy } = siteFrom(
      world,
      x,
      z,
      altitudes[at]!,
      altitudes[at + wide]!,
      altitudes[at + 1]!,
    );
    heights[column] = height;
    covers[column] = cover;
    unders[column] = isGrassy ? blocks.dirt : cover;
    highest = Math.max(highest, height);
    const roll = chance(salts[19]!, x, z);
    if (cover !== blocks.meadow || roll >= FLOWERS || nearCave(world, x, height - 1, z)) continue;
    plants[column] = roll < FLOWERS / 3 ? blocks.poppy : blocks.daisy;
  }
  return { heights, covers, unders, plants, highest, trees: treesIn(world, x0, z0), house: houseAt(world, x0, z0) };
}

/** The rows of squares are shifted along z, so one more square in each can reach into a column of chunks. */
function treesIn(world: Highlands, x0: number, z0: number): Tree[] {
  const trees: Tree[] = [];
  for (let x = x0; x < x0 + CHUNK; x += SQUARE) {
    for (let z = z0; z <= z0 + CHUNK; z += SQUARE) {
      const spot = spotAt(world, x, z);
      const tree = treeOn(world, spot, siteAt(world, spot.x, spot.z), houseAt(world, spot.x, spot.z));
      if (tree) trees.push(tree);
    }
  }
  return trees;
}

function addGround({ blocks, options }: Highlands, { cells, y: y0 }: Canvas, survey: Survey): void {
  const sea = Math.min(CHUNK, options.seaLevel - y0);
  for (let column = 0; column < CHUNK * CHUNK; column++) {
    const first = column * CHUNK;
    const height = survey.heights[column]! - y0;
    let y = 0;
    for (const end = Math.min(CHUNK, height - 4); y < end; y++) cells[first + y] = blocks.stone;
    for (const end = Math.min(CHUNK, height - 1); y < end; y++) cells[first + y] = survey.unders[column]!;
    for (const end = Math.min(CHUNK, height); y < end; y++) cells[first + y] = survey.covers[column]!;
    if (y === height && y < CHUNK) cells[first + y] = survey.plants[column]!;
    for (; y < sea; y++) cells[first + y] = blocks.water;
  }
}

export function mountains(setup: GeneratorSetup<typeof contract>): Land {
  const world = highlandsOf(setup);
  const surveys = new Map<number, Survey>();
  function surveyAt(cx: number, cz: number): Survey {
    const key = chunkKey(cx, 0, cz);
    const survey = surveys.get(key) ?? surveyOf(world, cx * CHUNK, cz * CHUNK);
    surveys.set(key, survey);
    if (surveys.size > MOST_COLUMNS_KEPT) surveys.delete(surveys.keys().next().value!);
    return survey;
  }

  return {
    bottom: 0,
    top: HIGHEST + TALLEST_TREE,
    spawn: spawnIn(world),
    topAt(cx, cz) {
      const { highest, trees, house } = surveyAt(cx, cz);
      const tops = trees.map(({ y, tall }) => y + tall);
      return Math.max(highest, world.options.seaLevel, house ? house.y + 8 : 0, ...tops);
    },
    fill(cells, cx, cy, cz) {
      const survey = surveyAt(cx, cz);
      const canvas = new Canvas(cells, cx, cy, cz);
      addGround(world, canvas, survey);
      if (world.options.caves) digCaves(world, canvas, survey);
      for (const tree of survey.trees) addTree(world, canvas, tree);
      if (survey.house) addHouse(world, canvas, survey.house);
    },
    coarse: (x, z, size, layer) => coarseColumn(world, x, z, size, layer),
  };
}
