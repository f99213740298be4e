import { CHUNK, Trait, type Vec3, WORLD_LIMIT, add, chunkCoords, dot } from '@gable/core';
import type { ReadonlyChunk, WorkerContext } from '@gable/physics-worker';
import type contract from './contract.ts';
import type { GroundChunk } from './contract.ts';
import { keysRound } from './reach.ts';

const unlessEmpty = (mask: Int32Array) => (mask.some((column) => column !== 0) ? mask.slice() : null);

function groundOf(key: number, chunk: ReadonlyChunk): GroundChunk {
  const solid = unlessEmpty(chunk.mask(Trait.SOLID));
  const cubes = chunk.mask(Trait.SOLID_CUBE);
  const shaped = new Map<number, number>();
  solid?.forEach((bits, column) => {
    for (let left = bits & ~cubes[column]!; left !== 0; left &= left - 1) {
      const cell = column * CHUNK + 31 - Math.clz32(left & -left);
      shaped.set(cell, chunk.cells[cell]!);
    }
  });
  return { key, solid, liquid: unlessEmpty(chunk.mask(Trait.LIQUID)), shaped };
}

const isChunkCoordinate = (part: unknown) => Number.isInteger(part) && Math.abs(part as number) <= WORLD_LIMIT / CHUNK;
const isChunk = (value: unknown): value is Vec3 =>
  Array.isArray(value) && value.length === 3 && value.every(isChunkCoordinate);

/** Keeps the page told of what particles can hit round the camera. It only reads, and is for display alone. */
export function surveyGround(ctx: WorkerContext<typeof contract>): void {
  const { grid, ports } = ctx;
  /** The revision of each chunk that the page has. */
  const sent = new Map<number, number>();
  let middle: Vec3 | undefined;
  let reset = true;
  let seenRevision = grid.revision;

  function send(key: number): void {
    const chunk = grid.chunk(...chunkCoords(key));
    sent.set(key, chunk.revision);
    ports.ground.emit({ reset, middle: middle!, chunks: [groundOf(key, chunk)] });
    reset = false;
  }

  // In an endless world a chunk may have to be made first, so new ones are read between ticks.
  const job = ctx.job('ground', function* () {
    const centre = middle!;
    const distance = (key: number) => {
      const away = add(chunkCoords(key), centre, -1);
      return dot(away, away);
    };
    for (const key of keysRound(centre).sort((a, b) => distance(a) - distance(b))) {
      if (sent.has(key)) continue;
      send(key);
      yield;
    }
  });

  function follow(watched: Vec3): void {
    middle = watched;
    const kept = new Set(keysRound(middle));
    for (const key of sent.keys()) if (!kept.has(key)) sent.delete(key);
    ports.ground.emit({ reset, middle, chunks: [] });
    reset = false;
    job.restart();
  }

  ctx.voxels.onRedefine(() => {
    sent.clear();
    if (middle) job.restart();
  });

  ctx.system('publish', () => {
    const watched = ports.watch.value;
    if (isChunk(watched) && watched.some((part, axis) => part !== middle?.[axis])) follow(watched);
    if (grid.revision === seenRevision) return;
    seenRevision = grid.revision;
    // An edit goes in the same reply as the burst that it made, or chips would land on the block that they came from.
    for (const [key, revision] of sent) if (grid.chunk(...chunkCoords(key)).revision !== revision) send(key);
  });
}
