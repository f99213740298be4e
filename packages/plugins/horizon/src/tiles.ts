/** The world seen from above is a quadtree of tiles. Each has 32 by 32 columns, which are twice as wide at each level. */
import { type Box, chunkCoords, chunkKey } from '@gable/core';
import type { Outlook } from './contract.ts';

/** Columns along a tile's side. */
export const SIDE = 32;
/** A column is `2 ** level` cells wide. At the coarsest level it is as wide as a chunk. */
export const FINEST = 1;
export const COARSEST = 5;
/** The terrain keeps its meshes this far beyond its radius, and they can show only where the tiles are the finest. */
const NEAR_MARGIN = 32;

export interface Tile {
  readonly key: number;
  readonly level: number;
  /** Its corner, in cells. */
  readonly x: number;
  readonly z: number;
  /** Cells along its side. */
  readonly width: number;
}

/** The key of the tile of a level that holds a cell. */
export const keyAt = (level: number, x: number, z: number): number =>
  chunkKey(x >> (level + 5), level, z >> (level + 5));

export function tileOf(key: number): Tile {
  const [tx, level, tz] = chunkCoords(key);
  const width = SIDE << level;
  return { key, level, x: tx * width, z: tz * width, width };
}

export const holds = (outer: Tile, inner: Tile): boolean =>
  inner.level <= outer.level && keyAt(outer.level, inner.x, inner.z) === outer.key;

/** From a point to the nearest edge of a tile. */
export function gapTo(tile: Tile, x: number, z: number): number {
  const alongX = Math.max(0, tile.x - x, x - tile.x - tile.width);
  const alongZ = Math.max(0, tile.z - z, z - tile.z - tile.width);
  return Math.hypot(alongX, alongZ);
}

const overlaps = ({ x, z, width }: Tile, { min, max }: Box) =>
  x <= max[0] && x + width > min[0] && z <= max[2] && z + width > min[2];

/** The tiles that cover all that can be seen within the world's bounds, each place once, nearest first. */
export function tilesFor(outlook: Outlook, bounds: Box): Tile[] {
  const { x, z, near, far, sharpness } = outlook;
  const found: { tile: Tile; gap: number }[] = [];

  function visit(level: number, cornerX: number, cornerZ: number): void {
    const tile = tileOf(keyAt(level, cornerX, cornerZ));
    const gap = gapTo(tile, x, z);
    if (gap >= far || !overlaps(tile, bounds)) return;
    const nearestAllowed = Math.max(2 ** level * sharpness, near + NEAR_MARGIN);
    if (level === FINEST || gap >= nearestAllowed) {
      found.push({ tile, gap });
      return;
    }
    const half = tile.width / 2;
    for (let quarter = 0; quarter < 4; quarter++) {
      visit(level - 1, tile.x + (quarter & 1) * half, tile.z + (quarter >> 1) * half);
    }
  }

  const width = SIDE << COARSEST;
  for (let cornerX = Math.floor((x - far) / width) * width; cornerX < x + far; cornerX += width) {
    for (let cornerZ = Math.floor((z - far) / width) * width; cornerZ < z + far; cornerZ += width) {
      visit(COARSEST, cornerX, cornerZ);
    }
  }
  return found.sort((a, b) => a.gap - b.gap).map(({ tile }) => tile);
}
