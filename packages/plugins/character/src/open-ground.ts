import { CHUNK, Trait, type Vec3, chunkKey, clamp } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { insideEdge, isPastEdge } from './edge.ts';

/** About this many spots are tried along each side of a map. */
const MOST_SAMPLES = 96;
/** Height counts only this far from the usual one, so that a stray cell far below never beats level ground. */
const HEIGHT_THAT_COUNTS = 120;
/** A stack of more chunks than this is thinned out before it is searched. */
const TALL_STACK = 8;

interface Spot {
  readonly feet: Vec3;
  /** How many of the four places round it are at another height. */
  readonly uneven: number;
}

/** A column of chunks. `layers` are the heights, in chunks and from the top, of those that hold anything. */
interface Stack {
  readonly cx: number;
  readonly cz: number;
  layers: number[];
}

/** A spot under the sky for a map with no spawn marker: level if possible, low rather than on a roof, and near the middle. */
export function openGround(grid: ReadonlyGrid, radius: number): Vec3 {
  const { bounds } = grid;
  if (!bounds) return [0.5, 0, 0.5];
  const spots = sampleSpots(grid, Math.ceil(radius));
  if (spots.length > 0) return bestOf(spots).feet;
  const aboveAll = bounds.max[1] + 1;
  return insideEdge(grid.endless ? [0.5, aboveAll, 0.5] : [bounds.min[0] + 0.5, aboveAll, bounds.min[2] + 0.5]);
}

function sampleSpots(grid: ReadonlyGrid, reach: number): Spot[] {
  const stacks = stacksOf(grid);
  function topAt(x: number, z: number): number {
    for (const cy of stacks.get(chunkKey(x >> 5, 0, z >> 5))?.layers ?? []) {
      const bits = grid.column(x, cy * CHUNK, z, Trait.SOLID);
      if (bits !== 0) return (cy + 1) * CHUNK - Math.clz32(bits);
    }
    return -Infinity;
  }

  const stride = Math.ceil(Math.sqrt((stacks.size * CHUNK ** 2) / MOST_SAMPLES ** 2));
  const spots: Spot[] = [];
  for (const { cx, cz } of stacks.values()) {
    for (let x = cx * CHUNK; x < (cx + 1) * CHUNK; x += stride) {
      for (let z = cz * CHUNK; z < (cz + 1) * CHUNK; z += stride) {
        const y = topAt(x, z);
        const feet: Vec3 = [x + 0.5, y, z + 0.5];
        if (y === -Infinity || isPastEdge(feet)) continue;
        const around = [topAt(x - reach, z), topAt(x + reach, z), topAt(x, z - reach), topAt(x, z + reach)];
        spots.push({ feet, uneven: around.filter((other) => other !== y).length });
      }
    }
  }
  return spots;
}

/** The stacks to search, by the key of their chunk at height 0. In an endless world that is the one at the origin. */
function stacksOf(grid: ReadonlyGrid): Map<number, Stack> {
  if (grid.endless) return new Map([[chunkKey(0, 0, 0), { cx: 0, cz: 0, layers: [...grid.layersAt(0, 0)] }]]);
  const stacks = new Map<number, Stack>();
  for (const { coords } of grid.chunks()) {
    const [cx, cy, cz] = coords;
    const key = chunkKey(cx, 0, cz);
    const stack = stacks.get(key);
    if (stack) stack.layers.push(cy);
    else stacks.set(key, { cx, cz, layers: [cy] });
  }
  for (const stack of stacks.values()) {
    stack.layers.sort((a, b) => b - a);
    if (stack.layers.length > TALL_STACK) stack.layers = layersUnderSky(grid, stack);
  }
  return stacks;
}

/** The layers that hold the highest solid cell of at least one column of cells. */
function layersUnderSky(grid: ReadonlyGrid, { cx, cz, layers }: Stack): number[] {
  const covered = new Uint8Array(CHUNK ** 2);
  const found: number[] = [];
  for (const cy of layers) {
    const mask = grid.chunk(cx, cy, cz).mask(Trait.SOLID);
    let coversMore = false;
    for (let column = 0; column < covered.length; column++) {
      if (mask[column] === 0 || covered[column]) continue;
      covered[column] = 1;
      coversMore = true;
    }
    if (coversMore) found.push(cy);
  }
  return found;
}

function bestOf(spots: readonly Spot[]): Spot {
  const mean = (axis: 0 | 2) => spots.reduce((sum, { feet }) => sum + feet[axis], 0) / spots.length;
  const middleX = mean(0);
  const middleZ = mean(2);
  const heights = Float64Array.from(spots, ({ feet }) => feet[1]).sort();
  const usualHeight = heights[heights.length >> 1]!;

  function costOf({ feet: [x, y, z], uneven }: Spot): number {
    const height = clamp(y - usualHeight, -HEIGHT_THAT_COUNTS, HEIGHT_THAT_COUNTS);
    return uneven * 1000 + height * 4 + Math.abs(x - middleX) + Math.abs(z - middleZ);
  }
  return spots.reduce((best, spot) => (costOf(spot) < costOf(best) ? spot : best));
}
