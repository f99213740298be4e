/** Works out how a cave joins open air and the caves of the chunks beside it. */
import { CHUNK, chunkKey } from '@gable/core';
import { MOUTH, doorAt } from './cave-table.ts';
import type { Placed } from './quad-store.ts';
import { FACES } from './quads.ts';
import type { Cave, Links, Opening, Tile } from './tiles.ts';

/** All the meshes, by key. */
export type Chunks = ReadonlyMap<number, Placed>;

export function linksOf(cave: Cave, chunks: Chunks): Links {
  cave.links ??= findLinks(cave, chunks);
  return cave.links;
}

/** The caves of a tile that can be seen into from open air. */
export function enteredIn(tile: Tile, chunks: Chunks): readonly Cave[] {
  tile.entered ??= [...tile.caves.values()].flat().filter((cave) => linksOf(cave, chunks).entrances.length > 0);
  return tile.entered;
}

function findLinks(cave: Cave, chunks: Chunks): Links {
  const entrances: Opening[] = [];
  const doors: Links['doors'][number][] = [];
  const mouth = regionAt(cave.row, MOUTH);
  if (mouth) entrances.push({ face: -1, region: mouth });
  for (let face = 0; face < 6; face++) {
    const door = regionAt(cave.row, doorAt(face));
    if (!door) continue;
    const beside = chunkBeside(cave, face, chunks);
    // A chunk with no caves has only open air.
    const open = beside?.table ? overlap(door, beside.table, doorAt(face ^ 1)) : door;
    if (open) entrances.push({ face, region: open });
    for (const to of beside?.caves ?? []) {
      const region = overlap(door, to.row, doorAt(face ^ 1));
      if (region) doors.push({ face, region, to });
    }
  }
  return { entrances, doors };
}

function chunkBeside({ corner }: Cave, face: number, chunks: Chunks): Placed | undefined {
  const { axis, sign } = FACES[face]!;
  const along = (other: number) => corner[other]! / CHUNK + (other === axis ? sign : 0);
  return chunks.get(chunkKey(along(0), along(1), along(2)));
}

function regionAt(row: Int32Array, at: number): number[] | undefined {
  const isEmpty = row[at]! > row[at + 3]! || row[at + 1]! > row[at + 4]!;
  return isEmpty ? undefined : Array.from(row.subarray(at, at + 6));
}

/** The part of a region that lies in a row's region, if there is any. */
function overlap(region: readonly number[], row: Int32Array, at: number): number[] | undefined {
  const shared = region.slice();
  for (let axis = 0; axis < 3; axis++) {
    shared[axis] = Math.max(region[axis]!, row[at + axis]!);
    shared[axis + 3] = Math.min(region[axis + 3]!, row[at + axis + 3]!);
    if (shared[axis]! > shared[axis + 3]!) return undefined;
  }
  return shared;
}
