import type { Block, Box } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Disc } from '@gable/plugin-terrain';
import { Columns, kindsOf } from './columns.ts';
import type { Outlook, Swap, TileMesh } from './contract.ts';
import { Mesher } from './mesher.ts';
import { Sampler } from './sampler.ts';
import { COARSEST, FINEST, type Tile, gapTo, holds, keyAt, tilesFor } from './tiles.ts';

/** A tile goes only when it is this much further than the view, so that pacing to and fro makes nothing again. */
const KEEP_BEYOND = 128;
/** A finest tile whose nearest edge is this far inside the terrain's radius lies well within it. */
const WELL_INSIDE = 160;

export const NOTHING: Disc = { x: 0, z: 0, radius: 0 };

/**
 * Keeps the tiles in step with an outlook and with the world. The tiles that are shown never overlap, and one goes only
 * in the same swap as all those that take its place, so no hole opens while levels change.
 */
export class Builder {
  /** Finished swaps, for the caller to take. */
  readonly swaps: Swap[] = [];
  /** The land whose tiles are all shown. */
  ready: Disc = NOTHING;
  readonly #grid: ReadonlyGrid;
  readonly #columns = new Columns();
  readonly #mesher = new Mesher(this.#columns);
  readonly #sampler: Sampler;
  readonly #shown = new Map<number, Tile>();
  /** The keys of the tiles that have been sampled, and whose cells have not changed since that began. */
  readonly #current = new Set<number>();
  #blocks: readonly Block[] = [];
  #kinds: Uint8Array = new Uint8Array(0);

  constructor(grid: ReadonlyGrid) {
    this.#grid = grid;
    this.#sampler = new Sampler(grid.distant, (cx, cz) => grid.layersAt(cx, cz), this.#columns);
  }

  /** Takes a box that lies within one chunk. */
  edited({ min }: Box): void {
    for (let level = FINEST; level <= COARSEST; level++) this.#current.delete(keyAt(level, min[0], min[2]));
  }

  redefined(): void {
    this.#current.clear();
  }

  /** Works towards an outlook, nearest first. After each swap it asks `isOutdated`, and if so leaves the rest. */
  *follow(outlook: Outlook | null, isOutdated: () => boolean): Generator<void> {
    const { bounds } = this.#grid;
    this.#dropOutside(bounds ? outlook : null);
    if (!outlook) {
      this.ready = NOTHING;
      return;
    }
    const { x, z, far } = outlook;
    const wanted = bounds ? tilesFor(outlook, bounds) : [];
    // A tile that the world has shrunk away from is made again too, and so becomes empty.
    const keys = new Set(wanted.map(({ key }) => key));
    const leftovers = [...this.#shown.values()].filter(({ key }) => !keys.has(key));

    for (const tile of wanted) {
      const isShown = this.#shown.has(tile.key);
      if (isShown && !this.#isStale(tile, outlook)) continue;
      if (isShown) {
        yield* this.#swap([], [tile]);
      } else {
        this.ready = { x, z, radius: gapTo(tile, x, z) };
        yield* this.#bringIn(tile, wanted);
      }
      if (isOutdated()) return;
    }
    this.ready = { x, z, radius: far };
    for (const tile of leftovers) {
      if (this.#shown.has(tile.key) && this.#isStale(tile, outlook)) yield* this.#swap([], [tile]);
    }
  }

  /** Most edits are beside the player, where the terrain is drawn. The tile there waits until the player walks away. */
  #isStale(tile: Tile, { x, z, near }: Outlook): boolean {
    if (this.#current.has(tile.key)) return false;
    return tile.level > FINEST || gapTo(tile, x, z) > near - WELL_INSIDE;
  }

  #dropOutside(outlook: Outlook | null): void {
    const isOutside = (tile: Tile) => !outlook || gapTo(tile, outlook.x, outlook.z) > outlook.far + KEEP_BEYOND;
    const removed = [...this.#shown.values()].filter(isOutside);
    if (removed.length > 0) this.#commit(removed, []);
  }

  *#bringIn(tile: Tile, wanted: readonly Tile[]): Generator<void> {
    const larger = this.#shownAround(tile);
    const removed = larger ? [larger] : [...this.#shown.values()].filter((smaller) => holds(tile, smaller));
    const added = larger ? wanted.filter((part) => holds(larger, part)) : [tile];
    yield* this.#swap(removed, added);
  }

  #shownAround({ level, x, z }: Tile): Tile | undefined {
    for (let above = level + 1; above <= COARSEST; above++) {
      const larger = this.#shown.get(keyAt(above, x, z));
      if (larger) return larger;
    }
    return undefined;
  }

  *#swap(removed: readonly Tile[], added: readonly Tile[]): Generator<void> {
    const meshes: [Tile, TileMesh][] = [];
    for (const tile of added) {
      this.#current.add(tile.key);
      yield* this.#sampler.fill(tile, this.#kindsNow());
      meshes.push([tile, this.#mesher.mesh()]);
      yield;
    }
    this.#commit(removed, meshes);
  }

  #commit(removed: readonly Tile[], added: readonly [Tile, TileMesh][]): void {
    for (const { key } of removed) {
      this.#shown.delete(key);
      this.#current.delete(key);
    }
    for (const [tile] of added) this.#shown.set(tile.key, tile);
    this.swaps.push({ removed: removed.map(({ key }) => key), added: added.map(([{ key }, mesh]) => [key, mesh]) });
  }

  #kindsNow(): Uint8Array {
    const { palette } = this.#grid;
    if (palette.blocks !== this.#blocks) {
      this.#blocks = palette.blocks;
      this.#kinds = kindsOf(palette);
    }
    return this.#kinds;
  }
}
