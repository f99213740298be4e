import { type ReadonlyPalette, Trait } from '@gable/core';
import { SIDE } from './tiles.ts';

/** How a block shows from afar. Where blocks share a coarse cell, the higher kind wins. */
export const UNSEEN = 0;
export const LIQUID = 1;
export const CLEAR = 2;
export const OPAQUE = 3;

/** A shape that fills less of its cell than this, such as a flower, would look far too large as a coarse cell. */
const LEAST_VOLUME = 0.2;

/** The kind of each block of a palette. */
export function kindsOf(palette: ReadonlyPalette): Uint8Array {
  return Uint8Array.from(palette.blocks, ({ opacity }, index) => {
    const volumes = palette
      .boxes(index)
      ?.map(({ min, max }) => (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]));
    const volume = volumes?.reduce((sum, part) => sum + part, 0) ?? 1;
    if (opacity === 0 || volume < LEAST_VOLUME) return UNSEEN;
    if (opacity === 1) return OPAQUE;
    return palette.traits[index]! & Trait.LIQUID ? LIQUID : CLEAR;
  });
}

/** A column keeps this many runs. Its last one stands for all that is below. */
const MOST_RUNS = 8;
/** A run is three numbers: its lowest cell, the cell above its highest, and its block. */
export const RUN = 3;
export const STRIDE = MOST_RUNS * RUN;

/**
 * The coarse columns of a tile, at `x * 32 + z`. A column is wide, but it keeps every height exactly, as a few runs of
 * blocks from the top down. So slopes stay smooth, and a bridge or a floating island keeps the air under it.
 */
export class Columns {
  readonly runs = new Int32Array(SIDE * SIDE * STRIDE);
  readonly counts = new Uint8Array(SIDE * SIDE);
  kinds: Uint8Array = new Uint8Array(0);
  /** Cells along a column's side. */
  size = 1;
  /** The runs of the column that is being made, from the bottom up. */
  readonly #draft: number[] = [];
  #drafted = 0;

  clear(size: number, kinds: Uint8Array): void {
    this.size = size;
    this.kinds = kinds;
    this.counts.fill(0);
    this.#drafted = 0;
  }

  /** Adds a run over those that were added since the last `finish`. */
  add(bottom: number, top: number, block: number): void {
    if (!this.kinds[block]) return;
    const draft = this.#draft;
    const end = this.#drafted;
    if (end > 0 && draft[end - 1] === block && draft[end - 2] === bottom) {
      draft[end - 2] = top;
      return;
    }
    draft[end] = bottom;
    draft[end + 1] = top;
    draft[end + 2] = block;
    this.#drafted += RUN;
  }

  /** Makes the added runs a column, and leaves out what is too thin to see. */
  finish(column: number): void {
    const { runs } = this;
    const draft = this.#draft;
    const first = column * STRIDE;
    let end = first;
    for (let at = this.#drafted - RUN; at >= 0; at -= RUN) {
      const bottom = draft[at]!;
      const block = draft[at + 2]!;
      let top = draft[at + 1]!;
      if (end === first + STRIDE) {
        runs[end - RUN] = bottom;
        continue;
      }
      if (end > first) top = this.#joinTo(end - RUN, bottom, top, block);
      if (top === bottom) continue;
      runs[end] = bottom;
      runs[end + 1] = top;
      runs[end + 2] = block;
      end += RUN;
    }
    this.counts[column] = (end - first) / RUN;
    this.#drafted = 0;
  }

  /**
   * Lets the run above grow down over a narrow gap, and until it is as thick as a column is wide. A grassy slope would
   * otherwise turn brown, because its tall steps would show the soil. Returns the top of what is left of the lower run.
   */
  #joinTo(above: number, bottom: number, top: number, block: number): number {
    const { runs, kinds, size } = this;
    const upperBlock = runs[above + 2]!;
    if (kinds[upperBlock] !== OPAQUE || kinds[block] !== OPAQUE) return top;
    if (runs[above]! - top >= size / 2) return top;
    const deepest = upperBlock === block ? bottom : Math.max(bottom, runs[above + 1]! - size);
    const joint = Math.min(top, deepest);
    runs[above] = joint;
    return joint;
  }
}

/** The column beside another, or -1 at the edge of the tile. */
export function neighbourOf(column: number, dx: number, dz: number): number {
  const x = (column >> 5) + dx;
  const z = (column & 31) + dz;
  return x < 0 || x >= SIDE || z < 0 || z >= SIDE ? -1 : x * SIDE + z;
}
