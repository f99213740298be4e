import { PatchBuilder, type Vec3, add, length, scale } from '@gable/core';
import { type Task, defineWorker } from '@gable/physics-worker';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  /** A layer at a time, from the top. A task does a fixed amount of work a tick, so a large blast replays exactly. */
  function* blast(at: Vec3, radius: number): Task {
    for (let y = radius; y >= -radius; y--) {
      const hole = new PatchBuilder();
      for (let x = -radius; x <= radius; x++) {
        for (let z = -radius; z <= radius; z++) {
          const cell = add(at, [x, y, z]);
          const block = length([x, y, z]) <= radius ? ctx.grid.get(...cell) : 0;
          if (block === 0) continue;
          hole.set(...cell, 0);
          if (ctx.random() >= ctx.options.debris) continue;
          const velocity = add(scale([x, y, z], 8 / radius), [0, 14, 0]);
          const { colour } = ctx.grid.palette.blocks[block]!;
          ctx.physics.spawn({
            kind: 'dynamic',
            shape: { type: 'box', size: [0.5, 0.5, 0.5] },
            position: add(cell, [0.5, 0.5, 0.5]),
            velocity,
            colour,
            keep: 'session',
          });
        }
      }
      ctx.voxels.edit({ patch: hole.build() });
      yield (radius * 2 + 1) ** 2;
    }
  }
  ctx.ports.explode.on(({ at, radius }) => ctx.task('blast', () => blast(at, radius)));
});
