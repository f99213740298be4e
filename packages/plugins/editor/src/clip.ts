import {
  type Block,
  type Box,
  CHUNK,
  GableError,
  ORIENTATIONS,
  type Patch,
  PatchBuilder,
  type Steps,
  type Vec3,
  eachInPatch,
  rotationOf,
  vec,
} from '@gable/core';

/** Voxels lifted out of a world: x, y and z from the lowest corner and an index into `blocks`, for each filled cell. */
export interface Clip {
  readonly size: Vec3;
  readonly cells: Int32Array;
  readonly blocks: readonly Block[];
}

export const MOST_CLIP_CELLS = 8_000_000;
/** Cells between two pauses. */
const STRIDE = 20_000;

/** `box` is the frame to keep; without one, the clip is as small as its cells allow. */
export function* clipOf(patch: Patch, blocks: readonly Block[], box?: Box): Steps<Clip> {
  let count = 0;
  for (const runs of patch.values()) for (let i = 0; i < runs.length; i += 3) count += runs[i + 2] ? runs[i + 1]! : 0;
  if (count > MOST_CLIP_CELLS)
    throw new GableError(`That is ${count} voxels, and the clipboard holds ${MOST_CLIP_CELLS}.`);
  const cells = new Int32Array(count * 4);
  const [low, high] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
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
  const [min, max] = box
    ? [box.min, box.max]
    : count > 0
      ? [low, high]
      : [
          [0, 0, 0],
          [0, 0, 0],
        ];
  for (let i = 0; i < cells.length; i++) if ((i & 3) < 3) cells[i]! -= min[i & 3]!;
  return { size: vec((axis) => max[axis]! - min[axis]! + 1), cells, blocks };
}

/** A packed chunk is pairs of a count and a block; a patch wants each run's start too. */
export function patchOfChunks(chunks: ReadonlyMap<number, Uint16Array>): Patch {
  const patch = new PatchBuilder();
  for (const [key, pairs] of chunks) {
    for (let i = 0, at = 0; at < CHUNK ** 3; at += pairs[i]!, i += 2)
      if (pairs[i + 1]) patch.run(key, at, pairs[i]!, pairs[i + 1]!);
  }
  return patch.build();
}

export type Turn = 'rotate' | 'x' | 'y' | 'z';

/** A quarter turn about Y, anticlockwise from above, or a mirror across an axis. Shapes turn with it. */
export function* turnClip({ size, cells, blocks }: Clip, turn: Turn): Steps<Clip> {
  const map = ([x, y, z]: Vec3): Vec3 =>
    turn === 'rotate' ? [z, y, -x] : [turn === 'x' ? -x : x, turn === 'y' ? -y : y, turn === 'z' ? -z : z];
  const [ex, ey, ez] = [map([1, 0, 0]), map([0, 1, 0]), map([0, 0, 1])];
  const far = map(vec((axis) => size[axis] - 1));
  const turned = cells.slice();
  for (let at = 0; at < cells.length; at += 4) {
    for (let axis = 0; axis < 3; axis++) {
      turned[at + axis] =
        cells[at]! * ex[axis]! + cells[at + 1]! * ey[axis]! + cells[at + 2]! * ez[axis]! - Math.min(0, far[axis]!);
    }
    if (at % (STRIDE * 4) === 0) yield at / cells.length;
  }
  const turnBlock = (block: Block): Block => {
    if (block.shape === 'cube') return block;
    const { up, forward } = ORIENTATIONS[block.rotation]!;
    const rotation = rotationOf({ up: map(up), forward: map(forward) });
    return { ...block, rotation, name: block.name.replace(/(@\d+)?$/, rotation ? `@${rotation}` : '') };
  };
  return { size: vec((axis) => Math.abs(far[axis]) + 1), cells: turned, blocks: blocks.map(turnBlock) };
}

export function usedBlocks({ cells }: Clip): number[] {
  const used = new Set<number>();
  for (let at = 3, last = -1; at < cells.length; at += 4) if (cells[at] !== last) used.add((last = cells[at]!));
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
