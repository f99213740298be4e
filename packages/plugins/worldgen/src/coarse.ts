/** Version 1's land as it is seen from afar. No save depends on it. */
import { coverAt, heightAt } from './ground.ts';
import { WIDEST_WITH_HOUSES, addCoarseHouse, houseAt } from './houses.ts';
import { SPACING, SPREAD, treeIn } from './trees.ts';
import type { Layer, World } from './world.ts';

export function coarseColumn(world: World, cornerX: number, cornerZ: number, size: number, layer: Layer): void {
  const { blocks, options } = world;
  const x = cornerX + (size >> 1);
  const z = cornerZ + (size >> 1);
  const house = size <= WIDEST_WITH_HOUSES ? houseAt(world, x, z) : undefined;
  if (house && addCoarseHouse(world, house, x, z, layer)) return;
  const height = heightAt(world, x, z);
  layer(height, coverAt(world, x, z, height, 0));
  layer(options.seaLevel, blocks.water);

  // A crown can reach a little into the squares before its own. Only the nearest square is asked.
  const tree = treeIn(world, Math.floor((x + 1) / SPACING), Math.floor((z + 1) / SPACING));
  if (!tree) return;
  const away = Math.max(Math.abs(x - tree.x), Math.abs(z - tree.z));
  if (away > SPREAD) return;
  if (size <= 2) layer(tree.y + tree.trunk, away <= 1 ? blocks.trunk : 0);
  layer(tree.y + tree.trunk + (away <= 1 ? 4 : 3), tree.leaves);
}
