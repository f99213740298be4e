import { PatchBuilder, type Vec3, add, length, scale } from '@gable/core';
import { type Task, defineWorker } from '@gable/physics-worker';
import particles from '@gable/plugin-particles';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const effects = ctx.use(particles).service;

  /** A layer at a time, from the top. A task does a fixed amount of work a tick, so a large blast replays exactly. */
  function* blast(at: Vec3, radius: number): Task {
    effects.burst(at, { preset: 'sparks', count: 60 * radius, spread: 6 * radius, collide: 'pass' });
    effects.burst(at, { preset: 'smoke', count: 12 * radius, spread: radius, size: radius / 3, collide: 'pass' });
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
          effects.burst(add(cell, [0.5, 0.5, 0.5]), { preset: 'chips', block, velocity, count: 6, size: 0.4, life: 4 });
        }
      }
      ctx.voxels.edit({ patch: hole.build() });
      yield (radius * 2 + 1) ** 2;
    }
  }
  ctx.ports.explode.on(({ at, radius }) => ctx.task('blast', () => blast(at, radius)));
});
