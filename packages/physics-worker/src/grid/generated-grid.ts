import {
  type Box,
  CHUNK,
  CHUNK_CELLS,
  type GableMap,
  type PackedChunk,
  type Vec3,
  WORLD_LIMIT,
  chunkCoords,
  chunkKey,
  unpackChunk,
} from '@gable/core';
import { type Changes, type Palette, packChunk } from '@gable/core/host';
import type { Chunk } from './chunk.ts';
import { type DistantCells, NO_RUNS, runsOf, writeRuns } from './distant.ts';
import type { CheckedLand } from './generator.ts';
import { Grid } from './grid.ts';
import { CellsHash } from './hash-cells.ts';
import { RunList, cellsIn } from './runs.ts';
import type { Beat } from './signs-of-life.ts';

/** The most chunks in memory: about 70 MB. Meshing a ring at a distance of 512 reads about 1,200. */
export const MOST_RESIDENT = 1400;
/** Loads after which the grid's own cache is emptied, so that the chunks in use are seen to be. */
const RECHECK_EVERY = 64;

const differing = new RunList();

function differences(cells: Uint16Array, base: Uint16Array): Uint16Array | undefined {
  for (let at = 0; at < CHUNK_CELLS; at++) {
    if (cells[at] !== base[at]) differing.add(at, 1, cells[at]!);
  }
  return differing.take();
}

/**
 * A world without an edge: a generator, and the cells that differ from it. A chunk is made the moment that it is read,
 * so what is in memory is only a cache. No read can tell, and nothing that happens depends on it.
 */
export class GeneratedGrid extends Grid {
  override readonly endless = true;
  override readonly spawn: Vec3;
  override readonly distant: DistantCells;
  /** For each chunk that differs from the generator's, a patch's runs. Each is replaced, never changed. */
  readonly edits: Map<number, Uint16Array>;
  readonly land: CheckedLand;
  generated = 0;
  /** Chunks of the map that stand in for the generator's. */
  readonly #given: ReadonlyMap<number, PackedChunk>;
  readonly #bases = new WeakMap<Chunk, Uint16Array>();
  readonly #revisions = new Map<number, number>();
  readonly #layers: readonly number[];
  readonly #hash = new CellsHash((key) => this.edits.get(key), this.signs.beat);
  #bounds: Box | undefined;
  #reread = 1;
  #spare: Uint16Array | undefined;

