import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { type Vec3, boxBetween } from '../math.ts';
import type { BlockDefinition } from '../voxels/block.ts';
import { CHUNK_CELLS, cellIndex, chunkKey, packChunk } from '../voxels/chunk.ts';
import type { BlockRef } from '../voxels/edit.ts';
import { Palette } from '../voxels/palette.ts';
import { type GableMap, emptyMap } from './map.ts';

import { type Steps, finish } from './steps.ts';

type MapExtras = Partial<Omit<GableMap, 'palette' | 'chunks'>>;

/** A gibibyte of cells. */
const MOST_CHUNKS_AT_ONCE = 2 ** 14;

/** Makes a map by code, with no running game: for importers and generators. */
export class MapBuilder {
  static readonly MOST_CHUNKS: number = MOST_CHUNKS_AT_ONCE;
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
    const { min, max } = boxBetween(check.cell('from', from), check.cell('to', to));
    const index = this.palette.resolve(block);
    for (let x = min[0]; x <= max[0]; x++) {
      for (let z = min[2]; z <= max[2]; z++) for (let y = min[1]; y <= max[1]; y++) this.set(x, y, z, index);
    }
  }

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
    return { ...emptyMap(), ...rest, palette: this.palette.blocks, chunks };
  }

  #addChunk(key: number): Uint16Array {
    if (this.#chunks.size >= MOST_CHUNKS_AT_ONCE) {
      throw new GableError(`Its cells are spread over more than ${MOST_CHUNKS_AT_ONCE} chunks, which is the limit.`);
    }
    const cells = new Uint16Array(CHUNK_CELLS);
    this.#chunks.set(key, cells);
    return cells;
  }
}
