import { CHUNK, Transform, type Vec3, chunkCoords, eachChunkIn, grow } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';
import { meshChunk } from './mesher.ts';
import type { Mesh } from './quads.ts';

export { meshChunk };

export default defineWorker(contract, (ctx) => {
  const { grid, ports } = ctx;
  const unmeshed = new Set(Array.from(grid.chunks(), ({ key }) => key));
  const total = unmeshed.size;
  const edited = new Set<number>();
  const done = new Map<number, Mesh | null>();
  let reset = true;

  function mesh(key: number): void {
    unmeshed.delete(key);
    edited.delete(key);
    done.set(key, meshChunk(grid, ...chunkCoords(key)));
  }

  function startingPoint(): Vec3 {
    const at = ctx.store(Transform).get(ctx.focus() ?? 0);
    return at ? [at.x, at.y, at.z] : (ctx.markers.find(({ kind }) => kind === 'spawn')?.position ?? [0, 0, 0]);
  }

  ctx
    .job('mesh', function* () {
      const from = startingPoint();
      const distance = (key: number) =>
        Math.hypot(...chunkCoords(key).map((part, axis) => (part + 0.5) * CHUNK - from[axis]!));
      const nearestFirst = Array.from(unmeshed, (key) => [distance(key), key] as const).sort(([a], [b]) => a - b);
      for (const [, key] of nearestFirst) if (unmeshed.has(key)) yield mesh(key);
    })
    .start();

  const remesh = ctx.job(
    'remesh',
    function* () {
      for (const key of edited) yield mesh(key);
    },
    { urgent: true },
  );

  // A cell also hides and shades the faces of its neighbours, which may lie in other chunks.
  ctx.voxels.onEdit(({ boxes }) => {
    for (const box of boxes) {
      eachChunkIn(box, (key) => edited.add(key));
      eachChunkIn(grow(box, 1), (key, [x, y, z]) => grid.chunk(x >> 5, y >> 5, z >> 5).filled > 0 && edited.add(key));
    }
    remesh.start();
  });

  ctx.system('publish', () => {
    if (!reset && done.size === 0) return;
    const chunks = [...done];
    ports.meshes.emit(
      { reset, chunks },
      chunks.flatMap(([, made]) => made?.quads.buffer ?? []),
    );
    const progress = total > 0 ? 1 - unmeshed.size / total : 1;
    if (progress !== ports.progress.value) ports.progress.set(progress);
    done.clear();
    reset = false;
  });
});
