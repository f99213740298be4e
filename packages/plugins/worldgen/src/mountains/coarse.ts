/** The land as it is seen from afar. No save depends on it. */
import { type House, WIDEST_WITH_HOUSES, addCoarseHouse } from '../houses.ts';
import type { Layer } from '../world.ts';
import type { Highlands } from './blocks.ts';
import { houseAt } from './hamlets.ts';
import { type Site, siteAt } from './relief.ts';
import { SQUARE, crownOf, spotAt, treeOn, withinCrown } from './woods.ts';

export function coarseColumn(world: Highlands, cornerX: number, cornerZ: number, size: number, layer: Layer): void {
  const { blocks, options } = world;
  const x = cornerX + (size >> 1);
  const z = cornerZ + (size >> 1);
  const site = siteAt(world, x, z);
  const house = site.isGrassy && size <= WIDEST_WITH_HOUSES ? houseAt(world, x, z) : undefined;
  if (house && addCoarseHouse(world, house, x, z, layer)) return;
  // A step between wide columns stands for many small ones, and each of those shows the cover.
  layer(site.height, site.cover);
  layer(options.seaLevel, blocks.water);
  if (site.isGrassy) addCrown(world, x, z, size, site, house, layer);
}

function addCrown(
  world: Highlands,
  x: number,
  z: number,
  size: number,
  site: Site,
  house: House | undefined,
  layer: Layer,
): void {
  const spot = spotAt(world, x, z);
  if (size >= SQUARE) {
    const tree = treeOn(world, spot, site, house);
    // A lone tree would grow to the column's width, so only woods are kept.
    if (tree && site.woods > 0.15) layer(tree.y + tree.tall * 0.7, tree.leaves);
    return;
  }
  const squared = withinCrown(spot, x, z);
  const tree = squared >= 0 && treeOn(world, spot, siteAt(world, spot.x, spot.z), house);
  if (!tree) return;
  const [bottom, top] = crownOf(world, tree, Math.max(0, squared - size / 2));
  if (size <= 2) layer(bottom, squared <= 1 ? world.blocks.trunk : 0);
  layer(top, tree.leaves);
}
