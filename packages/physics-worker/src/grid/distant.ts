import type { PackedChunk } from '@gable/core';

/** Takes one layer of the coarse column with this index. The layer starts where the one before ended. */
export type LayerVisitor = (column: number, top: number, block: number) => void;

/**
 * Reads the world for pictures of it from afar, such as a horizon or a map. Unlike the rest of the grid, it puts no
 * chunk into memory and pushes none out. It checks nothing, and wants whole numbers.
 */
export interface DistantCells {
  /** The height at which a generator's land begins, or `undefined` in a map with an edge. */
  readonly bottom: number | undefined;
  /** The heights, in chunks and from the top, of a column's chunks that hold cells which no generator made. */
  storedLayersAt(cx: number, cz: number): readonly number[];
  /**
   * The cells of a chunk that no generator made, as triples of a first `cellIndex`, a count and a block. In an endless
   * world, air in them replaces the generator's cells. Never write to the result.
   */
  storedRuns(cx: number, cy: number, cz: number): Uint16Array;
  /** Writes all of a chunk's cells into `cells`, in `cellIndex` order. In an endless world this runs the generator. */
  copy(cells: Uint16Array, cx: number, cy: number, cz: number): void;
  /**
   * Asks the generator for a row of `count` coarse columns, each `size` cells wide, that runs along +Z from the corner
   * (x, z). They show none of the stored cells. Returns false if there is no generator, if it has no `coarse`, or if
   * that has failed. The layers that were visited are then void.
   */
  coarseRow(x: number, z: number, size: number, count: number, visit: LayerVisitor): boolean;
}

export const NO_RUNS: Uint16Array = new Uint16Array(0);

/** A whole chunk as runs, with those of air. */
export function runsOf(packed: PackedChunk): Uint16Array {
  const runs = new Uint16Array((packed.length / 2) * 3);
  let first = 0;
  for (let run = 0; run < packed.length / 2; run++) {
    const count = packed[run * 2]!;
    runs[run * 3] = first;
    runs[run * 3 + 1] = count;
    runs[run * 3 + 2] = packed[run * 2 + 1]!;
    first += count;
  }
  return runs;
}

export function writeRuns(cells: Uint16Array, runs: Uint16Array): void {
  for (let at = 0; at < runs.length; at += 3) cells.fill(runs[at + 2]!, runs[at], runs[at]! + runs[at + 1]!);
}
