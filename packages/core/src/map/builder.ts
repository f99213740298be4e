import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { MOST_UNPACKED_CHUNKS } from '../limits.ts';
import { type Vec3, boxBetween } from '../math.ts';
import type { BlockDefinition } from '../voxels/block.ts';
import { CHUNK_CELLS, cellIndex, chunkKey, packChunk } from '../voxels/chunk.ts';
import type { BlockRef } from '../voxels/edit.ts';
import { Palette } from '../voxels/palette.ts';
import { chunksIn, eachChunkIn } from '../voxels/patch.ts';
import { checkMapInSteps } from './check-map.ts';
import { type GableMap, emptyMap } from './map.ts';
import { type Steps, atShare, finish } from './steps.ts';

type MapExtras = Partial<Omit<GableMap, 'palette' | 'chunks'>>;

const tooManyChunks = () =>
  new GableError(`Its cells are spread over more than ${MOST_UNPACKED_CHUNKS} chunks, which is the limit.`);

/** Makes a map by code, with no running game: for importers and generators. */
export class MapBuilder {
  /** A builder holds all its chunks as plain cells, and this many are a gibibyte. */
  static readonly MOST_CHUNKS: number = MOST_UNPACKED_CHUNKS;
  readonly palette: Palette;
  readonly #chunks = new Map<number, Uint16Array>();
  #key = -1;
  #cells: Uint16Array | undefined;

  constructor(blocks?: readonly BlockDefinition[]) {
    this.palette = new Palette(blocks);
  }

  get(x: number, y: number, z: number): number {
    return this.#chunks.get(chunkKey(x >> 5, y >> 5, z >> 5))?.[cellIndex(x, y, z)] ?? 0;
  }

  set(x: number, y: number, z: number, block: BlockRef): void {
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= check.WORLD_LIMIT)) check.cell('a cell', [x, y, z]);
    const key = chunkKey(x >> 5, y >> 5, z >> 5);
    if (key !== this.#key) {
      this.#cells = this.#chunks.get(key) ?? this.#addChunk(key);
      this.#key = key;
    }
    this.#cells![cellIndex(x, y, z)] = this.palette.resolve(block);
  }

  /** Both corners are included. */
  fill(from: Vec3, to: Vec3, block: BlockRef): void {
    const box = boxBetween(check.cell('from', from), check.cell('to', to));
    if (chunksIn(box) > MOST_UNPACKED_CHUNKS) throw tooManyChunks();
    const index = this.palette.resolve(block);
    eachChunkIn(box, (key, low, high) => {
      const cells = this.#chunks.get(key) ?? this.#addChunk(key);
      for (let x = low[0]; x <= high[0]; x++) {
        for (let z = low[2]; z <= high[2]; z++)
          cells.fill(index, cellIndex(x, low[1], z), cellIndex(x, high[1], z) + 1);
      }
    });
  }

  /** Refuses a map that could not be saved and opened. */
  build(rest: MapExtras = {}): GableMap {
    return finish(this.buildInSteps(rest));
  }

  *buildInSteps(rest: MapExtras = {}): Steps<GableMap> {
    const chunks = new Map<number, Uint16Array>();
    for (const [key, cells] of this.#chunks) {
      const pairs = packChunk(cells);
      if (pairs.length > 2 || pairs[1] !== 0) chunks.set(key, pairs);
      yield 0.99;
    }
    const checking = checkMapInSteps({ ...emptyMap(), ...rest, palette: this.palette.blocks, chunks });
    return yield* atShare(0.99, checking);
  }

  #addChunk(key: number): Uint16Array {
    if (this.#chunks.size >= MOST_UNPACKED_CHUNKS) throw tooManyChunks();
    const cells = new Uint16Array(CHUNK_CELLS);
    this.#chunks.set(key, cells);
    return cells;
  }
}