  constructor(map: GableMap, makeLand: (palette: Palette) => CheckedLand, heartbeat: Beat) {
    super(map.palette, heartbeat);
    this.land = makeLand(this.palette);
    const { bottom, top, spawn } = this.land;
    this.spawn = spawn;
    this.distant = {
      bottom,
      storedLayersAt: (cx, cz) => this.extent.layersAt(cx, cz),
      storedRuns: (cx, cy, cz) => this.#storedRuns(chunkKey(cx, cy, cz)),
      copy: (cells, cx, cy, cz) => this.#copy(cells, chunkKey(cx, cy, cz)),
      coarseRow: (x, z, size, count, visit) => this.land.coarseRow(x, z, size, count, visit),
    };
    this.#given = map.chunks;
    this.#layers = Array.from({ length: (top >> 5) - (bottom >> 5) + 1 }, (_, index) => (top >> 5) - index);
    this.edits = new Map(map.generator!.edits);
    for (const key of this.keys()) this.extent.add(key);
    for (const packed of this.#given.values()) this.bytes.loaded(packed);
    for (const [key, runs] of this.edits) {
      this.count += cellsIn(runs);
      this.bytes.loaded(runs, key);
      heartbeat();
    }
  }

  override get bounds(): Box {
    this.#bounds ??= this.#measure();
    return this.#bounds;
  }

  override get size(): number {
    return this.edits.size;
  }

  override get lowest(): number {
    return this.bounds.min[1];
  }

  override at(key: number): Chunk {
    const chunk = this.stored.get(key);
    if (!chunk) return this.#load(key);
    // A Map keeps its order, so the first is the one that was used longest ago.
    this.stored.delete(key);
    this.stored.set(key, chunk);
    return chunk;
  }

  override *chunks(): Iterable<Chunk> {
    const beat = this.signs.forCall();
    for (const key of [...this.keys()].sort((a, b) => a - b)) {
      const chunk = this.at(key);
      beat();
      if (chunk.filled > 0) yield chunk;
    }
  }

  override layersAt(cx: number, cz: number): readonly number[] {
    const own = super.layersAt(cx, cz);
    const highest = this.land.topAt(cx, cz) >> 5;
    const made = highest >= this.#layers[0]! ? this.#layers : this.#layers.filter((cy) => cy <= highest);
    return own.length === 0 ? made : [...new Set([...own, ...made])].sort((a, b) => b - a);
  }

  override refusal(keys: Iterable<number>, beat: Beat): string | undefined {
    // A generator shows that it fails only when it is asked for the chunk.
    for (const key of keys) {
      if (this.land.broken) break;
      this.at(key);
      beat();
    }
    return this.land.broken;
  }

  override wouldAdd(key: number): boolean {
    return !this.edits.has(key);
  }

  override saved(key: number): Uint16Array | undefined {
    return this.edits.get(key);
  }

  override savedWith(key: number, cells: Uint16Array): Uint16Array | undefined {
    return differences(cells, this.edits.has(key) ? this.baseOf(key) : this.at(key).cells);
  }

  /** Any cell can be a run of its own, as it depends on the land where a cell differs. A run can also split another. */
  override mostAdded(runs: Uint16Array): number {
    return cellsIn(runs) * 3 + runs.length;
  }

  override writable(key: number): Chunk {
    this.at(key);
    const chunk = this.stored.get(key) ?? this.#admit(key);
    // Copying a chunk that has no edit yet is much quicker than making it again.
    if (!this.#bases.has(chunk)) this.#bases.set(chunk, this.edits.has(key) ? this.baseOf(key) : chunk.cells.slice());
    return chunk;
  }

  override written(chunk: Chunk): void {
    const { key } = chunk;
    const before = this.edits.get(key);
    const runs = differences(chunk.cells, this.#bases.get(chunk)!);
    this.count += cellsIn(runs) - cellsIn(before);
    if (runs) this.edits.set(key, runs);
    else this.edits.delete(key);
    if (!this.#given.has(key)) {
      if (runs && !before) this.extent.add(key);
      if (before && !runs) this.extent.remove(key);
      this.#bounds = undefined;
    }
    this.touched(chunk);
    this.#hash.changed(key);
    this.#revisions.set(key, chunk.revision);
  }

  override reread(): void {
    super.reread();
    this.#reread = this.revision;
  }

  override takeChanges(): Pick<Changes, 'chunks' | 'edits'> {
    const edits = Array.from(this.dirty, (key) => [key, this.edits.get(key) ?? null] as const);
    this.dirty.clear();
    return { chunks: [], edits };
  }

  override hash(): number {
    return this.#hash.sum(this.edits.keys());
  }

  override counters(): Record<string, number> {
    return {
      'physics.chunks': this.stored.size,
      'physics.edited chunks': this.edits.size,
      'physics.chunks generated': this.generated,
    };
  }

  override keys(): Iterable<number> {
    return new Set([...this.#given.keys(), ...this.edits.keys()]);
  }

  #measure(): Box {
    const own = this.extent.bounds;
    const bottom = this.#layers.at(-1)! * CHUNK;
    const top = this.#layers[0]! * CHUNK + CHUNK - 1;
    return {
      min: [-WORLD_LIMIT, Math.min(bottom, own?.min[1] ?? bottom), -WORLD_LIMIT],
      max: [WORLD_LIMIT, Math.max(top, own?.max[1] ?? top), WORLD_LIMIT],
    };
  }

  #inLand([cx, cy, cz]: readonly [number, number, number]): boolean {
    return (
      cy <= this.#layers[0]! &&
      cy >= this.#layers.at(-1)! &&
      Math.max(Math.abs(cx), Math.abs(cz)) <= WORLD_LIMIT / CHUNK &&
      cy <= this.land.topAt(cx, cz) >> 5
    );
  }

  #storedRuns(key: number): Uint16Array {
    const given = this.#given.get(key);
    const edits = this.edits.get(key) ?? NO_RUNS;
    if (!given) return edits;
    const cells = unpackChunk(given);
    writeRuns(cells, edits);
    return runsOf(packChunk(cells));
  }

  #copy(cells: Uint16Array, key: number): void {
    const coords = chunkCoords(key);
    cells.fill(0);
    if (!this.#given.has(key) && this.#inLand(coords)) this.land.fill(cells, ...coords);
    writeRuns(cells, this.#storedRuns(key));
  }

  override baseOf(key: number): Uint16Array {
    const given = this.#given.get(key);
    if (given) return unpackChunk(given);
    const cells = this.#spare?.fill(0) ?? new Uint16Array(CHUNK_CELLS);
    const coords = chunkCoords(key);
    this.#spare = undefined;
    if (!this.#inLand(coords)) return cells;
    this.land.fill(cells, ...coords);
    this.generated++;
    // Any read can come here, such as a long ray's, and one chunk is the whole of the work that is sure to end.
    const beat = this.signs.forCall();
    beat();
    return cells;
  }

  #load(key: number): Chunk {
    const runs = this.edits.get(key);
    if (!runs && !this.#given.has(key) && !this.#inLand(chunkCoords(key))) return this.air;
    const cells = this.baseOf(key);
    if (runs) writeRuns(cells, runs);
    const chunk = this.#admit(key);
    chunk.adopt(cells);
    if (chunk.cells !== cells) this.#spare = cells;
    chunk.revision = Math.max(this.#revisions.get(key) ?? 0, chunk.filled > 0 ? this.#reread : 0);
    return chunk;
  }

  #admit(key: number): Chunk {
    if (this.stored.size >= MOST_RESIDENT) {
      const oldest = this.stored.values().next().value!;
      this.discard(oldest);
    }
    if (this.generated % RECHECK_EVERY === 0) this.uncacheAll();
    return this.create(key);
  }
}
