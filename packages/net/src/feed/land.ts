/** Follows a world's cells, palette and markers, and finds what has changed in them. */
import { type Block, CHUNK_CELLS, type GableMap, type Marker, physics } from '@gable/core';
import type { Changes } from '@gable/core/host';
import { LAND, Section } from '../wire/layout.ts';
import { writeChunkEdits } from '../wire/patches.ts';
import { writeValue } from '../wire/values.ts';
import type { Piece, Pieces } from './pieces.ts';

/** Pairs of a count and a block, which cover a chunk. */
type Pairs = ArrayLike<number>;

const ALL_AIR: Pairs = [CHUNK_CELLS, 0];

/** An endless world's edits of one chunk, with the generator's land between them. */
function pairsOfEdits(runs: Uint16Array = new Uint16Array()): Pairs {
  const pairs: number[] = [];
  let end = 0;
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at]! > end) pairs.push(runs[at]! - end, LAND);
    pairs.push(runs[at + 1]!, runs[at + 2]!);
    end = runs[at]! + runs[at + 1]!;
  }
  if (end < CHUNK_CELLS) pairs.push(CHUNK_CELLS - end, LAND);
  return pairs;
}

/** The runs that turn one chunk into another. It takes time by the run, and not by the cell. */
function differences(before: Pairs, after: Pairs): number[] {
  const runs: number[] = [];
  let beforeAt = -2;
  let afterAt = -2;
  let beforeEnd = 0;
  let afterEnd = 0;
  let start = 0;
  while (start < CHUNK_CELLS) {
    if (beforeEnd === start) {
      beforeAt += 2;
      beforeEnd += before[beforeAt]!;
    }
    if (afterEnd === start) {
      afterAt += 2;
      afterEnd += after[afterAt]!;
    }
    const end = Math.min(beforeEnd, afterEnd);
    const block = after[afterAt + 1]!;
    if (block !== before[beforeAt + 1] && end > start) {
      const last = runs.length - 3;
      const goesOn = last >= 0 && runs[last + 2] === block && runs[last]! + runs[last + 1]! === start;
      if (goesOn) runs[last + 1]! += end - start;
      else runs.push(start, end - start, block);
    }
    start = end;
  }
  return runs;
}

export class LandLog {
  readonly #endless: boolean;
  /** Each chunk as it is now: packed, or in an endless world its edits. The arrays are shared with the checkpoint. */
  readonly #chunks: Map<number, Uint16Array>;
  /** The chunks that have changed since the last `take`, as they were then. */
  readonly #before = new Map<number, Uint16Array | undefined>();
  readonly #blocks = new Map<number, Block>();
  #markers: readonly Marker[] | undefined;

  constructor(map: GableMap) {
    this.#endless = map.generator !== undefined;
    this.#chunks = new Map(map.generator ? map.generator.edits : map.chunks);
  }

  apply({ chunks, edits, palette, markers }: Changes): void {
    for (const [index, block] of palette ?? []) this.#blocks.set(index, block);
    if (markers) this.#markers = markers;
    for (const [key, numbers] of edits ?? chunks) {
      if (!this.#before.has(key)) this.#before.set(key, this.#chunks.get(key));
      if (numbers) this.#chunks.set(key, numbers);
      else this.#chunks.delete(key);
    }
  }

  /** The sections that tell what has changed since the last `clear`. */
  pieceOf(pieces: Pieces): Piece {
    return pieces.make(physics.id, (writer) => {
      if (this.#blocks.size > 0) {
        writer.uint(Section.PALETTE);
        writeValue(writer, this.#blocks);
      }
      if (this.#markers) {
        writer.uint(Section.MARKERS);
        writeValue(writer, this.#markers);
      }
      for (const [key, before] of this.#before) {
        const runs = differences(this.#pairsOf(before), this.#pairsOf(this.#chunks.get(key)));
        if (runs.length === 0) continue;
        writer.uint(Section.EDITS);
        writeChunkEdits(writer, key, runs);
      }
    });
  }

  clear(): void {
    this.#before.clear();
    this.#blocks.clear();
    this.#markers = undefined;
  }

  #pairsOf(numbers: Uint16Array | undefined): Pairs {
    return this.#endless ? pairsOfEdits(numbers) : (numbers ?? ALL_AIR);
  }
}
