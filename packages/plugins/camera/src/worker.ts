import { Trait, add, overlaps, regionOf } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';

/** Publishes the walls round the player, for a camera that avoids them. Posts and fences do not count; roofs do. */
export default defineWorker(contract, (ctx) => {
  const { grid, ports } = ctx;
  const job = ctx.job(
    'walls',
    function* () {
      if (!ports.watch.value) return ports.walls.set(null);
      const { corner, size } = ports.watch.value;
      const bits = new Int32Array(size ** 3 / 32);
      let at = 0;
      for (let x = corner[0]; x < corner[0] + size; x++) {
        for (let z = corner[2]; z < corner[2] + size; z++) {
          for (let y = corner[1]; y < corner[1] + size; y += 32)
            bits[at++] =
              grid.column(x, y, z, Trait.SOLID_CUBE) |
              (grid.column(x, y, z, Trait.SOLID) & grid.column(x, y, z, Trait.ROOF));
        }
        if (x % 16 === 0) yield;
      }
      ports.walls.set({ corner, size, bits }, [bits.buffer]);
    },
    { urgent: true },
  );
  ports.watch.on(() => job.start());
  ctx.voxels.onEdit(({ boxes }) => {
    const watched = ports.watch.value;
    const cube = watched && { min: watched.corner, max: add(watched.corner, [1, 1, 1], watched.size) };
    if (cube && boxes.some((box) => overlaps(regionOf(box), cube))) job.start();
  });
  ctx.voxels.onRedefine(() => {
    if (ports.watch.value) job.start();
  });
});
