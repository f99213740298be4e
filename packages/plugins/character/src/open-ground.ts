import { Trait, type Vec3 } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';

const MOST_SAMPLES = 96;

/** A spot under the sky for a map with no spawn marker: level if possible, low rather than on a roof, and near the middle. */
export function openGround(grid: ReadonlyGrid, radius: number): Vec3 {
  const { bounds } = grid;
  if (!bounds) return [0.5, 0, 0.5];
  const { min, max } = bounds;
  const tops = new Map<string, number>();
  for (const {
    coords: [cx, cy, cz],
  } of grid.chunks())
    tops.set(`${cx} ${cz}`, Math.max(cy, tops.get(`${cx} ${cz}`) ?? cy));
  const topAt = (x: number, z: number) => {
    for (let y = (tops.get(`${x >> 5} ${z >> 5}`) ?? -Infinity) * 32; y >= min[1]; y -= 32) {
      const bits = grid.column(x, y, z, Trait.SOLID);
      if (bits !== 0) return y + 32 - Math.clz32(bits);
    }
    return -Infinity;
  };

  const stride = Math.ceil(Math.sqrt((tops.size * 1024) / MOST_SAMPLES ** 2));
  const reach = Math.ceil(radius);
  const spots: { feet: Vec3; uneven: number }[] = [];
  for (const key of tops.keys()) {
    const [x0, z0] = key.split(' ').map((part) => Number(part) * 32) as [number, number];
    for (let x = x0; x < x0 + 32; x += stride) {
      for (let z = z0; z < z0 + 32; z += stride) {
        const y = topAt(x, z);
        if (y === -Infinity) continue;
        const uneven = [topAt(x - reach, z), topAt(x + reach, z), topAt(x, z - reach), topAt(x, z + reach)].filter(
          (other) => other !== y,
        ).length;
        spots.push({ feet: [x + 0.5, y, z + 0.5], uneven });
      }
    }
  }
  const mean = (axis: 0 | 2) => spots.reduce((sum, { feet }) => sum + feet[axis], 0) / spots.length;
  const [middleX, middleZ] = [mean(0), mean(2)];
  const cost = ({ feet, uneven }: (typeof spots)[number]) =>
    uneven * 1000 + feet[1] * 4 + Math.abs(feet[0] - middleX) + Math.abs(feet[2] - middleZ);
  const fallback = { feet: [min[0] + 0.5, max[1] + 1, min[2] + 0.5] as Vec3, uneven: Infinity };
  return spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), fallback).feet;
}
