/**
 * A selection that is moved is written into the map at once, so that it is lit, collides and is saved like any other
 * voxels. What makes it float is a note of which cells are its own and of what they cover. Its next move puts that back.
 */
import {
  type Block,
  type Box,
  type CellData,
  GableError,
  type MainContext,
  type Marker,
  type Patch,
  PatchBuilder,
  type Vec3,
  add,
  blockInPatch,
  check,
  finishGently,
  scale,
} from '@gable/core';
import { isWithin, moveMarker } from './carried-markers.ts';
import { type Clip, boxAt, clipOf, pasteInto, usedBlocks } from './clip.ts';
import type { Changes } from './history.ts';
import { type Listed, placeOf } from './marker-changes.ts';
import { blocksAt, joinPatches } from './patches.ts';
import type { Floating } from './reversals.ts';
import { unturned } from './turns.ts';

/** What a selection holds, and what is left where it was once it has gone. */
export interface Lifted extends Pick<Floating, 'flight' | 'covered' | 'coveredData' | 'markers'> {
  readonly clip: Clip;
}

const slotOf = ({ cell, plugin }: CellData) => `${cell.join()} ${plugin}`;
const isOn = (patch: Patch, { cell }: CellData) => blockInPatch(patch, ...cell) !== undefined;
const movedBy = (by: Vec3) => (data: CellData) => ({ ...data, cell: add(data.cell, by) });
const ended = (data: CellData): CellData => ({ ...data, entity: null });

/** The markers that go with a selection, by their places in the map's list. */
function markersOf(all: readonly Marker[], box: Box, floating: Floating | null): Listed[] {
  if (floating) return found(all, floating.markers).filter(([index]) => index >= 0);
  return [...all.entries()].filter(([, marker]) => isWithin(box, marker));
}

/** Each marker with its place in the list as it is now, which is -1 if it is gone. */
function found(all: readonly Marker[], wanted: readonly Listed[]): Listed[] {
  const taken = new Set<number>();
  return wanted.map((listed) => {
    const index = placeOf(all, listed, taken);
    taken.add(index);
    return [index, listed[1]];
  });
}

function ownData(all: readonly CellData[], floating: Floating | null): readonly CellData[] {
  if (!floating) return all;
  return all.filter((data) => floating.slots.has(slotOf(data)) || isOn(floating.covered, data));
}

/** Reads a selection, and changes nothing. Of one that floats, only its own cells, markers and data are taken. */
export async function lift({ voxels, map }: MainContext, box: Box, floating: Floating | null): Promise<Lifted> {
  const [filled, allData] = await Promise.all([voxels.read(box), voxels.readData(box)]);
  const own = floating ? await finishGently(blocksAt(floating.covered, filled)) : filled;
  const cells = await finishGently(clipOf(own, voxels.palette, box));
  const covered = floating?.covered ?? (await finishGently(blocksAt(own)));
  const markers = markersOf(map.markers, box, floating);
  const toCorner = scale(box.min, -1);
  const clip = {
    ...cells,
    markers: markers.map(([, marker]) => moveMarker(marker, toCorner)),
    data: ownData(allData, floating).map(movedBy(toCorner)),
  };
  return { clip, covered, markers, coveredData: floating?.coveredData ?? [], flight: floating?.flight ?? Symbol() };
}

/** Takes a selection out of the map. What it covered comes back. */
export async function remove(ctx: MainContext, changes: Changes, box: Box, floating: Floating | null): Promise<void> {
  const own = ownData(await ctx.voxels.readData(box), floating);
  const data = [...own.map(ended), ...(floating?.coveredData ?? [])];
  const { refused } = await changes.edit(floating ? { patch: floating.covered, data } : { box, block: 'air', data });
  if (refused) return;
  const all = ctx.map.markers;
  const leaving = new Set(markersOf(all, box, floating).map(([index]) => index));
  if (leaving.size > 0) await changes.setMarkers(all.filter((_, index) => !leaving.has(index)));
}

/**
 * Writes a clip with its lowest corner at `at`, and leaves it selected and floating. With `from`, it leaves its old place
 * in the same edit, so that a refusal leaves both places as they were.
 */
export async function place(ctx: MainContext, changes: Changes, clip: Clip, at: Vec3, from?: Lifted): Promise<void> {
  const box = check.box('The place', boxAt(at, clip.size), check.cell);
  const [indexes, dataThere] = await Promise.all([indexesOf(ctx, clip), ctx.voxels.readData(box)]);
  const placed = await finishGently(pasteInto(new PatchBuilder(), clip, at, indexes));
  const uncovered: Patch = from?.covered ?? new Map();

  const own = clip.data.map(movedBy(at));
  const ownIds = new Set(own.map(({ entity }) => entity?.id));
  const slots = new Set(own.map(slotOf));
  const returning = from?.coveredData ?? [];
  const background = [...returning, ...dataThere.filter(({ entity }) => !ownIds.has(entity?.id))];
  const coveredData = background.filter((data) => slots.has(slotOf(data)) || isOn(placed, data));

  const data = [...returning, ...coveredData.map(ended), ...own];
  const { refused, undo } = await changes.edit({ patch: joinPatches(uncovered, placed), data });
  if (refused) throw new GableError(refused);
  // A cell that did not change held the block that was placed. One that was its own before still covers what it did.
  const covered = await finishGently(blocksAt(placed, placed, undo, uncovered));

  const all = ctx.map.markers;
  const arriving = clip.markers.map((marker) => moveMarker(marker, at));
  const markers = from ? inOldPlaces(all, from.markers, arriving) : atTheEnd(all, arriving);
  changes.float({ box, covered, coveredData, slots, markers, flight: from?.flight ?? Symbol() });
  if (markers.length === 0) return;
  const list = [...all];
  for (const [index, marker] of markers) list[index] = marker;
  await changes.setMarkers(list);
}

/** Moved markers keep their places in the list, since a game may go by its order. */
function inOldPlaces(all: readonly Marker[], before: readonly Listed[], moved: readonly Marker[]): Listed[] {
  const listed = found(all, before).map(([index], at): Listed => [index, moved[at]!]);
  return listed.filter(([index]) => index >= 0);
}

const atTheEnd = (all: readonly Marker[], added: readonly Marker[]) =>
  added.map((marker, at): Listed => [all.length + at, marker]);

/** The world's block for each of a clip's. Those that the world lacks are added to its palette. */
async function indexesOf({ voxels }: MainContext, clip: Clip): Promise<Map<number, number>> {
  const { palette } = voxels;
  const known = new Map(palette.map(({ name }, index) => [name, index]));
  async function indexOf(block: Block): Promise<number> {
    const index = known.get(block.name);
    if (index !== undefined) return index;
    const base = unturned(block);
    if (known.has(base.name)) return voxels.resolve(block.name);
    // The palette offers a shape by its unturned entry, so that comes too.
    const [, turned] = await Promise.all([voxels.define(base), voxels.define(block)]);
    return turned;
  }
  const entries = usedBlocks(clip).map(async (own) => [own, await indexOf(clip.blocks[own]!)] as const);
  return new Map(await Promise.all(entries));
}
