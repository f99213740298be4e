import { between, chance, noise3 } from './noise.ts';
import type { Canvas, WorldWith } from './world.ts';

/** Noise is taken every four cells, and blended between. */
const POINTS = 9;
/** A tunnel is where two noises are both this near their middle. */
const BORE = 0.062;
const FLOOR = 3;
const CEILING = 63;
const fields = [new Float64Array(POINTS ** 3), new Float64Array(POINTS ** 3)] as const;
const CORNERS = [0, 1, 9, 10, 81, 82, 90, 91];

function nearMiddle(field: Float64Array, first: number): boolean {
  let low = Infinity;
  let high = -Infinity;
  for (const corner of CORNERS) {
    low = Math.min(low, field[first + corner]!);
    high = Math.max(high, field[first + corner]!);
  }
  return low < BORE && high > -BORE;
}

function blend(field: Float64Array, first: number, x: number, y: number, z: number): number {
  const near = between(
    between(field[first]!, field[first + 1]!, y),
    between(field[first + 9]!, field[first + 10]!, y),
    z,
  );
  const far = between(
    between(field[first + 81]!, field[first + 82]!, y),
    between(field[first + 90]!, field[first + 91]!, y),
    z,
  );
  return between(near, far, x);
}

/** Winding tunnels that open in hillsides, with a crystal here and there. They keep a crust under water. */
export function digCaves(
  { salts, options, blocks }: WorldWith<'stone' | 'crystal'>,
  { cells, x: x0, y: y0, z: z0 }: Canvas,
  { heights, highest }: { readonly heights: ArrayLike<number>; readonly highest: number },
): void {
  if (y0 >= highest || y0 > CEILING) return;
  for (let point = 0; point < POINTS ** 3; point++) {
    const x = x0 + Math.floor(point / 81) * 4;
    const z = z0 + (Math.floor(point / 9) % 9) * 4;
    const y = y0 + (point % 9) * 4;
    fields[0][point] = noise3(salts[6]!, x / 58, y / 26, z / 58) - 0.5;
    fields[1][point] = noise3(salts[7]!, (x * 0.8 + z * 0.6) / 46, y / 22 + 0.5, (z * 0.8 - x * 0.6) / 46) - 0.5;
  }
  for (let box = 0; box < 512; box++) {
    const first = (box >> 6) * 81 + ((box >> 3) & 7) * 9 + (box & 7);
    if (!nearMiddle(fields[0], first) || !nearMiddle(fields[1], first)) continue;
    for (let cell = 0; cell < 64; cell++) {
      const dx = cell >> 4;
      const dz = (cell >> 2) & 3;
      const dy = cell & 3;
      const x = (box >> 6) * 4 + dx;
      const z = ((box >> 3) & 7) * 4 + dz;
      const y = (box & 7) * 4 + dy;
      const height = heights[(x << 5) | z]!;
      if (y0 + y < FLOOR || y0 + y >= (height <= options.seaLevel + 4 ? height - 6 : height)) continue;
      const a = blend(fields[0], first, dx / 4, dy / 4, dz / 4);
      const b = blend(fields[1], first, dx / 4, dy / 4, dz / 4);
      if (a * a + b * b >= BORE * BORE) continue;
      const at = (x << 10) | (z << 5) | y;
      const grows =
        y > 0 &&
        cells[at - 1] === blocks.stone &&
        y0 + y < height - 6 &&
        chance(salts[8]!, x0 + x, z0 + z, y0 + y) < 0.012;
      cells[at] = grows ? blocks.crystal : 0;
    }
  }
}

/** Whether the ground at a cell has been dug away, near enough to keep a tree from standing on nothing. */
export function nearCave({ salts, options }: WorldWith<never>, x: number, y: number, z: number): boolean {
  if (!options.caves || y > CEILING) return false;
  const a = noise3(salts[6]!, x / 58, y / 26, z / 58) - 0.5;
  const b = noise3(salts[7]!, (x * 0.8 + z * 0.6) / 46, y / 22 + 0.5, (z * 0.8 - x * 0.6) / 46) - 0.5;
  return a * a + b * b < (BORE * 1.5) ** 2;
}
