import { CHUNK, CHUNK_CELLS, Trait, type Vec3, cellIndex, rgb, scale } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { spread } from './spread.ts';

/** Cells that daylight reaches in from an opening. */
export const SKY_STEPS = 8;
/** A roof further up than this, such as an island in the sky, leaves the ground in daylight. */
export const COVER_HEIGHT = 16;
/** Lamps of one block within a cube of this side shine as one, so that a lake of them costs no more than a few. */
const GROUP = 4;
/** A way round a corner counts for this much a step, where that is more than the straight line. */
const DETOUR = 0.62;

export interface ChunkLight {
  readonly colours: Uint8Array;
  readonly sky: Uint8Array;
}

const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);

/** The cells of a column that have a roof within `COVER_HEIGHT` above them. */
function covered(grid: ReadonlyGrid, x: number, y: number, z: number): number {
  let low = grid.column(x, y + 1, z, Trait.SHADE);
  let high = grid.column(x, y + 33, z, Trait.SHADE);
  for (let by = 1; by < COVER_HEIGHT; by *= 2) {
    low |= (low >>> by) | (high << (32 - by));
    high |= high >>> by;
  }
  return low;
}

function addSky(grid: ReadonlyGrid, [x0, y0, z0]: Vec3, half: number, sky: Uint8Array): void {
  const bottom = y0 + half * 16 - SKY_STEPS;
  const seeds = (x: number, z: number, open: number) => (open === 0 ? 0 : open & ~covered(grid, x, bottom, z));
  spread(
    grid,
    [x0 - SKY_STEPS, bottom, z0 - SKY_STEPS],
    CHUNK + SKY_STEPS * 2,
    SKY_STEPS,
    seeds,
    (x, z, cells, step) => {
      if (((x - x0) | (z - z0)) & ~31) return;
      const column = cellIndex(x, half * 16, z);
      const level = 255 * (1 - step / (SKY_STEPS + 1));
      for (let bits = (cells >>> SKY_STEPS) & 0xffff; bits !== 0; bits &= bits - 1)
        sky[column + lowestBit(bits)] = level;
    },
  );
}

function lampsNear(grid: ReadonlyGrid, [cx, cy, cz]: Vec3, range: number): { cell: Vec3; block: number }[] {
  const lamps = new Map<string, { cell: Vec3; block: number }>();
  for (let side = 0; side < 27; side++) {
    const at = [cx + (side % 3) - 1, cy + (Math.floor(side / 3) % 3) - 1, cz + Math.floor(side / 9) - 1] as const;
    const chunk = grid.chunk(...at);
    const mask = chunk.mask(Trait.GLOW);
    for (let column = 0; column < mask.length; column++) {
      for (let bits = mask[column]!; bits !== 0; bits &= bits - 1) {
        const cell = [
          at[0] * CHUNK + (column >> 5),
          at[1] * CHUNK + lowestBit(bits),
          at[2] * CHUNK + (column & 31),
        ] as const;
        if (cell.some((part, axis) => Math.abs(part - ([cx, cy, cz][axis]! * CHUNK + 15.5)) > 15.5 + range)) continue;
        const block = chunk.cells[cellIndex(...cell)]!;
        const group = `${block} ${cell.map((part) => Math.floor(part / GROUP)).join()}`;
        if (!lamps.has(group) && !isBuried(grid, cell)) lamps.set(group, { cell, block });
      }
    }
  }
  return [...lamps.values()];
}

const isBuried = (grid: ReadonlyGrid, [x, y, z]: Vec3) =>
  [-1, 1].every(
    (by) =>
      grid.is(x + by, y, z, Trait.OPAQUE) && grid.is(x, y + by, z, Trait.OPAQUE) && grid.is(x, y, z + by, Trait.OPAQUE),
  );

function addLamp(
  grid: ReadonlyGrid,
  [x0, y0, z0]: Vec3,
  [lx, ly, lz]: Vec3,
  block: number,
  range: number,
  sums: Float32Array,
): void {
  const { colour, glow } = grid.palette.blocks[block]!;
  const [red, green, blue] = [16, 8, 0].map(
    (shift) => (((rgb(colour) >> shift) & 255) / 255) ** 2.2 * glow,
  ) as unknown as Vec3;
  const seeds = (x: number, z: number) => (x === lx && z === lz ? 1 << 16 : 0);
  spread(grid, [lx - range, ly - 16, lz - range], range * 2 + 1, range / DETOUR, seeds, (x, z, cells, step) => {
    if (((x - x0) | (z - z0)) & ~31) return;
    for (let bits = cells; bits !== 0; bits &= bits - 1) {
      const y = ly - 16 + lowestBit(bits);
      const distance = Math.max(Math.sqrt((x - lx) ** 2 + (y - ly) ** 2 + (z - lz) ** 2), step * DETOUR);
      if ((y - y0) & ~31 || distance >= range) continue;
      const at = cellIndex(x, y, z) * 3;
      const share = 1.6 * (1 - distance / range) ** 2;
      sums[at]! += red * share;
      sums[at + 1]! += green * share;
      sums[at + 2]! += blue * share;
    }
  });
}

/** The light in one chunk: a pure function of the cells round it. It yields between lamps. */
export function* lightChunk(grid: ReadonlyGrid, coords: Vec3, range: number): Generator<void, ChunkLight> {
  const corner = scale(coords, CHUNK);
  const light = { colours: new Uint8Array(CHUNK_CELLS * 4), sky: new Uint8Array(CHUNK_CELLS) };
  if (
    grid
      .chunk(...coords)
      .mask(Trait.OPAQUE)
      .every((column) => column === -1)
  )
    return light;
  for (const half of [0, 1]) {
    addSky(grid, corner, half, light.sky);
    yield;
  }

  const lamps = lampsNear(grid, coords, range);
  const sums = lamps.length > 0 ? new Float32Array(CHUNK_CELLS * 3) : undefined;
  for (const { cell, block } of lamps) {
    addLamp(grid, corner, cell, block, range, sums!);
    yield;
  }

  const opaque = grid.chunk(...coords).mask(Trait.OPAQUE);
  for (let at = 0; at < CHUNK_CELLS; at++) {
    if ((opaque[at >> 5]! >>> at) & 1) continue;
    light.colours[at * 4 + 3] = 255;
    if (sums)
      for (let part = 0; part < 3; part++)
        light.colours[at * 4 + part] = Math.min(255, Math.sqrt(sums[at * 3 + part]! / 2) * 255);
  }
  return light;
}
