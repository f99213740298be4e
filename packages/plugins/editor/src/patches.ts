import { CHUNK_CELLS, type Patch, PatchBuilder, type Steps } from '@gable/core';

/** Writes one chunk's runs over its cells. */
export function writeRuns<Cells extends Uint16Array | Int32Array>(cells: Cells, runs: Uint16Array | undefined): Cells {
  if (!runs) return cells;
  for (let run = 0; run < runs.length; run += 3) cells.fill(runs[run + 2]!, runs[run], runs[run]! + runs[run + 1]!);
  return cells;
}

/** For each cell that `mask` names, the block that the last of the layers to name it gives it, or else air. */
export function* blocksAt(mask: Patch, ...layers: Patch[]): Steps<Patch> {
  const result = new PatchBuilder();
  const cells = new Uint16Array(CHUNK_CELLS);
  let done = 0;
  for (const [key, runs] of mask) {
    cells.fill(0);
    for (const layer of layers) writeRuns(cells, layer.get(key));
    for (let run = 0; run < runs.length; run += 3) {
      const end = runs[run]! + runs[run + 1]!;
      for (let at = runs[run]!; at < end; at++) result.run(key, at, 1, cells[at]!);
    }
    done++;
    yield done / mask.size;
  }
  return result.build();
}

/** One patch that does the work of both. Where both name a cell, the second wins. */
export function joinPatches(first: Patch, second: Patch): Patch {
  const joined = new Map(first);
  for (const [key, later] of second) {
    const earlier = joined.get(key) ?? new Uint16Array(0);
    const runs = new Uint16Array(earlier.length + later.length);
    runs.set(earlier);
    runs.set(later, earlier.length);
    joined.set(key, runs);
  }
  return joined;
}

/** The runs of the blocks that `swaps` lists, with the blocks that it gives for them. */
export function* swapBlocks(patch: Patch, swaps: ReadonlyMap<number, number>): Steps<Patch> {
  const result = new PatchBuilder();
  let done = 0;
  for (const [key, runs] of patch) {
    for (let run = 0; run < runs.length; run += 3) {
      const block = swaps.get(runs[run + 2]!);
      if (block !== undefined) result.run(key, runs[run]!, runs[run + 1]!, block);
    }
    done++;
    yield done / patch.size;
  }
  return result.build();
}

export function blocksIn(patch: Patch): Set<number> {
  const blocks = new Set<number>();
  for (const runs of patch.values()) {
    for (let run = 0; run < runs.length; run += 3) blocks.add(runs[run + 2]!);
  }
  return blocks;
}
