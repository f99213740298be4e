import { CHUNK_CELLS, type Patch, PatchBuilder, cellIndex, check, chunkKey, contains } from '@gable/core';
import { type Flood, defineWorker, floodFill } from '@gable/physics-worker';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const { grid } = ctx;
  const waiting: Generator<void, void>[] = [];
  const job = ctx.job('fill', function* () {
    while (waiting.length > 0) yield* waiting.shift()!;
  });

  ctx.ports.heights.answer(() => grid.bounds && { min: grid.bounds.min[1], max: grid.bounds.max[1] });
  ctx.ports.flood.answer(({ start, block, across }) => {
    const index = ctx.voxels.resolve(block);
    const replaced = grid.get(...check.cell('start', start));
    const { bounds } = grid;
    let leaks = false;

    function enters(x: number, y: number, z: number): boolean {
      if (leaks || grid.get(x, y, z) !== replaced) return false;
      // Air that reaches past every chunk has no end.
      if (replaced === 0) leaks = !bounds || !contains(bounds, [x, y, z]);
      return !leaks;
    }

    function* fill(answer: (patch: Patch | null) => void): Generator<void, void> {
      const flood = yield* floodFill({ start, enters, limit: ctx.options.fillLimit, across: across ?? undefined });
      if (leaks || flood.truncated) {
        answer(null);
        return;
      }
      const patch = yield* patchOf(flood, index);
      answer(patch);
    }

    return new Promise((answer) => {
      waiting.push(fill(answer));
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
