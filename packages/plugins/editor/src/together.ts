/** What lets several people edit one world on a server. */
import {
  type Box,
  CHUNK,
  CHUNK_CELLS,
  type CellData,
  type Edit,
  type MainContext,
  type Patch,
  PatchBuilder,
  add,
  blockInPatch,
  chunkCoords,
  finish,
  scale,
} from '@gable/core';
import { blocksAt, blocksIn, swapBlocks, writeRuns } from './patches.ts';

/** Stands for a cell that a patch does not name. */
const UNNAMED = -1;

/** The blocks that an edit has left in the cells that it changed, which its `undo` names. */
export function leftBy(edit: Edit, undo: Patch, block: number): Patch {
  if ('patch' in edit) return finish(blocksAt(undo, edit.patch));
  const swaps = new Map(Array.from(blocksIn(undo), (old) => [old, block]));
  return finish(swapBlocks(undo, swaps));
}

function boxOfChunk(key: number): Box {
  const min = scale(chunkCoords(key), CHUNK);
  return { min, max: add(min, [1, 1, 1], CHUNK - 1) };
}

/** The cells that no longer hold what the last of these patches to name them left there. */
export async function changedSince({ voxels }: MainContext, lefts: readonly Patch[]): Promise<Patch> {
  const keys = [...new Set(lefts.flatMap((left) => [...left.keys()]))];
  const filled = await Promise.all(keys.map((key) => voxels.read(boxOfChunk(key))));
  const changed = new PatchBuilder();
  const expected = new Int32Array(CHUNK_CELLS);
  const found = new Int32Array(CHUNK_CELLS);
  for (const [at, key] of keys.entries()) {
    expected.fill(UNNAMED);
    for (const left of lefts) writeRuns(expected, left.get(key));
    writeRuns(found.fill(0), filled[at]!.get(key));
    for (let cell = 0; cell < CHUNK_CELLS; cell++) {
      if (expected[cell] !== UNNAMED && expected[cell] !== found[cell]) changed.run(key, cell, 1, found[cell]!);
    }
  }
  return changed.build();
}

/** A patch and its data, without the cells that `spared` names. */
export function sparing(patch: Patch, data: readonly CellData[], spared: Patch) {
  const kept = new Map(patch);
  for (const [key, runs] of patch) {
    if (!spared.has(key)) continue;
    const cells = writeRuns(new Int32Array(CHUNK_CELLS).fill(UNNAMED), runs);
    const others = writeRuns(new Int32Array(CHUNK_CELLS).fill(UNNAMED), spared.get(key));
    const rest = new PatchBuilder();
    for (const [cell, block] of cells.entries()) {
      if (block !== UNNAMED && others[cell] === UNNAMED) rest.run(key, cell, 1, block);
    }
    const restOfChunk = rest.build().get(key);
    if (restOfChunk) kept.set(key, restOfChunk);
    else kept.delete(key);
  }
  return { patch: kept, data: data.filter(({ cell }) => blockInPatch(spared, ...cell) === undefined) };
}
