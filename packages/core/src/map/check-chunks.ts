/** Checks of the numbers that hold a map's cells. */
import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { CHUNK_CELLS } from '../voxels/chunk.ts';
import { bytesOfRow } from './chunk-text.ts';

interface Facts {
  readonly highestBlock: number;
  /** What it takes in a file. */
  readonly bytes: number;
}

/** A chunk's numbers never change, so each array is read through only once, however often it is opened and saved. */
const soundChunks = new WeakMap<Uint16Array, Facts>();
const soundRuns = new WeakMap<Uint16Array, Facts>();

/** Checks a packed chunk against a palette of so many blocks. Returns the bytes that it takes in a file. */
export const checkChunk = (packed: Uint16Array, blocks: number): number =>
  checkOnce(packed, blocks, soundChunks, highestInChunk);

/** The same for the runs of an edited chunk of an endless world. */
export const checkRuns = (runs: Uint16Array, blocks: number): number =>
  checkOnce(runs, blocks, soundRuns, highestInRuns);

function checkOnce(
  numbers: Uint16Array,
  blocks: number,
  sound: WeakMap<Uint16Array, Facts>,
  highestIn: (numbers: Uint16Array) => number,
): number {
  let facts = sound.get(numbers);
  if (!facts) {
    if (!(numbers instanceof Uint16Array)) check.refuse('its data', 'a Uint16Array', numbers);
    facts = { highestBlock: highestIn(numbers), bytes: bytesOfRow(numbers) };
    sound.set(numbers, facts);
  }
  if (facts.highestBlock >= blocks)
    throw new GableError(`it uses block ${facts.highestBlock}, but the palette has only ${blocks}.`);
  return facts.bytes;
}

function highestInChunk(packed: Uint16Array): number {
  let cells = 0;
  let highest = 0;
  for (let at = 0; at < packed.length; at += 2) {
    if (packed[at] === 0) throw new GableError('it has a run of no cells.');
    cells += packed[at]!;
    highest = Math.max(highest, packed[at + 1] ?? 0);
  }
  if (packed.length % 2 === 1 || cells !== CHUNK_CELLS)
    throw new GableError(`it has ${cells} cells, not ${CHUNK_CELLS}.`);
  return highest;
}

function highestInRuns(runs: Uint16Array): number {
  if (runs.length % 3 !== 0) throw new GableError('its last run is cut off.');
  let end = 0;
  let highest = 0;
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at + 1] === 0) throw new GableError('it has a run of no cells.');
    if (runs[at]! < end) throw new GableError('its runs overlap, or are out of order.');
    end = runs[at]! + runs[at + 1]!;
    if (end > CHUNK_CELLS) throw new GableError('it has a run past its end.');
    highest = Math.max(highest, runs[at + 2]!);
  }
  return highest;
}

/**
 * The runs of a patch may overlap and come in any order, and those of a file may not. Returns runs for a file that give
 * the same cells. Runs that are damaged come back as they are, for `checkRuns` to refuse.
 */
export function inOrder(runs: Uint16Array): Uint16Array {
  if (soundRuns.has(runs) || !(runs instanceof Uint16Array) || runs.length % 3 !== 0) return runs;
  let ordered = true;
  let end = 0;
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at]! < end || runs[at + 1] === 0) ordered = false;
    end = runs[at]! + runs[at + 1]!;
    if (end > CHUNK_CELLS) return runs;
  }
  if (ordered) return runs;

  const UNSET = -1;
  const cells = new Int32Array(CHUNK_CELLS).fill(UNSET);
  for (let at = 0; at < runs.length; at += 3) cells.fill(runs[at + 2]!, runs[at], runs[at]! + runs[at + 1]!);
  const sorted: number[] = [];
  let start = 0;
  for (let at = 1; at <= CHUNK_CELLS; at++) {
    if (cells[at] === cells[start]) continue;
    if (cells[start] !== UNSET) sorted.push(start, at - start, cells[start]!);
    start = at;
  }
  return Uint16Array.from(sorted);
}
