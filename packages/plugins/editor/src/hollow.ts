import {
  type Block,
  CHUNK,
  CHUNK_CELLS,
  type Patch,
  PatchBuilder,
  type Steps,
  cellIndex,
  chunkCoords,
  chunkKey,
  eachInPatch,
} from '@gable/core';
import { writeRuns } from './patches.ts';

/** The patch that clears the cells which the others of `filled` hide on all six sides. */
export function* hollowOut(filled: Patch, palette: readonly Block[]): Steps<Patch> {
  const isCube = palette.map(({ shape }, index) => index > 0 && shape === 'cube');
  const isOpaque = palette.map(({ opacity, cutout }, index) => isCube[index] && opacity === 1 && !cutout);
  const cleared = new PatchBuilder();
  let done = 0;
  for (const [key, runs] of filled) {
    const blockAt = readerRound(filled, key);
    // Glass hides the glass behind it, but not the stone.
    const hides = (block: number, x: number, y: number, z: number) => {
      const other = blockAt(x, y, z);
      return isOpaque[other] || (other === block && isCube[other]);
    };
    eachInPatch(new Map([[key, runs]]), (x, y, z, block) => {
      const hiddenInX = hides(block, x - 1, y, z) && hides(block, x + 1, y, z);
      const hiddenInY = hides(block, x, y - 1, z) && hides(block, x, y + 1, z);
      const hiddenInZ = hides(block, x, y, z - 1) && hides(block, x, y, z + 1);
      if (hiddenInX && hiddenInY && hiddenInZ) cleared.set(x, y, z, 0);
    });
    done++;
    yield done / filled.size;
  }
  return cleared.build();
}

/** Reads a patch's blocks in one chunk and in those that touch it. Each is unpacked when it is first needed. */
function readerRound(patch: Patch, key: number): (x: number, y: number, z: number) => number {
  const [cx, cy, cz] = chunkCoords(key);
  const unpacked: Uint16Array[] = [];
  return (x, y, z) => {
    const nearX = Math.floor(x / CHUNK);
    const nearY = Math.floor(y / CHUNK);
    const nearZ = Math.floor(z / CHUNK);
    const place = (nearX - cx + 1) * 9 + (nearY - cy + 1) * 3 + (nearZ - cz + 1);
    unpacked[place] ??= writeRuns(new Uint16Array(CHUNK_CELLS), patch.get(chunkKey(nearX, nearY, nearZ)));
    return unpacked[place][cellIndex(x, y, z)]!;
  };
}
