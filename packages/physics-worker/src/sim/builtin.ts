import { type Half, check, physics } from '@gable/core';
import { physicsFor } from '../physics/api.ts';
import { defineWorker } from './context.ts';
import type { Simulation } from './simulation.ts';

/** The worker half of the engine's own contract: it answers the main thread's `ctx.voxels` and `ctx.physics`. */
export const builtinHalf = (sim: Simulation): Half<'worker'> =>
  defineWorker(physics, (ctx) => {
    const { ports, grid, voxels } = ctx;
    ctx.onOptions((options) => sim.physics.configure(options));
    ports.edit.answer((edit) => sim.edits.apply(sim.edits.check(ctx.id, edit)));
    ports.vetoOf.answer(voxels.vetoOf);
    ports.read.answer(voxels.read);
    ports.get.answer((cell) => grid.get(...check.cell('cell', cell)));
    ports.count.answer(() => grid.count);
    ports.define.answer(voxels.define);
    ports.resolve.answer(voxels.resolve);
    ports.markers.answer(ctx.setMarkers);
    ports.spawn.answer(({ owner, body }) => physicsFor({ ...ctx, id: owner }, sim.physics, sim.entities).spawn(body));
    ports.despawn.answer(ctx.physics.despawn);
    ports.raycast.answer(ctx.physics.raycast);
    ports.sweep.answer(ctx.physics.sweep);
    ports.overlap.answer(ctx.physics.overlap);
  });
