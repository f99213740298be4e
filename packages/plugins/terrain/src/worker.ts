import { type Box, CHUNK, Transform, chunkCoords, chunkKey } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { capFaces } from './cap-faces.ts';
import contract, { type Disc } from './contract.ts';
import { type Meshes, columnKey, streamFeed, wholeFeed } from './feeds.ts';
import type { withCaves } from './find-caves.ts';
import { meshChunk } from './mesher.ts';
import type { Mesh } from './quads.ts';

export { meshChunk };

/** How far round the player an endless world is meshed where there is no camera. */
const UNSEEN_RADIUS = 48;
/** In the fog at the rim of the view there is no hurry, so a frame gets only a few meshes from there. */
const RIM = CHUNK * 2;
const MOST_AT_THE_RIM = 4;

export default defineWorker(contract, (ctx) => {
  const { grid, ports } = ctx;
  const edited = new Set<number>();
  const done = new Map<number, Mesh | null>();
  /** By column: the chunks that the main thread has a mesh of. */
  const shown = new Map<number, Set<number>>();
  /** The columns that became whole or were dropped since the last reply. */
  const columns = new Map<number, boolean>();
  let reset = true;
  let feedIsNew = true;

  let markCaves: typeof withCaves | undefined;
  async function loadCaves(): Promise<void> {
    markCaves = (await import('./find-caves.ts')).withCaves;
  }
  // Only endless worlds fetch this code. A mesh that is made without it is right too, and has all its caves drawn.
  if (grid.endless) loadCaves().catch(() => {});

  const meshes: Meshes = {
    make(key) {
      const [cx, cy, cz] = chunkCoords(key);
      const plain = meshChunk(grid, cx, cy, cz);
      const mesh = plain && markCaves ? markCaves(grid, [cx, cy, cz], plain) : plain;
      const column = columnKey(cx, cz);
      const keys = shown.get(column) ?? new Set<number>();
      edited.delete(key);
      if (!mesh && !keys.has(key)) return;
      if (mesh) keys.add(key);
      else keys.delete(key);
      shown.set(column, keys);
      done.set(key, mesh);
    },
    finish: (column) => columns.set(column, true),
    drop(column) {
      columns.set(column, false);
      for (const key of shown.get(column) ?? []) done.set(key, null);
      shown.delete(column);
    },
  };

  /** A map with an edge is meshed whole, unless it is large and another plugin draws the distance. */
  function mustStream(): boolean {
    if (grid.endless) return true;
    const { bounds } = grid;
    if (!ports.handedOver.value || !ports.view.value || !bounds) return false;
    const width = Math.max(bounds.max[0] - bounds.min[0], bounds.max[2] - bounds.min[2]);
    return width > ports.view.value.radius * 2;
  }

  let stream = mustStream() ? streamFeed(grid, meshes, []) : undefined;
  let feed = stream ?? wholeFeed(grid, meshes);

  function changeFeed(): void {
    stream = mustStream() ? streamFeed(grid, meshes, shown.keys()) : undefined;
    feed = stream ?? wholeFeed(grid, meshes);
    columns.clear();
    feedIsNew = true;
    view = viewNow();
    readyRadius = 0;
    begin();
  }

  function viewNow(): Disc {
    if (ports.view.value) return ports.view.value;
    const at = ctx.store(Transform).get(ctx.focus() ?? 0);
    const [x, , z] = at
      ? [at.x, at.y, at.z]
      : (ctx.markers.find(({ kind }) => kind === 'spawn')?.position ?? [0, 0, 0]);
    return { x, z, radius: UNSEEN_RADIUS };
  }

  let view = viewNow();
  let readyRadius = 0;
  let steps: Iterator<number, void> | undefined;
  const hasEnough = () =>
    stream && ports.view.value && done.size >= MOST_AT_THE_RIM && readyRadius > Math.max(RIM, view.radius - RIM);
  const meshing = ctx.job('mesh', function* () {
    while (steps && !hasEnough()) {
      const step = steps.next();
      if (step.done) steps = undefined;
      else readyRadius = step.value;
      yield;
    }
  });
  function begin(): void {
    steps = feed.run(view);
    meshing.start();
  }
  begin();

  const remeshing = ctx.job(
    'remesh',
    function* () {
      for (const key of edited) {
        const [cx, , cz] = chunkCoords(key);
        if (feed.covers(cx, cz)) meshes.make(key);
        else edited.delete(key);
        yield;
      }
    },
    { urgent: true },
  );

  /** A cell also hides and shades the faces of its neighbours, which may lie in other chunks. */
  function markEdited({ min, max }: Box): void {
    if (feed.covers(min[0] >> 5, min[2] >> 5)) edited.add(chunkKey(min[0] >> 5, min[1] >> 5, min[2] >> 5));
    for (let cx = (min[0] - 1) >> 5; cx <= (max[0] + 1) >> 5; cx++) {
      for (let cz = (min[2] - 1) >> 5; cz <= (max[2] + 1) >> 5; cz++) {
        // In an endless world, to look at a chunk that is out of view would be to generate it.
        if (!feed.covers(cx, cz)) continue;
        for (let cy = (min[1] - 1) >> 5; cy <= (max[1] + 1) >> 5; cy++) {
          if (grid.chunk(cx, cy, cz).filled > 0) edited.add(chunkKey(cx, cy, cz));
        }
      }
    }
  }

  ctx.voxels.onEdit(({ boxes }) => {
    for (const box of boxes) markEdited(box);
    remeshing.start();
  });

  ctx.voxels.onRedefine(() => {
    if (stream) {
      stream.forget();
      begin();
      return;
    }
    for (const { key } of grid.chunks()) edited.add(key);
    remeshing.start();
  });

  ports.caps.answer((cut) => capFaces(grid, cut));

  function follow(): void {
    const now = viewNow();
    const moved = Math.hypot(now.x - view.x, now.z - view.z);
    if (now.radius === view.radius && moved < CHUNK / 4) return;
    view = now;
    readyRadius = Math.max(0, Math.min(now.radius, readyRadius - moved));
    begin();
  }

  ctx.system('publish', () => {
    if (mustStream() !== (stream !== undefined)) changeFeed();
    if (stream || steps) follow();
    if (steps && !meshing.running) meshing.start();
    if (reset || done.size > 0) {
      const chunks = [...done];
      ports.meshes.emit(
        { reset, chunks },
        chunks.flatMap(([, made]) => made?.quads.buffer ?? []),
      );
      done.clear();
      reset = false;
    }
    if (feedIsNew || columns.size > 0) {
      ports.columns.emit({
        reset: feedIsNew,
        streamed: stream !== undefined,
        endless: grid.endless,
        columns: [...columns],
      });
      columns.clear();
      feedIsNew = false;
    }
    const progress = Math.max(ports.progress.value, feed.progress(readyRadius, view));
    if (progress !== ports.progress.value || progress === 0) ports.progress.set(progress);
    const ready = ports.ready.value;
    if (ready.radius !== readyRadius || ready.x !== view.x || ready.z !== view.z)
      ports.ready.set({ x: view.x, z: view.z, radius: readyRadius });
  });
});
