import { CHUNK, Transform, chunkCoords, eachChunkIn, grow } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { type Disc } from './contract.ts';
import { type Meshes, columnKey, streamFeed, wholeFeed } from './feeds.ts';
import { meshChunk } from './mesher.ts';
import type { Mesh } from './quads.ts';

export { meshChunk };

/** How far round the player an endless world is meshed where there is no camera. */
const UNSEEN_RADIUS = 48;
/** In the fog at the rim of the view there is no hurry, so a frame gets only a few meshes from there. */
const [RIM, MOST_AT_THE_RIM] = [CHUNK * 2, 4];

export default defineWorker(contract, (ctx) => {
  const { grid, ports } = ctx;
  const edited = new Set<number>();
  const done = new Map<number, Mesh | null>();
  /** By column: the chunks that the main thread has a mesh of. */
  const shown = new Map<number, Set<number>>();
  let reset = true;

  const meshes: Meshes = {
    make(key) {
      const [cx, cy, cz] = chunkCoords(key);
      const [mesh, column] = [meshChunk(grid, cx, cy, cz), columnKey(cx, cz)];
      edited.delete(key);
      if (mesh) shown.set(column, (shown.get(column) ?? new Set<number>()).add(key));
      if (mesh || shown.get(column)?.delete(key)) done.set(key, mesh);
    },
    drop(column) {
      for (const key of shown.get(column) ?? []) done.set(key, null);
      shown.delete(column);
    },
  };
  const stream = grid.endless ? streamFeed(grid, meshes) : undefined;
  const feed = stream ?? wholeFeed(grid, meshes);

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
        yield feed.covers(cx, cz) ? meshes.make(key) : edited.delete(key);
      }
    },
    { urgent: true },
  );

  // A cell also hides and shades the faces of its neighbours, which may lie in other chunks.
  ctx.voxels.onEdit(({ boxes }) => {
    for (const box of boxes) {
      eachChunkIn(box, (key) => edited.add(key));
      eachChunkIn(grow(box, 1), (key, [x, y, z]) => grid.chunk(x >> 5, y >> 5, z >> 5).filled > 0 && edited.add(key));
    }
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

  function follow(): void {
    const now = viewNow();
    const moved = Math.hypot(now.x - view.x, now.z - view.z);
    if (now.radius === view.radius && moved < CHUNK / 4) return;
    [view, readyRadius] = [now, Math.max(0, Math.min(now.radius, readyRadius - moved))];
    begin();
  }

  ctx.system('publish', () => {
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
    const progress = Math.max(ports.progress.value, feed.progress(readyRadius, view));
    if (progress !== ports.progress.value || progress === 0) ports.progress.set(progress);
    const ready = ports.ready.value;
    if (ready.radius !== readyRadius || ready.x !== view.x || ready.z !== view.z)
      ports.ready.set({ x: view.x, z: view.z, radius: readyRadius });
  });
});
