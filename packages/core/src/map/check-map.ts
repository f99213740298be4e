import * as check from '../check.ts';
import type { Component } from '../ecs/component.ts';
import { GableError, show } from '../errors.ts';
import { DEEPEST_JSON, LARGEST_FILE, MOST_CHUNKS, WORLD_LIMIT } from '../limits.ts';
import { CHUNK, chunkCoords } from '../voxels/chunk.ts';
import { checkChunk, checkRuns, inOrder } from './check-chunks.ts';
import { checkGeneratorHeader, checkHeader, checkPalette } from './check-header.ts';
import type { KnownData } from './check-sections.ts';
import { ROW_BYTES } from './chunk-text.ts';
import type { GableMap } from './map.ts';
import { type Steps, finish } from './steps.ts';
import { within } from './within.ts';

/**
 * Refuses a map that could not be opened, or not saved and read again. It returns the map to use, in which what can be
 * mended is, and leaves the given one as it is. `components` and `plugins` are the build's, as in `KnownData`.
 * Chunks and blocks that have been checked before, such as those of a map that was just read, are not read again.
 */
export const checkMap = (map: GableMap, components: readonly Component[] = [], plugins?: readonly string[]): GableMap =>
  finish(checkMapInSteps(map, { components, plugins }));

/** The same as `checkMap`, with a pause after each chunk. */
export function* checkMapInSteps(map: GableMap, known: KnownData = { components: [] }): Steps<GableMap> {
  check.record('The map', map);
  const palette = checkPalette(check.list('palette', map.palette).slice(1));
  const header = checkHeader(map, known, checkWritable);
  // A map that is not a file's may have markers with fields of its own, and keeps them.
  const markers = map.markers ?? header.markers;
  for (const marker of markers) checkWritable('A marker', marker, -1);
  const checked = { ...map, ...header, markers, palette };

  let bytes = yield* checkRows('chunks', map.chunks, (packed) => checkChunk(packed, palette.length));
  if (map.generator) {
    const generator = checkGeneratorHeader(map.generator, checkWritable);
    const edits = new Map<number, Uint16Array>();
    bytes += yield* checkRows('edits', map.generator.edits ?? edits, (given, key) => {
      const runs = inOrder(given);
      if (runs?.length !== 0) edits.set(key, runs);
      return checkRuns(runs, palette.length);
    });
    checked.generator = { ...generator, edits };
  }
  if (map.levels) checkLevels(map.levels);
  if (bytes > LARGEST_FILE)
    throw new GableError(`Its cells alone would make a file larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
  return checked;
}

/** What is in a level is checked when it is written or entered. */
function checkLevels(levels: ReadonlyMap<string, GableMap>): void {
  if (!(levels instanceof Map)) check.refuse('levels', 'a Map by name', levels);
  for (const [name, level] of levels) {
    const label = `The level ${show(check.text('The name of each level', name))}`;
    if (check.record(label, level).levels) throw new GableError(`${label} has levels of its own.`);
  }
}

/** Returns the bytes that the rows' numbers take in a file. */
function* checkRows(
  name: string,
  rows: ReadonlyMap<number, Uint16Array>,
  checkRow: (numbers: Uint16Array, key: number) => number,
): Steps<number> {
  if (!(rows instanceof Map)) check.refuse(name, 'a Map by chunk key', rows);
  if (rows.size > MOST_CHUNKS) throw new GableError(`${name} has ${rows.size} entries; the limit is ${MOST_CHUNKS}.`);
  let bytes = 0;
  let done = 0;
  for (const [key, numbers] of rows) {
    if (!isKeyInWorld(key)) check.refuse(`Each key of ${name}`, `that of a chunk within ${WORLD_LIMIT} cells`, key);
    const place = () => `The chunk at ${show(chunkCoords(key))} is damaged`;
    // A row's punctuation is only known at most, and a map that fits in a file must never be refused.
    bytes += within(place, () => checkRow(numbers, key)) - ROW_BYTES;
    done++;
    yield done / rows.size;
  }
  return bytes;
}

export const isKeyInWorld = (key: number): boolean =>
  Number.isInteger(key) && chunkCoords(key).every((part) => Math.abs(part) <= WORLD_LIMIT / CHUNK);

/**
 * Refuses what JSON cannot write, or what could not be read back. It is milder than `check.json`, since a stray NaN or
 * Date is written as something else, which is better than losing the save.
 */
function checkWritable(name: string, value: unknown, depth = 0): unknown {
  if (depth > DEEPEST_JSON) throw new GableError(`${name} is nested more than ${DEEPEST_JSON} deep.`);
  if (typeof value === 'bigint' || typeof value === 'function' || typeof value === 'symbol')
    check.refuse(name, 'plain JSON data throughout', value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    for (const part of value) checkWritable(name, part, depth + 1);
    return value;
  }
  for (const part of Object.values(value)) {
    if (part !== undefined) checkWritable(name, part, depth + 1);
  }
  return value;
}
