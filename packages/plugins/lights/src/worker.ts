import {
  type Box,
  CHUNK,
  CHUNK_CELLS,
  type Vec3,
  add,
  chunkCoords,
  dot,
  eachChunkIn,
  grow,
  overlaps,
  regionOf,
  scale,
} from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { COVER_HEIGHT, type ChunkLight, SKY_STEPS, lightChunk } from './chunk-light.ts';
import contract, { type Lit, REACH } from './contract.ts';

export { lightChunk };

/** A first edit is lit at once. In a run of edits, light is worked out again only this often. */
const REST_MS = 150;
const REST_TICKS = 9;

/** The smallest box that holds all that differs, so that an edit sends a few hundred bytes and not the whole chunk. */
function difference(coords: Vec3, now: ChunkLight, before: ChunkLight | undefined): Lit | undefined {
  const corner = scale(coords, CHUNK);
  if (!before) return { corner, size: [CHUNK, CHUNK, CHUNK], colours: now.colours.slice(), sky: now.sky.slice() };
  const words = new Uint32Array(now.colours.buffer);
  const oldWords = new Uint32Array(before.colours.buffer);
  let xs = 0;
  let ys = 0;
  let zs = 0;
  for (let at = 0; at < CHUNK_CELLS; at++) {
    if (words[at] === oldWords[at] && now.sky[at] === before.sky[at]) continue;
    xs |= 1 << (at >> 10);
    zs |= 1 << (at >> 5);
    ys |= 1 << at;
  }
  if (xs === 0) return undefined;
  const low = [xs, ys, zs].map((bits) => 31 - Math.clz32(bits & -bits)) as unknown as Vec3;
  const size = [xs, ys, zs].map((bits, axis) => 32 - Math.clz32(bits) - low[axis]!) as unknown as Vec3;
  const sky = new Uint8Array(size[0] * size[1] * size[2]);
  const colours = new Uint8Array(sky.length * 4);
  for (let column = 0; column < size[0] * size[2]; column++) {
    const from = ((low[0] + Math.floor(column / size[2])) << 10) | ((low[2] + (column % size[2])) << 5) | low[1];
    sky.set(now.sky.subarray(from, from + size[1]), column * size[1]);
    colours.set(now.colours.subarray(from * 4, (from + size[1]) * 4), column * size[1] * 4);
  }
  return { corner: add(corner, low), size, colours, sky };
}

export default defineWorker(contract, (ctx) => {
  const { ports } = ctx;
  /** The chunks in reach, with what the main thread has of each. */
  let sent = new Map<number, ChunkLight | undefined>();
  let stale = new Set<number>();
  let epoch = -1;
  /** The space that those chunks fill. */
  let reach: Box | undefined;

  const job = ctx.job('light', function* () {
    for (const key of [...stale]) {
      if (!stale.has(key)) continue;
      stale.delete(key);
      const light = yield* lightChunk(ctx.grid, chunkCoords(key), ctx.options.range);
      if (!sent.has(key)) continue;
      const lit = difference(chunkCoords(key), light, sent.get(key));
      sent.set(key, light);
      if (lit) ports.lit.emit(lit, [lit.colours.buffer, lit.sky.buffer]);
      yield;
    }
  });

  ports.watch.on((watch) => {
    const keys: number[] = [];
    reach = undefined;
    if (watch) {
      const away = (key: number) => add(chunkCoords(key), watch.chunk, -1);
      const corners = { min: scale(add(watch.chunk, REACH, -1), CHUNK), max: scale(add(watch.chunk, REACH), CHUNK) };
      eachChunkIn(corners, (key) => keys.push(key));
      reach = { min: corners.min, max: add(corners.max, [1, 1, 1], CHUNK) };
      keys.sort((a, b) => dot(away(a), away(a)) - dot(away(b), away(b)));
    }
    const kept = watch?.epoch === epoch ? sent : undefined;
    epoch = watch?.epoch ?? -1;
    sent = new Map(keys.map((key) => [key, kept?.get(key)]));
    stale = new Set(keys.filter((key) => stale.has(key) || !sent.get(key)));
    job.start();
  });

  function spoil(key: number): void {
    if (sent.has(key)) stale.add(key);
  }
  function spoilAll(): void {
    for (const key of sent.keys()) stale.add(key);
  }
  const last = { time: -Infinity, tick: 0 };
  ctx.system('publish', () => {
    if (stale.size === 0 || (performance.now() - last.time < REST_MS && ctx.tick - last.tick < REST_TICKS)) return;
    last.time = performance.now();
    last.tick = ctx.tick;
    job.start();
  });
  ctx.onOptions(spoilAll);
  ctx.voxels.onRedefine(spoilAll);
  ctx.voxels.onEdit(({ boxes }) => {
    if (!reach) return;
    for (const box of boxes) {
      const { min, max } = grow(box, Math.max(ctx.options.range + 4, SKY_STEPS));
      const affected = { min: add(min, [0, -COVER_HEIGHT, 0]), max };
      if (overlaps(regionOf(affected), reach)) eachChunkIn(affected, spoil);
    }
  });
});
