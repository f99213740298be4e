import { type Box, CHUNK, type GableMap, chunkKey } from '@gable/core';
import { type Changes, packChunk } from '@gable/core/host';
import type { Chunk } from './chunk.ts';
import { type DistantCells, NO_RUNS, runsOf, writeRuns } from './distant.ts';
import { Tally } from './extent.ts';
import { Grid, type ReadonlyGrid } from './grid.ts';
import { CellsHash } from './hash-cells.ts';
import { cellsIn } from './runs.ts';
import type { Beat } from './signs-of-life.ts';

const lowestCellOf = (chunk: Chunk) => chunk.coords[1] * CHUNK + chunk.lowest;

/** A world with an edge. All its chunks are in memory, plain or packed, and all are saved. */
export class BoundedGrid extends Grid {
  override readonly endless = false;
  override readonly spawn = undefined;
  override readonly distant: DistantCells = {
    bottom: undefined,
    storedLayersAt: (cx, cz) => this.layersAt(cx, cz),
    storedRuns: (cx, cy, cz) => {
      const packed = this.saved(chunkKey(cx, cy, cz));
      return packed ? runsOf(packed) : NO_RUNS;
    },
    copy: (cells, cx, cy, cz) => {
      cells.fill(0);
      writeRuns(cells, this.distant.storedRuns(cx, cy, cz));
    },
    coarseRow: () => false,
  };
  readonly #hash = new CellsHash((key) => this.stored.get(key)?.cells, this.signs.beat);
  /** The height of each chunk's lowest cell. */
  readonly #floors = new Tally();

  constructor({ palette, chunks }: Pick<GableMap, 'palette' | 'chunks'>, heartbeat: Beat) {
    super(palette, heartbeat);
    for (const [key, packed] of chunks) {
      heartbeat();
      const chunk = this.create(key);
      chunk.load(packed);
      if (chunk.filled === 0) {
        this.discard(chunk);
        continue;
      }
      chunk.revision = this.revision;
      this.count += chunk.filled;
      this.extent.add(key);
      this.#floors.add(lowestCellOf(chunk));
      this.bytes.loaded(packed, key);
    }
  }

  override get bounds(): Box | null {
    return this.extent.bounds;
  }

  override get size(): number {
    return this.stored.size;
  }

  override get lowest(): number {
    return this.#floors.least;
  }

  override at(key: number): Chunk {
    return this.stored.get(key) ?? this.air;
  }

  override chunks(): Iterable<Chunk> {
    return this.stored.values();
  }

  override keys(): Iterable<number> {
    return this.stored.keys();
  }

  override refusal(): undefined {
    return undefined;
  }

  override wouldAdd(key: number, runs: Uint16Array): boolean {
    return !this.stored.has(key) && runs.some((block, at) => at % 3 === 2 && block);
  }

  override saved(key: number): Uint16Array | undefined {
    return this.stored.get(key)?.pack();
  }

  override savedWith(_key: number, cells: Uint16Array): Uint16Array | undefined {
    const packed = packChunk(cells);
    const isAir = packed.length === 2 && packed[1] === 0;
    return isAir ? undefined : packed;
  }

  /** A run adds its own pair of numbers and can split another pair. If it skips cells, each of them can be a pair. */
  override mostAdded(runs: Uint16Array, selective: boolean): number {
    const count = runs.length / 3;
    const pairs = selective ? cellsIn(runs) + count : count * 2;
    // A new chunk begins with a pair for its air.
    return (pairs + 1) * 2;
  }

  override writable(key: number): Chunk {
    const chunk = this.stored.get(key);
    if (chunk) {
      this.#floors.remove(lowestCellOf(chunk));
      return chunk;
    }
    this.extent.add(key);
    return this.create(key);
  }

  override written(chunk: Chunk, filledBefore: number): void {
    this.touched(chunk);
    this.#hash.changed(chunk.key);
    this.count += chunk.filled - filledBefore;
    if (chunk.filled > 0) {
      this.#floors.add(lowestCellOf(chunk));
      return;
    }
    this.discard(chunk);
    this.extent.remove(chunk.key);
  }

  override takeChanges(): Pick<Changes, 'chunks'> {
    const chunks = Array.from(this.dirty, (key) => {
      this.signs.beat();
      return [key, this.saved(key) ?? null] as const;
    });
    this.dirty.clear();
    return { chunks };
  }

  override hash(): number {
    return this.#hash.sum(this.stored.keys());
  }

  override counters(): Record<string, number> {
    return { 'physics.chunks': this.size };
  }
}

/**
 * Gives a map's voxels as a grid that is read like `ctx.grid`. It needs no running game, so it suits tests and tools.
 */
export const gridOf = (map: Pick<GableMap, 'palette' | 'chunks'>): ReadonlyGrid => new BoundedGrid(map, () => {});
