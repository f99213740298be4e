import { Trait, add, overlaps, regionOf } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';
import { findPerch } from './perch.ts';

/** Finds the camera a perch, and publishes the walls round it. Posts and fences are no walls; roofs are. */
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
  const perching = ctx.job(
    'perch',
    // oxlint-disable-next-line require-yield -- It is one short step.
    function* () {
      const boom = ports.boom.value;
      if (!boom) return;
      const old = ports.perch.value;
      const continues = old.serial === boom.serial;
      const { rise, share, indoors } = findPerch(grid, boom, continues ? old : undefined);
      const same = continues && rise === old.rise && share === old.share && indoors === old.indoors;
      if (!same) ports.perch.set({ rise, share, indoors, serial: boom.serial });
    },
    { urgent: true },
  );
  function perchAgain(): void {
    if (ports.boom.value) perching.start();
  }
  perchAgain();
  ports.boom.on(perchAgain);
  ctx.voxels.onEdit(perchAgain);
  ctx.voxels.onRedefine(perchAgain);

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
