import {
  type Block,
  type Box,
  CHUNK,
  type CellData,
  type GableMap,
  GableError,
  MapBuilder,
  type Marker,
  type Patch,
  PatchBuilder,
  type Steps,
  type Vec3,
  ZERO,
  add,
  applyMat3,
  eachInPatch,
  vec,
} from '@gable/core';
import { type KindOf, turnMarker } from './carried-markers.ts';
import { MATRICES, type Turn, turnBlock } from './turns.ts';

/** Voxels lifted out of a world: x, y and z from the lowest corner and an index into `blocks`, for each filled cell. */
export interface Clip {
  readonly size: Vec3;
  readonly cells: Int32Array;
  readonly blocks: readonly Block[];
  /** What goes with them. Positions and cells are counted from the lowest corner too. */
  readonly markers: readonly Marker[];
  readonly data: readonly CellData[];
}

export const boxAt = (min: Vec3, size: Vec3): Box => ({ min, max: add(add(min, size), [-1, -1, -1]) });

export const MOST_CLIP_CELLS = 8_000_000;
/** Cells between two pauses. */
const STRIDE = 20_000;

/** A run of a patch is its start, its length and its block. Block 0 is air. */
function countFilled(patch: Patch): number {
  let count = 0;
  for (const runs of patch.values()) {
    for (let run = 0; run < runs.length; run += 3) {
      if (runs[run + 2] !== 0) count += runs[run + 1]!;
    }
  }
  return count;
}

/** `box` is the frame to keep; without one, the clip is as small as its cells allow. */
export function* clipOf(patch: Patch, blocks: readonly Block[], box?: Box): Steps<Clip> {
  const count = countFilled(patch);
  if (count > MOST_CLIP_CELLS)
    throw new GableError(`That is ${count} voxels, and the clipboard holds ${MOST_CLIP_CELLS}.`);
  const cells = new Int32Array(count * 4);
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  let at = 0;
  for (const entry of patch) {
    eachInPatch(new Map([entry]), (x, y, z, block) => {
      if (!block) return;
      cells[at++] = x;
      cells[at++] = y;
      cells[at++] = z;
      cells[at++] = block;
      for (let axis = 0; axis < 3; axis++) {
        low[axis] = Math.min(low[axis]!, cells[at - 4 + axis]!);
        high[axis] = Math.max(high[axis]!, cells[at - 4 + axis]!);
      }
    });
    yield at / cells.length;
  }
  const found: Box = count > 0 ? { min: low, max: high } : { min: ZERO, max: ZERO };
  const { min, max } = box ?? found;
  for (let cell = 0; cell < cells.length; cell += 4) {
    for (let axis = 0; axis < 3; axis++) cells[cell + axis]! -= min[axis]!;
  }
  return { size: vec((axis) => max[axis] - min[axis] + 1), cells, blocks, markers: [], data: [] };
}

/** A clip that can be pasted any number of times. Its data has no ids, so each paste makes entities of its own. */
export function copyOf(clip: Clip): Clip {
  const data = clip.data.map((entry) => {
    const { id: _, ...entity } = entry.entity!;
    return { ...entry, entity };
  });
  return { ...clip, data };
}

/** A clip's voxels and markers as a map. */
export function* mapOf({ cells, blocks, markers }: Clip): Steps<GableMap> {
  const builder = new MapBuilder(blocks.slice(1));
  for (let at = 0; at < cells.length; at += 4) {
    builder.set(cells[at]!, cells[at + 1]!, cells[at + 2]!, cells[at + 3]!);
    if (at % (STRIDE * 4) === 0) yield at / cells.length;
  }
  return yield* builder.buildInSteps({ markers });
}

/** A packed chunk is pairs of a count and a block; a patch wants each run's start too. */
export function patchOfChunks(chunks: ReadonlyMap<number, Uint16Array>): Patch {
  const patch = new PatchBuilder();
  for (const [key, pairs] of chunks) {
    let start = 0;
    for (let pair = 0; start < CHUNK ** 3; pair += 2) {
      const count = pairs[pair]!;
      const block = pairs[pair + 1];
      if (block) patch.run(key, start, count, block);
      start += count;
    }
  }
  return patch.build();
}

/** Shapes, markers and the places of data turn with the cells. */
export function* turnClip(clip: Clip, turn: Turn, kindOf: KindOf): Steps<Clip> {
  const { size, cells, blocks, markers, data } = clip;
  const matrix = MATRICES[turn];
  const highest = vec((axis) => size[axis] - 1);
  const far = applyMat3(matrix, highest);
  // Along an axis that was reversed, the cells are moved back so that they start at 0 again.
  const shift = vec((axis) => Math.max(0, -far[axis]));
  const turned = cells.slice();
  for (let at = 0; at < cells.length; at += 4) {
    // This is `applyMat3` written out, because a clip has millions of cells and that would make two arrays for each.
    for (let axis = 0; axis < 3; axis++) {
      const row = matrix[axis]!;
      turned[at + axis] = cells[at]! * row[0] + cells[at + 1]! * row[1] + cells[at + 2]! * row[2] + shift[axis]!;
    }
    if (at % (STRIDE * 4) === 0) yield at / cells.length;
  }
  const turnCell = (cell: Vec3) => add(applyMat3(matrix, cell), shift);
  const used = new Set(usedBlocks(clip));
  return {
    size: vec((axis) => Math.abs(far[axis]) + 1),
    cells: turned,
    blocks: blocks.map((block, index) => (used.has(index) ? turnBlock(block, turn) : block)),
    markers: markers.map((marker) => turnMarker(marker, turn, turnCell, kindOf)),
    data: data.map((entry) => ({ ...entry, cell: turnCell(entry.cell) })),
  };
}

export function usedBlocks({ cells }: Clip): number[] {
  const used = new Set<number>();
  // Neighbours are mostly of one block, and comparing is quicker than adding to a set.
  let last = -1;
  for (let at = 3; at < cells.length; at += 4) {
    const block = cells[at]!;
    if (block !== last) used.add(block);
    last = block;
  }
  return [...used];
}

/** Adds the clip to a patch, with its lowest corner at `at`. `indexes` gives the world's block for each of the clip's. */
export function* pasteInto(
  patch: PatchBuilder,
  { cells }: Clip,
  [x, y, z]: Vec3,
  indexes: ReadonlyMap<number, number>,
): Steps<Patch> {
  for (let at = 0; at < cells.length; at += 4) {
    patch.set(x + cells[at]!, y + cells[at + 1]!, z + cells[at + 2]!, indexes.get(cells[at + 3]!)!);
    if (at % (STRIDE * 4) === 0) yield at / cells.length;
  }
  return patch.build();
}
