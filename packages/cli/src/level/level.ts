import { type Box, CHUNK_CELLS, type Game, type Marker, PatchBuilder, boxBetween, check } from '@gable/core';
import { checkMarkers } from '@gable/core/host';
import { Steps } from './steps.ts';
import { Strokes, forceEdit } from './strokes.ts';
import type { Level } from './types.ts';

/** A box of more cells than this is an edit of its own, so that a limit which it passes is blamed on its line. */
const LARGEST_STROKE = 4096;
/** That many of the largest strokes stay within the limit of one edit. */
const MOST_STROKES = 30_000;

const cellsIn = ({ min, max }: Box) => (max[0] - min[0] + 1) * (max[1] - min[1] + 1) * (max[2] - min[2] + 1);

/** Opens a world with no cells and no markers, even where a plugin gives every empty world some ground. */
export async function openEmpty({ context }: Game): Promise<void> {
  await context.map.open(undefined, { transient: true });
  const air = new PatchBuilder();
  for (const key of context.map.snapshot().chunks.keys()) air.run(key, 0, CHUNK_CELLS, 0);
  await forceEdit(context.voxels, { patch: air.build() });
  await context.map.setMarkers([]);
}

/** What a script is handed. Arguments are copied at once, since a script may change and reuse its arrays. */
export function levelOf(game: Game): Level {
  const { map, voxels, files, plugins, clock } = game.context;
  const steps = new Steps();
  /** The cells and the markers of the latest steps, which can still take more until they begin. */
  let strokes: Strokes | undefined;
  let added: Marker[] | undefined;

  function endGathering(): void {
    strokes = undefined;
    added = undefined;
  }

  function change(step: () => unknown): void {
    endGathering();
    steps.change(step, new Error());
  }

  function ask<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    endGathering();
    return steps.ask(step, new Error());
  }

  function beginStrokes(): Strokes {
    const gathered = new Strokes();
    steps.change(() => {
      if (strokes === gathered) strokes = undefined;
      return gathered.apply(voxels);
    }, new Error());
    return gathered;
  }

  function beginMarkers(): Marker[] {
    const gathered: Marker[] = [];
    steps.change(() => {
      if (added === gathered) added = undefined;
      return map.setMarkers([...map.markers, ...gathered]);
    }, new Error());
    return gathered;
  }

  function paint(box: Box, block: string): void {
    check.text('block', block);
    if (cellsIn(box) > LARGEST_STROKE) {
      change(() => forceEdit(voxels, { box, block }));
      return;
    }
    if (!strokes || strokes.size >= MOST_STROKES) strokes = beginStrokes();
    strokes.add(box, block);
  }

  function removeMarkers(picked: (marker: Marker) => boolean): void {
    change(() => map.setMarkers(map.markers.filter((marker) => !picked(marker))));
  }

  function addMarker(marker: Marker): void {
    const copy = structuredClone(checkMarkers([marker])[0]!);
    // A map has one spawn point.
    if (copy.kind === 'spawn') removeMarkers(({ kind }) => kind === 'spawn');
    added ??= beginMarkers();
    added.push(copy);
  }

  return {
    open: (file) => change(async () => map.open(await map.decode(file, await files.read(file)), { transient: true })),
    defineBlock(block) {
      const copy = structuredClone(block);
      change(() => voxels.define(copy));
    },
    set(cell, block) {
      const at = check.cell('cell', cell);
      paint({ min: at, max: at }, block);
    },
    fill: (from, to, block) => paint(boxBetween(check.cell('from', from), check.cell('to', to)), block),
    setSpawn: (position) => addMarker({ kind: 'spawn', position: check.vector('position', position) }),
    addMarker,
    removeMarkers,
    override({ id }, options) {
      const copy = structuredClone(options);
      change(() => {
        plugins.setOptions(id, copy, 'map');
        return clock.settle();
      });
    },
    get(cell) {
      const at = check.cell('cell', cell);
      return ask(async () => {
        const index = await voxels.get(at);
        return voxels.palette[index]!.name;
      });
    },
    markers: () => ask(() => map.markers),
    run: <Answer>(line: string) => ask(() => game.run(line) as Promise<Answer>),
    game: () => ask(() => game),
  };
}
