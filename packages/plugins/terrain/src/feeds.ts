/** The order in which chunks are first meshed. */
import { CHUNK, chunkCoords, chunkKey } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Disc } from './contract.ts';

export interface Feed {
  /** Meshes what is missing, nearest first, and drops what is too far. Before each chunk it yields how far out all is done. */
  run(view: Disc): Generator<number>;
  /** Whether a chunk is one that the main thread has or is being given. */
  covers(cx: number, cz: number): boolean;
  /** The share done of what the first frame waits for, if all is done out to `radius`. */
  progress(radius: number, view: Disc): number;
}

export interface Meshes {
  make(key: number): void;
  /** Every chunk of this column has been made. */
  finish(column: number): void;
  /** Drops every mesh in a column of chunks. */
  drop(column: number): void;
}

export const columnKey = (cx: number, cz: number): number => chunkKey(cx, 0, cz);

/** From a point to the nearest edge of a column of chunks. */
const gap = ({ x, z }: Disc, cx: number, cz: number) =>
  Math.hypot(Math.max(0, cx * CHUNK - x, x - (cx + 1) * CHUNK), Math.max(0, cz * CHUNK - z, z - (cz + 1) * CHUNK));

/** A map with an edge is meshed whole. */
export function wholeFeed(grid: ReadonlyGrid, meshes: Meshes): Feed {
  const left = new Set(grid.chunks());
  const total = left.size;
  return {
    covers: () => true,
    progress: () => (total > 0 ? 1 - left.size / total : 1),
    *run(view) {
      const nearestFirst = Array.from(
        left,
        (chunk) => [gap(view, chunk.coords[0], chunk.coords[2]), chunk] as const,
      ).sort(([a], [b]) => a - b);
      for (const [distance, chunk] of nearestFirst) {
        yield distance;
        left.delete(chunk);
        meshes.make(chunk.key);
      }
      yield Infinity;
    },
  };
}

/** The first frame of an endless world waits for this many cells round the player. The rest comes during play. */
const FIRST_RADIUS = 128;
/** A column goes only when it is this much further than the view, so that pacing to and fro remeshes nothing. */
const KEEP_BEYOND = CHUNK * 2;

/** `begun` are the columns that have meshes already. */
export function streamFeed(grid: ReadonlyGrid, meshes: Meshes, begun: Iterable<number>): Feed & { forget(): void } {
  const columns = new Map<number, { cx: number; cz: number; whole: boolean }>();
  for (const key of begun) {
    const [cx, , cz] = chunkCoords(key);
    columns.set(key, { cx, cz, whole: false });
  }
  return {
    covers: (cx, cz) => columns.has(columnKey(cx, cz)),
    progress: (radius, view) => Math.min(1, radius / Math.min(FIRST_RADIUS, view.radius)) ** 2,
    forget() {
      for (const column of columns.values()) column.whole = false;
    },
    *run(view) {
      for (const [key, { cx, cz }] of columns) {
        if (gap(view, cx, cz) <= view.radius + KEEP_BEYOND) continue;
        columns.delete(key);
        meshes.drop(key);
      }
      const missing: [distance: number, cx: number, cz: number][] = [];
      for (let cx = (view.x - view.radius) >> 5; cx <= (view.x + view.radius) >> 5; cx++) {
        for (let cz = (view.z - view.radius) >> 5; cz <= (view.z + view.radius) >> 5; cz++) {
          const distance = gap(view, cx, cz);
          if (distance < view.radius && !columns.get(columnKey(cx, cz))?.whole) missing.push([distance, cx, cz]);
        }
      }
      for (const [distance, cx, cz] of missing.sort(([a], [b]) => a - b)) {
        const column = { cx, cz, whole: false };
        columns.set(columnKey(cx, cz), column);
        for (const cy of grid.layersAt(cx, cz)) {
          // The mesher reads the neighbours. Making them one at a time keeps each step of the job short.
          for (let side = 0; side < 9; side++) {
            for (let dy = -1; dy <= 1; dy++) grid.chunk(cx + (side % 3) - 1, cy + dy, cz + Math.floor(side / 3) - 1);
            yield distance;
          }
          meshes.make(chunkKey(cx, cy, cz));
        }
        column.whole = true;
        meshes.finish(columnKey(cx, cz));
      }
      yield view.radius;
    },
  };
}
