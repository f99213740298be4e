import { defineWorker } from '@gable/physics-worker';
import { Builder, NOTHING } from './builder.ts';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const { ports } = ctx;
  let builder: Builder | undefined;
  let reset = true;

  const building = ctx.job('build', function* () {
    const outlook = ports.outlook.value;
    builder ??= new Builder(ctx.grid);
    // A new outlook has started the job again already, so this run only has to make way.
    yield* builder.follow(outlook, () => ports.outlook.value !== outlook);
  });

  function catchUp(): void {
    if (ports.outlook.value) building.start();
  }
  catchUp();
  ports.outlook.on(() => building.start());
  ctx.voxels.onEdit(({ boxes }) => {
    for (const box of boxes) builder?.edited(box);
    catchUp();
  });
  ctx.voxels.onRedefine(() => {
    builder?.redefined();
    catchUp();
  });

  ctx.system('publish', () => {
    const swaps = builder?.swaps.splice(0) ?? [];
    if (reset || swaps.length > 0) {
      const buffers = swaps.flatMap(({ added }) => added.map(([, mesh]) => mesh.quads.buffer));
      ports.swaps.emit({ reset, swaps }, buffers);
      reset = false;
    }
    const ready = builder?.ready ?? NOTHING;
    const told = ports.ready.value;
    if (ready.radius !== told.radius || ready.x !== told.x || ready.z !== told.z) ports.ready.set(ready);
  });
});
