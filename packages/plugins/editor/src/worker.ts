import { CHUNK_CELLS, type Patch, PatchBuilder, cellIndex, check, chunkKey, contains } from '@gable/core';
import { type Flood, defineWorker, floodFill } from '@gable/physics-worker';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const { grid } = ctx;
  const waiting: Generator<void, void>[] = [];
  const job = ctx.job('fill', function* () {
    while (waiting.length > 0) yield* waiting.shift()!;
  });

  ctx.ports.flood.answer(({ start, block, across }) => {
    const index = ctx.voxels.resolve(block);
    const replaced = grid.get(...check.cell('start', start));
    const { bounds } = grid;
    let leaks = false;
    // Air that reaches past every chunk has no end.
    const enters = (x: number, y: number, z: number) =>
      !leaks &&
      grid.get(x, y, z) === replaced &&
      (replaced !== 0 || !(leaks = !bounds || !contains(bounds, [x, y, z])));
    return new Promise((answer) => {
      waiting.push(
        (function* () {
          const flood = yield* floodFill({ start, enters, limit: ctx.options.fillLimit, across: across ?? undefined });
          answer(leaks || flood.truncated ? null : yield* patchOf(flood, index));
        })(),
      );
      job.start();
    });
  });
});

/** A fill finds cells in no useful order, so they are sorted into runs by way of a mark for each. */
function* patchOf(flood: Flood, block: number): Generator<void, Patch> {
  const marks = new Map<number, Uint8Array>();
  yield* flood.each((x, y, z) => {
    const key = chunkKey(x >> 5, y >> 5, z >> 5);
    if (!marks.has(key)) marks.set(key, new Uint8Array(CHUNK_CELLS));
    marks.get(key)![cellIndex(x, y, z)] = 1;
  });
  const patch = new PatchBuilder();
  for (const [key, marked] of marks) {
    for (let index = 0; index < CHUNK_CELLS; index++) if (marked[index]) patch.run(key, index, 1, block);
    yield;
  }
  return patch.build();
}
