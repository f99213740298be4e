/** Edits as bits. */
import { GableError, type PatchBuilder, chunkCoords, chunkKey } from '@gable/core';
import type { BitReader, BitWriter } from './bits.ts';
import { LAND } from './layout.ts';

/** Knows an endless world's land as it is without edits. A replica's grid does. */
export interface Land {
  /** A chunk's cells, in the order of `cellIndex`. */
  baseOf?(key: number): Uint16Array;
}

/** `runs` are triples of a first cell, a count and a block, in order. */
export function writeChunkEdits(writer: BitWriter, key: number, runs: readonly number[]): void {
  for (const part of chunkCoords(key)) writer.int(part);
  writer.uint(runs.length / 3);
  let end = 0;
  for (let at = 0; at < runs.length; at += 3) {
    writer.uint(runs[at]! - end);
    writer.uint(runs[at + 1]! - 1);
    writer.uint(runs[at + 2]! - LAND);
    end = runs[at]! + runs[at + 1]!;
  }
}

export function readChunkEdits(reader: BitReader, patch: PatchBuilder, land: Land | undefined): void {
  const key = chunkKey(reader.int(), reader.int(), reader.int());
  let base: Uint16Array | undefined;
  let end = 0;
  for (let left = reader.uint(); left > 0; left--) {
    const start = end + reader.uint();
    const count = reader.uint() + 1;
    const block = reader.uint() + LAND;
    end = start + count;
    if (block !== LAND) {
      patch.run(key, start, count, block);
      continue;
    }
    base ??= land?.baseOf?.(key);
    if (!base) throw new GableError('The snapshot is of an endless world, so it must be read with that grid.');
    for (let at = start; at < end; at++) patch.run(key, at, 1, base[at]!);
  }
}
