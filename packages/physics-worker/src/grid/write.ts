/** Writing patches to the grid, within the limits of a world. */
import { type Box, CHUNK, CHUNK_CELLS, type Edit, type Patch, type Vec3 } from '@gable/core';
import { MOST_BYTES_A_NUMBER, MOST_CELL_BYTES, MOST_CHUNKS, ROW_BYTES } from '@gable/core/host';
import { bytesOf } from './cell-bytes.ts';
import type { Grid } from './grid.ts';
import { RunList } from './runs.ts';
import type { Beat } from './signs-of-life.ts';

export type Only = Edit['only'];

export const mayReplace = (only: Only, block: number): boolean => !only || (only === 'empty') === (block === 0);

/** What one chunk's runs would do. The new blocks from `first` up to `end` are in `wanted`, until the next is worked out. */
interface Outcome {
  readonly first: number;
  readonly end: number;
  /** The number of cells that would change. */
  readonly count: number;
  readonly undo: Uint16Array;
  /** For each axis, a bit for each place along it at which a cell would change. */
  readonly places: Vec3;
}

const wanted = new Uint16Array(CHUNK_CELLS);
const undoRuns = new RunList();
/** Runs that overlap can be any number, so even one chunk's may take long. */
const NUMBERS_A_BEAT = 3 * 4096;

/** Returns nothing if no cell would change. */
function outcomeOf(before: Uint16Array, runs: Uint16Array, only: Only, beat: Beat): Outcome | undefined {
  let first = CHUNK_CELLS;
  let end = 0;
  let inOrder = true;
  for (let i = 0; i < runs.length; i += 3) {
    if (runs[i]! < end) inOrder = false;
    first = Math.min(first, runs[i]!);
    end = Math.max(end, runs[i]! + runs[i + 1]!);
  }
  // Runs may overlap, so the outcome is worked out first and compared once.
  if (first < end) wanted.set(before.subarray(first, end), first);
  for (let i = 0; i < runs.length; i += 3) {
    if (i % NUMBERS_A_BEAT === 0) beat();
    wanted.fill(runs[i + 2]!, runs[i], runs[i]! + runs[i + 1]!);
  }

  let count = 0;
  let xs = 0;
  let ys = 0;
  let zs = 0;
  // Runs that are in order can be compared one by one, which passes over the cells between them.
  const spans = inOrder ? runs : Uint16Array.of(first, end - first, 0);
  for (let i = 0; i < spans.length; i += 3) {
    const stop = spans[i]! + spans[i + 1]!;
    for (let at = spans[i]!; at < stop;) {
      const old = before[at]!;
      if (wanted[at] === old || !mayReplace(only, old)) {
        wanted[at++] = old;
        continue;
      }
      const start = at;
      for (; at < stop && before[at] === old && wanted[at] !== old; at++) {
        xs |= 1 << (at >> 10);
        zs |= 1 << ((at >> 5) & 31);
        ys |= 1 << (at & 31);
      }
      undoRuns.add(start, at - start, old);
      count += at - start;
    }
  }
  const undo = undoRuns.take();
  return undo && { first, end, count, undo, places: [xs, ys, zs] };
}

const mostBytesAdded = (grid: Grid, runs: Uint16Array, only: Only) =>
  ROW_BYTES + grid.mostAdded(runs, only !== undefined) * MOST_BYTES_A_NUMBER;

export interface Written {
  /** The number of cells that changed. */
  readonly count: number;
  readonly box: Box;
  /** What those cells held. */
  readonly undo: Uint16Array;
}

/** Writes one chunk's runs. Returns nothing if no cell changed. */
export function writeRuns(grid: Grid, key: number, runs: Uint16Array, only: Only, beat: Beat): Written | undefined {
  const outcome = outcomeOf(grid.at(key).cells, runs, only, beat);
  if (!outcome) return undefined;
  const { count, undo, places } = outcome;

  const chunk = grid.writable(key);
  const { filled, coords } = chunk;
  if (count === CHUNK_CELLS && runs.length === 3) chunk.fill(runs[2]!);
  else chunk.write(wanted, undo);
  grid.written(chunk, filled);
  grid.bytes.changed(key, mostBytesAdded(grid, runs, only));

  const corner = (bitOf: (bits: number) => number): Vec3 => [
    coords[0] * CHUNK + bitOf(places[0]),
    coords[1] * CHUNK + bitOf(places[1]),
    coords[2] * CHUNK + bitOf(places[2]),
  ];
  return { count, undo, box: { min: corner(lowestBit), max: corner(highestBit) } };
}

const highestBit = (bits: number) => 31 - Math.clz32(bits);
const lowestBit = (bits: number) => highestBit(bits & -bits);

/** Why the world could not be saved and opened again with this patch written, if that is so. */
export function limitPassed(grid: Grid, patch: Patch, only: Only, beat: Beat): string | undefined {
  let chunks = grid.size;
  let mostBytes = 0;
  for (const [key, runs] of patch) {
    if (grid.wouldAdd(key, runs)) chunks++;
    mostBytes += mostBytesAdded(grid, runs, only);
    beat();
  }
  if (chunks > MOST_CHUNKS) return `The world would have more than ${MOST_CHUNKS} chunks, which is the limit.`;
  if (grid.bytes.surelyFits(mostBytes) || fitsInFile(grid, patch, only, beat)) return undefined;
  return `The world's cells would take more than ${MOST_CELL_BYTES >> 20} MiB of a file, which is the limit.`;
}

const after = new Uint16Array(CHUNK_CELLS);

/** Works out exactly what would be saved of each chunk. A world that came larger than the limit may still shrink. */
function fitsInFile(grid: Grid, patch: Patch, only: Only, beat: Beat): boolean {
  let total = grid.bytes.measure(beat);
  const most = Math.max(MOST_CELL_BYTES, total);
  for (const key of patch.keys()) total -= grid.bytes.of(key);
  // Most chunks of a wide fill are alike: they have the same runs, and the same shared cells with nothing saved of them.
  let last: { cells: Uint16Array; runs: Uint16Array; bytes: number } | undefined;
  for (const [key, runs] of patch) {
    const { cells } = grid.at(key);
    const isUnsaved = grid.bytes.of(key) === 0;
    const alike = isUnsaved && last?.cells === cells && last.runs === runs ? last : undefined;
    const bytes = alike?.bytes ?? bytesAfter(grid, key, runs, only, beat);
    if (isUnsaved) last = { cells, runs, bytes };
    total += bytes;
    if (total > most) return false;
    beat();
  }
  return true;
}

function bytesAfter(grid: Grid, key: number, runs: Uint16Array, only: Only, beat: Beat): number {
  const { cells } = grid.at(key);
  const outcome = outcomeOf(cells, runs, only, beat);
  if (!outcome) return grid.bytes.of(key);
  after.set(cells);
  after.set(wanted.subarray(outcome.first, outcome.end), outcome.first);
  return bytesOf(grid.savedWith(key, after));
}
