/** Turning edits into patches, and writing patches to the grid. */
import {
  type BlockRef,
  type Box,
  CHUNK,
  CHUNK_CELLS,
  type Edit,
  GableError,
  type Patch,
  PatchBuilder,
  type Vec3,
  WORLD_LIMIT,
  cellIndex,
  check,
  chunkCoords,
  eachChunkIn,
} from '@gable/core';
import { MOST_CELLS_AN_EDIT, MOST_CHUNKS } from '@gable/core/host';
import type { Grid } from './grid.ts';

export type Only = Edit['only'];

export function checkCells(name: string, value: unknown): Box {
  const box = check.box(name, value, check.cell);
  const cells = box.max.reduce((product, high, axis) => product * (high - box.min[axis]! + 1), 1);
  const chunks = box.max.reduce((product, high, axis) => product * ((high >> 5) - (box.min[axis]! >> 5) + 1), 1);
  if (cells <= MOST_CELLS_AN_EDIT && chunks <= MOST_CHUNKS) return box;
  throw new GableError(
    `The box has ${cells} cells in ${chunks} chunks; the limits are ${MOST_CELLS_AN_EDIT} and ${MOST_CHUNKS}. Use a smaller one.`,
  );
}

/** What an edit writes. The block of a box stays a name until the edit is made, since it may be new to the palette. */
export type Target = { readonly patch: Patch } | { readonly box: Box; readonly block: BlockRef };

/** Checks an edit, and changes nothing. */
export function targetOf(grid: Grid, edit: Edit): Target {
  check.keys('An edit', check.record('An edit', edit), ['cell', 'box', 'patch', 'block', 'only', 'force']);
  if (edit.only !== undefined) check.choice('only', edit.only, ['empty', 'filled']);
  if ('patch' in edit) return { patch: checkPatch(grid, edit.patch) };
  const box = 'cell' in edit ? boxOfCell(check.cell('cell', edit.cell)) : checkCells('box', edit.box);
  const { block } = edit;
  grid.palette.tentatively(() => grid.palette.resolve(block));
  return { box, block };
}

const boxOfCell = (cell: Vec3): Box => ({ min: cell, max: cell });

/** Adds the target's block to the palette, if it is new. */
export function patchOf(grid: Grid, target: Target): Patch {
  if ('patch' in target) return target.patch;
  return new PatchBuilder().fill(target.box, grid.palette.resolve(target.block)).build();
}

function checkPatch(grid: Grid, patch: Patch): Patch {
  if (!(patch instanceof Map)) check.refuse('patch', 'made by a PatchBuilder', patch);
  const blocks = grid.palette.size;
  for (const [key, runs] of patch as Patch) {
    const within = Number.isInteger(key) && chunkCoords(key).every((part) => Math.abs(part) <= WORLD_LIMIT / CHUNK);
    if (!within) throw new GableError(`patch has a cell that is not within ${WORLD_LIMIT} of the origin.`);
    if (!(runs instanceof Uint16Array) || runs.length % 3) check.refuse('patch', 'made by a PatchBuilder', runs);
    for (let i = 0; i < runs.length; i += 3) {
      if (runs[i]! + runs[i + 1]! > CHUNK_CELLS) throw new GableError('patch has a run past the end of its chunk.');
      if (runs[i + 2]! >= blocks) check.refuse('each block of patch', `an index below ${blocks}`, runs[i + 2]);
    }
  }
  return patch;
}

export const mayReplace = (only: Only, block: number): boolean => !only || (only === 'empty') === (block === 0);

const wanted = new Uint16Array(CHUNK_CELLS);

/** Writes one chunk's runs. Returns the cells that changed, and adds what they held to `undo`. */
export function writeRuns(grid: Grid, key: number, runs: Uint16Array, only: Only, undo: PatchBuilder) {
  let first = CHUNK_CELLS;
  let end = 0;
  for (let i = 0; i < runs.length; i += 3) {
    first = Math.min(first, runs[i]!);
    end = Math.max(end, runs[i]! + runs[i + 1]!);
  }
  // Runs may overlap, so the outcome is worked out first and compared once.
  const before = grid.at(key).cells;
  if (first < end) wanted.set(before.subarray(first, end), first);
  for (let i = 0; i < runs.length; i += 3) wanted.fill(runs[i + 2]!, runs[i], runs[i]! + runs[i + 1]!);

  let count = 0;
  let [xs, ys, zs] = [0, 0, 0];
  for (let at = first; at < end;) {
    const old = before[at]!;
    if (wanted[at] === old || !mayReplace(only, old)) {
      wanted[at++] = old;
      continue;
    }
    const start = at;
    for (; at < end && before[at] === old && wanted[at] !== old; at++) {
      xs |= 1 << (at >> 10);
      zs |= 1 << ((at >> 5) & 31);
      ys |= 1 << (at & 31);
    }
    undo.run(key, start, at - start, old);
    count += at - start;
  }
  if (count === 0) return undefined;

  const chunk = grid.writable(key);
  const { filled } = chunk;
  if (count === CHUNK_CELLS && runs.length === 3) chunk.fill(runs[2]!);
  else for (let at = first; at < end; at++) if (wanted[at] !== chunk.cells[at]) chunk.set(at, wanted[at]!);
  grid.written(chunk, filled);

  const [cx, cy, cz] = chunk.coords;
  const corner = (bit: (bits: number) => number) =>
    [cx * CHUNK + bit(xs), cy * CHUNK + bit(ys), cz * CHUNK + bit(zs)] as const;
  return { count, box: { min: corner((bits) => highest(bits & -bits)), max: corner(highest) } };
}

const highest = (bits: number) => 31 - Math.clz32(bits);

/** The filled cells of a box. */
export function readBox(grid: Grid, box: Box, heartbeat: () => void): Patch {
  const patch = new PatchBuilder();
  eachChunkIn(box, (key, low, high) => {
    heartbeat();
    const { cells, filled } = grid.at(key);
    if (filled === 0) return;
    for (let x = low[0]; x <= high[0]; x++) {
      for (let z = low[2]; z <= high[2]; z++) {
        for (let at = cellIndex(x, low[1], z), last = at + high[1] - low[1]; at <= last; at++) {
          if (cells[at]) patch.run(key, at, 1, cells[at]!);
        }
      }
    }
  });
  return patch.build();
}
