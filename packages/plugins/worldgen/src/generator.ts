import { CHUNK, type Vec3, chunkKey } from '@gable/core';
import type { ChunkGenerator } from '@gable/physics-worker';
import { digCaves } from './caves.ts';
import { coarseColumn } from './coarse.ts';
import type contract from './contract.ts';
import { HIGHEST, type Relief, addGround, heightAt, reliefOf } from './ground.ts';
import { type House, PLOT, addHouse, houseAt } from './houses.ts';
import { mountains } from './mountains/land.ts';
import { TALLEST_TREE, type Tree, addTree, treesNear } from './trees.ts';
import { Canvas, type World, worldOf } from './world.ts';

/** A column's chunks are made at about the same time, and share what is seen from above. */
const MOST_COLUMNS_KEPT = 64;

/** At the door of the nearest house, or else at the origin. */
function spawnIn(world: World): Vec3 {
  for (let ring = 0; ring < 12; ring++) {
    for (let plot = 0; plot < (ring * 2 + 1) ** 2; plot++) {
      const house = houseAt(
        world,
        ((plot % (ring * 2 + 1)) - ring) * PLOT,
        (Math.floor(plot / (ring * 2 + 1)) - ring) * PLOT,
      );
      if (house) return [house.x + 6, house.y, house.z + 10.5];
    }
  }
  return [0.5, heightAt(world, 0, 0) + TALLEST_TREE, 0.5];
}

/** Version 1: hills, seas and woods. */
const hills: ChunkGenerator<typeof contract> = (setup) => {
  const world = worldOf(setup);
  const columns = new Map<number, { relief: Relief; trees: Tree[]; house: House | undefined }>();
  return {
    bottom: 0,
    top: HIGHEST + TALLEST_TREE,
    spawn: spawnIn(world),
    fill(cells, cx, cy, cz) {
      const key = chunkKey(cx, 0, cz);
      const x0 = cx * CHUNK;
      const z0 = cz * CHUNK;
      if (!columns.has(key))
        columns.set(key, {
          relief: reliefOf(world, x0, z0),
          trees: treesNear(world, x0, z0),
          house: houseAt(world, x0, z0),
        });
      const { relief, trees, house } = columns.get(key)!;
      if (columns.size > MOST_COLUMNS_KEPT) columns.delete(columns.keys().next().value!);
      const canvas = new Canvas(cells, cx, cy, cz);
      addGround(world, canvas, relief);
      if (world.options.caves) digCaves(world, canvas, relief);
      for (const tree of trees) addTree(world, canvas, tree);
      if (house) addHouse(world, canvas, house);
    },
    coarse: (x, z, size, layer) => coarseColumn(world, x, z, size, layer),
  };
};

export const generator: ChunkGenerator<typeof contract> = (setup) =>
  setup.version === 2 ? mountains(setup) : hills(setup);
