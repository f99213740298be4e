/** Checking edits, turning them into patches, and reading patches from the grid. */
import {
  type BlockRef,
  type Box,
  CHUNK,
  CHUNK_CELLS,
  type Edit,
  GableError,
  type Patch,
  type Vec3,
  WORLD_LIMIT,
  cellIndex,
  check,
  chunkCoords,
  eachChunkIn,
} from '@gable/core';
import { MOST_CELLS_AN_EDIT, MOST_CHUNKS, chunksIn, isKeyInWorld } from '@gable/core/host';
import type { Grid } from './grid.ts';
import { RunList } from './runs.ts';
import type { Beat } from './signs-of-life.ts';

export function checkCells(name: string, value: unknown): Box {
  const box = check.box(name, value, check.cell);
  const cells = box.max.reduce((product, high, axis) => product * (high - box.min[axis]! + 1), 1);
  const chunks = chunksIn(box);
  if (cells <= MOST_CELLS_AN_EDIT && chunks <= MOST_CHUNKS) return box;
  throw new GableError(
    `The box has ${cells} cells in ${chunks} chunks; the limits are ${MOST_CELLS_AN_EDIT} and ${MOST_CHUNKS}. Use a smaller one.`,
  );
}

/** What an edit writes. The block of a box stays a name until the edit is made, since it may be new to the palette. */
export type Target = { readonly patch: Patch } | { readonly box: Box; readonly block: BlockRef };

/** Checks an edit, and changes nothing. */
export function targetOf(grid: Grid, edit: Edit): Target {
  check.keys('An edit', check.record('An edit', edit), ['cell', 'box', 'patch', 'block', 'only', 'force', 'data']);
  if (edit.only !== undefined) check.choice('only', edit.only, ['empty', 'filled']);
  if ('patch' in edit) return { patch: checkPatch(grid, edit.patch) };
  const box = 'cell' in edit ? boxOfCell(check.cell('cell', edit.cell)) : checkCells('box', edit.box);
  const { block } = edit;
  grid.palette.tentatively(() => grid.palette.resolve(block));
  return { box, block };
}

const boxOfCell = (cell: Vec3): Box => ({ min: cell, max: cell });

const found = new RunList();

/** Adds the target's block to the palette, if it is new. */
export function patchOf(grid: Grid, target: Target): Patch {
  if ('patch' in target) return target.patch;
  const block = grid.palette.resolve(target.block);
  // A box cuts chunks in at most 27 ways. Those that it cuts alike share their runs, so even the widest takes little.
  const byCut = new Map<number, Uint16Array>();
  const patch = new Map<number, Uint16Array>();
  eachChunkIn(target.box, (key, low, high) => {
    const cut = cellIndex(...low) * CHUNK_CELLS + cellIndex(...high);
    if (!byCut.has(cut)) byCut.set(cut, runsOfBox(low, high, block));
    patch.set(key, byCut.get(cut)!);
  });
  return patch;
}

function runsOfBox(low: Vec3, high: Vec3, block: number): Uint16Array {
  for (let x = low[0]; x <= high[0]; x++) {
    for (let z = low[2]; z <= high[2]; z++) found.add(cellIndex(x, low[1], z), high[1] - low[1] + 1, block);
  }
  return found.take()!;
}

const pastTheEdge = () => new GableError(`patch has a cell that is not within ${WORLD_LIMIT} of the origin.`);

function checkPatch(grid: Grid, patch: Patch): Patch {
  if (!(patch instanceof Map)) check.refuse('patch', 'made by a PatchBuilder', patch);
  const blocks = grid.palette.size;
  for (const [key, runs] of patch as Patch) {
    if (!isKeyInWorld(key)) throw pastTheEdge();
    if (!(runs instanceof Uint16Array) || runs.length % 3) check.refuse('patch', 'made by a PatchBuilder', runs);
    const outside = outsideBits(key);
    for (let i = 0; i < runs.length; i += 3) {
      const start = runs[i]!;
      const end = start + runs[i + 1]!;
      const block = runs[i + 2]!;
      if (end > CHUNK_CELLS) throw new GableError('patch has a run past the end of its chunk.');
      if (block >= blocks) check.refuse('each block of patch', `an index below ${blocks}`, block);
      // A map can come with cells out there, and they may be cleared.
      if (outside === 0 || block === 0) continue;
      for (let at = start; at < end; at++) {
        if (at & outside) throw pastTheEdge();
      }
    }
  }
  return patch;
}

/** Only the first cells of the last chunk on an axis are within the world. A cell whose index has one of these bits is not. */
function outsideBits(key: number): number {
  const [x, y, z] = chunkCoords(key).map((part) => (part * CHUNK === WORLD_LIMIT ? CHUNK - 1 : 0));
  return cellIndex(x!, y!, z!);
}

/** The filled cells of a box. */
export function readBox(grid: Grid, box: Box, beat: Beat): Patch {
  const patch = new Map<number, Uint16Array>();
  eachChunkIn(box, (key, low, high) => {
    beat();
    const chunk = grid.at(key);
    if (chunk.filled === 0) return;
    const { cells } = chunk;
    for (let x = low[0]; x <= high[0]; x++) {
      for (let z = low[2]; z <= high[2]; z++) {
        const last = cellIndex(x, high[1], z);
        for (let at = cellIndex(x, low[1], z); at <= last; at++) {
          if (cells[at]) found.add(at, 1, cells[at]!);
        }
      }
    }
    const runs = found.take();
    if (runs) patch.set(key, runs);
  });
  return patch;
}
