import { CHUNK, type GableMap, Trait } from '@gable/core';
import type { Changes } from '@gable/core/host';
import type { Chunk } from './chunk.ts';
import { Grid, type ReadonlyGrid } from './grid.ts';
import { CellsHash } from './hash-cells.ts';

/** A world with an edge. All its chunks are in memory, and all are saved. */
export class BoundedGrid extends Grid {
  override readonly endless = false;
  override readonly spawn = undefined;
  readonly #hash = new CellsHash((key) => this.stored.get(key)?.cells, this.heartbeat);
  #lowest: number | undefined;

  constructor({ palette, chunks }: Pick<GableMap, 'palette' | 'chunks'>, heartbeat: () => void) {
    super(palette, heartbeat);
    for (const [key, packed] of chunks) {
      const chunk = this.create(key);
      chunk.load(packed);
      chunk.revision = this.revision;
      this.count += chunk.filled;
      heartbeat();
    }
  }

  override get size(): number {
    return this.stored.size;
  }

  override get lowest(): number {
    this.#lowest ??= this.#findLowest();
    return this.#lowest;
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

  override writable(key: number): Chunk {
    if (!this.stored.has(key)) this.reshaped();
    return this.stored.get(key) ?? this.create(key);
  }

  override written(chunk: Chunk, filledBefore: number): void {
    this.touched(chunk);
    this.#hash.changed(chunk.key);
    this.#lowest = undefined;
    this.count += chunk.filled - filledBefore;
    if (chunk.filled > 0) return;
    this.stored.delete(chunk.key);
    this.uncache(chunk);
    this.reshaped();
  }

  override takeChanges(): Pick<Changes, 'chunks'> {
    const chunks = Array.from(this.dirty, (key) => {
      this.heartbeat();
      return [key, this.stored.get(key)?.pack() ?? null] as const;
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

  #findLowest(): number {
    const floor = this.bounds?.min[1] ?? Infinity;
    let bits = 0;
    for (const chunk of this.stored.values()) {
      if (chunk.coords[1] * CHUNK !== floor) continue;
      for (const column of chunk.mask(Trait.FILLED)) bits |= column;
    }
    return floor + 31 - Math.clz32(bits & -bits);
  }
}

/** A map's voxels as a grid, with no running game: for tests and tools. */
export const gridOf = (map: Pick<GableMap, 'palette' | 'chunks'>): ReadonlyGrid => new BoundedGrid(map, () => {});
