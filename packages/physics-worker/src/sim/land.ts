import { type BlockDefinition, type Fault, GableError, type Half, type Marker, check, messageOf } from '@gable/core';
import { type Batch, GENERATING, type HostedPlugin, type Palette, type Timings, defaultsOf } from '@gable/core/host';
import { BoundedGrid } from '../grid/bounded-grid.ts';
import { GeneratedGrid } from '../grid/generated-grid.ts';
import type { CheckedLand, ChunkGenerator, Land } from '../grid/generator.ts';
import type { Grid } from '../grid/grid.ts';

/** Every chunk from the bottom to the top is made for each column in view. */
const TALLEST = 1024;
const NO_LAND: Land = { bottom: 0, top: 0, spawn: [0.5, 0, 0.5], fill() {} };

/** The generators of worker halves. They are kept apart, because one runs whether or not its plugin is on. */
export const generators = new WeakMap<Half, ChunkGenerator<never>>();

type Start = NonNullable<Batch['start']>;

export interface GridHost {
  readonly plugins: readonly HostedPlugin[];
  readonly timings: Timings;
  readonly heartbeat: () => void;
  /** Told of the generator's first failure. */
  readonly report: (fault: Omit<Fault, 'tick'>) => void;
  /** Told of a mistake that does not stop the generator. */
  readonly warn: (text: string) => void;
}

/** Makes the kind of grid that a map needs. */
export function openGrid(start: Start, host: GridHost): Grid {
  if (!start.map.generator) return new BoundedGrid(start.map, host.heartbeat);
  return new GeneratedGrid(start.map, (palette) => landOf(start, palette, host), host.heartbeat);
}

/** A map's markers, and the grid's own `spawn` if the map has none. */
export function withSpawn(markers: readonly Marker[], { spawn }: Grid): readonly Marker[] {
  if (!spawn || markers.some(({ kind }) => kind === 'spawn')) return markers;
  return [...markers, { kind: 'spawn', position: spawn }];
}

/** Sets up a map's generator, timed under its plugin. Its first failure is reported, and whatever fails is air. */
function landOf(
  { map: { seed, generator }, hungGenerator }: Start,
  palette: Palette,
  { plugins, timings, report, warn }: GridHost,
): CheckedLand {
  const { plugin, version, options } = generator!;
  const row = timings.row(plugin, GENERATING);
  let failed = false;
  function attempt<T>(work: () => T): T | undefined {
    try {
      return timings.measure(row, work);
    } catch (error) {
      const stack = error instanceof Error ? (error.stack ?? '') : '';
      if (!failed) report({ plugin, thread: 'worker', phase: GENERATING, message: messageOf(error), stack });
      failed = true;
      return undefined;
    }
  }

  let isSetUp = false;
  let warned = false;
  function block(given: string | BlockDefinition): number {
    const { size } = palette;
    const index =
      typeof given === 'string' ? palette.resolve(given) : (palette.find(given.name) ?? palette.define(given));
    // A chunk can be made while a veto answers a question, and the chunk outlasts the question.
    palette.keep(index);
    // To refuse would leave a saved world without its land, which is worse than a recording that does not replay.
    if (isSetUp && palette.size > size && !warned) {
      warned = true;
      warn(
        `The generator "${plugin}" added a block while it filled a chunk. The block's index then depends on which ` +
          'chunks were read first, so a recording may not replay. Call block() for each block during setup.',
      );
    }
    return index;
  }

  const land =
    !hungGenerator &&
    attempt(() => {
      const { contract, half } = plugins.find((one) => one.contract.id === plugin) ?? {};
      const create = half && (generators.get(half) as ChunkGenerator | undefined);
      if (!create) throw new GableError('It has no generator. Give one to defineWorker, as its third argument.');
      const made = create({ seed, version, options: { ...defaultsOf(contract!.options), ...options }, block });
      check.record('What a generator returns', made);
      check.integer('top', made.top, check.integer('bottom', made.bottom), made.bottom + TALLEST - 1);
      check.vector('spawn', made.spawn);
      return made;
    });
  isSetUp = true;
  const why = `The generator "${plugin}" has failed. An edit now would be saved against the wrong land, so none is made.`;
  if (!land) return { ...NO_LAND, broken: why, topAt: () => 0, coarseRow: () => false };
  const measure = (work: () => void) => timings.measure(row, work);
  const warnOfCoarse = (error: unknown) =>
    warn(`The generator "${plugin}" failed in coarse(), so distant land is made with fill(). ${messageOf(error)}`);

  return {
    ...land,
    get broken() {
      return failed ? why : undefined;
    },
    topAt(cx, cz) {
      if (!land.topAt) return land.top;
      return attempt(() => check.integer('What topAt returns', land.topAt!(cx, cz))) ?? land.top;
    },
    coarseRow: coarseRowsOf(land, palette, measure, warnOfCoarse),
    fill(cells, cx, cy, cz) {
      const whole = attempt(() => {
        land.fill(cells, cx, cy, cz);
        // One quick pass clears nearly every chunk: no block is above all the blocks' bits together.
        const pairs = new Int32Array(cells.buffer);
        const blocks = palette.size;
        let bits = 0;
        for (let at = 0; at < pairs.length; at++) bits |= pairs[at]!;
        if (((bits | (bits >>> 16)) & 0xffff) < blocks) return true;
        for (let at = 0; at < cells.length; at++)
          if (cells[at]! >= blocks) check.refuse('Each cell', 'an index that block() gave', cells[at]);
        return true;
      });
      if (!whole) cells.fill(0);
    },
  };
}

/** Only the picture depends on coarse columns. So a failure there leaves the land whole, and the world can still be edited. */
function coarseRowsOf(
  land: Land,
  palette: Palette,
  measure: (work: () => void) => void,
  onFailure: (error: unknown) => void,
): CheckedLand['coarseRow'] {
  let works = land.coarse !== undefined;
  return (x, z, size, count, visit) => {
    if (!works) return false;
    let column = 0;
    function layer(top: number, block: number): void {
      if (!Number.isFinite(top)) check.refuse("A layer's top", 'a number', top);
      const isKnown = Number.isInteger(block) && block >= 0 && block < palette.size;
      if (!isKnown) check.refuse("A layer's block", 'an index that block() gave', block);
      visit(column, Math.min(Math.round(top), land.top + 1), block);
    }
    try {
      measure(() => {
        for (; column < count; column++) land.coarse!(x, z + column * size, size, layer);
      });
    } catch (error) {
      works = false;
      onFailure(error);
    }
    return works;
  };
}
