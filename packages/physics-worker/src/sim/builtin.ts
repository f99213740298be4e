import { type Half, type OptionsOf, Transform, check, layerNames, physics, suggest } from '@gable/core';
import type { Entities } from '@gable/core/host';
import type { Edits } from '../grid/edits.ts';
import { type Physics, physicsFor } from '../physics/api.ts';
import type { PhysicsWorld } from '../physics/world.ts';
import { type WorkerContext, defineWorker } from './context.ts';
import type { Warnings } from './warnings.ts';

/** What the engine's own half uses beyond a plugin's context. They are first read when the half is set up. */
export interface BuiltinParts {
  readonly edits: Edits;
  readonly physics: PhysicsWorld;
  readonly entities: Entities;
  readonly warnings: Warnings;
}

/** The worker half of the engine's own contract: it answers the main thread's `ctx.voxels` and `ctx.physics`. */
export const builtinHalf = (parts: BuiltinParts): Half<'worker'> =>
  defineWorker(physics, (ctx) => {
    const { ports, grid, voxels } = ctx;
    ctx.onOptions((options) => parts.physics.configure(options));
    ctx.onOptions((options) => warnOfStrayLayers(options, parts.warnings));
    warnOfStrayLayers(ctx.options, parts.warnings);
    if (grid.endless) prefetch(ctx);
    ports.edit.answer((edit) => parts.edits.apply(parts.edits.check(ctx.id, edit)));
    ports.vetoOf.answer(voxels.vetoOf);
    ports.read.answer(voxels.read);
    ports.readData.answer(voxels.readData);
    ports.get.answer((cell) => grid.get(...check.cell('cell', cell)));
    ports.count.answer(() => grid.count);
    ports.define.answer(voxels.define);
    ports.resolve.answer(voxels.resolve);
    ports.markers.answer(ctx.setMarkers);
    const owners = new Map<string, Physics>();
    ports.spawn.answer(({ owner, body }) => {
      if (!owners.has(owner)) owners.set(owner, physicsFor({ ...ctx, id: owner }, parts.physics, parts.entities));
      return owners.get(owner)!.spawn(body);
    });
    ports.despawn.answer(ctx.physics.despawn);
    ports.raycast.answer(ctx.physics.raycast);
    ports.sweep.answer(ctx.physics.sweep);
    ports.overlap.answer(ctx.physics.overlap);
  });

/** A pair with a name that is no layer has no effect. It is not refused, since a config may serve builds with other layers. */
function warnOfStrayLayers(options: OptionsOf<typeof physics>, warnings: Warnings): void {
  const names = layerNames(options);
  for (const name of options.ignore.flat()) {
    if (!names.includes(name))
      warnings.warn(`physics.ignore names "${name}", which is no layer. ${suggest(name, names)}`);
  }
}

/** Makes the chunks round the player between ticks. One that a tick needs and lacks is made at once, on that tick's time. */
function prefetch(ctx: WorkerContext<typeof physics>): void {
  let middle = [NaN, NaN, NaN];
  const job = ctx.job('prefetch', function* () {
    const [cx, cy, cz] = middle as [number, number, number];
    for (let side = 0; side < 27; side++)
      yield ctx.grid.chunk(cx + (side % 3) - 1, cy + (Math.floor(side / 3) % 3) - 1, cz + Math.floor(side / 9) - 1);
  });
  ctx.system('publish', () => {
    const at = ctx.store(Transform).get(ctx.focus() ?? 0);
    const now = at ? [at.x, at.y, at.z].map((part) => Math.floor(part) >> 5) : middle;
    if (!at || now.every((part, axis) => part === middle[axis])) return;
    middle = now;
    job.restart();
  });
}
