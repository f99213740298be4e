import { CHUNK, CHUNK_CELLS, Trait, type Vec3, cellIndex, rgb, scale } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import { type Source, lowestBit, sourcesNear } from './lamps.ts';
import { spread } from './spread.ts';

/** Cells that daylight reaches in from an opening. */
export const SKY_STEPS = 8;
/** A roof further up than this, such as an island in the sky, leaves the ground in daylight. */
export const COVER_HEIGHT = 16;
/** A way round a corner counts for this much a step, where that is more than the straight line. */
const DETOUR = 0.62;
/** Light spreads in a box 32 tall. This leaves as much above the tallest clump, and the longest range lights no further. */
const BELOW_SOURCE = 14;

export interface ChunkLight {
  readonly colours: Uint8Array;
  readonly sky: Uint8Array;
}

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

/** How far a coordinate is outside a range. */
const beyond = (part: number, min: number, max: number) => Math.max(min - part, part - max, 0);

function addSource(grid: ReadonlyGrid, [x0, y0, z0]: Vec3, source: Source, range: number, sums: Float32Array): void {
  const { colour, glow } = grid.palette.blocks[source.block]!;
  const [red, green, blue] = [16, 8, 0].map(
    (shift) => (((rgb(colour) >> shift) & 255) / 255) ** 2.2 * glow * source.count,
  ) as unknown as Vec3;
  const [minX, minY, minZ] = source.bounds.min;
  const [maxX, maxY, maxZ] = source.bounds.max;
  const bottom = minY - BELOW_SOURCE;
  const width = range * 2 + 1 + Math.max(maxX - minX, maxZ - minZ);
  function seeds(x: number, z: number): number {
    if (x < minX || x > maxX || z < minZ || z > maxZ) return 0;
    let bits = 0;
    for (const cell of source.cells) if (cell[0] === x && cell[2] === z) bits |= 1 << (cell[1] - bottom);
    return bits;
  }
  spread(grid, [minX - range, bottom, minZ - range], width, range / DETOUR, seeds, (x, z, cells, step) => {
    if (((x - x0) | (z - z0)) & ~31) return;
    const sideways = beyond(x, minX, maxX) ** 2 + beyond(z, minZ, maxZ) ** 2;
    for (let bits = cells; bits !== 0; bits &= bits - 1) {
      const y = bottom + lowestBit(bits);
      const distance = Math.max(Math.sqrt(sideways + beyond(y, minY, maxY) ** 2), step * DETOUR);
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

  const sources = sourcesNear(grid, coords, range);
  const sums = sources.length > 0 ? new Float32Array(CHUNK_CELLS * 3) : undefined;
  for (const source of sources) {
    addSource(grid, corner, source, range, sums!);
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
