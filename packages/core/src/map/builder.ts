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

/** The parts of a map besides its blocks and cells, such as `markers` and `options`. All are optional. */
type MapExtras = Partial<Omit<GableMap, 'palette' | 'chunks'>>;

const tooManyChunks = () =>
  new GableError(`Its cells are spread over more than ${MOST_UNPACKED_CHUNKS} chunks, which is the limit.`);

/**
 * Makes a map by code, with no running game. It suits level scripts and importers.
 *
 * @example
 * ```ts
 * const level = new MapBuilder();
 * level.fill([-16, -1, -16], [16, -1, 16], 'grass');
 * level.set(4, 0, 4, 'lamp');
 * const text = writeMap(level.build({ markers: [{ kind: 'spawn', position: [0.5, 0, 0.5] }] }));
 * ```
 */
export class MapBuilder {
  /** The most chunks that a builder can hold: 16,384, which take a gibibyte. */
  static readonly MOST_CHUNKS: number = MOST_UNPACKED_CHUNKS;
  /** The map's blocks. Add your own with `palette.define`. */
  readonly palette: Palette;
  readonly #chunks = new Map<number, Uint16Array>();
  #key = -1;
  #cells: Uint16Array | undefined;

  /** `blocks` are the palette's entries after air. By default they are those of a new world. */
  constructor(blocks?: readonly BlockDefinition[]) {
    this.palette = new Palette(blocks);
  }

  /** Gives the palette index of the block in a cell, which is 0 for air. */
  get(x: number, y: number, z: number): number {
    return this.#chunks.get(chunkKey(x >> 5, y >> 5, z >> 5))?.[cellIndex(x, y, z)] ?? 0;
  }

  /** Puts a block in one cell. */
  set(x: number, y: number, z: number, block: BlockRef): void {
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= check.WORLD_LIMIT)) check.cell('a cell', [x, y, z]);
    const key = chunkKey(x >> 5, y >> 5, z >> 5);
    if (key !== this.#key) {
      this.#cells = this.#chunks.get(key) ?? this.#addChunk(key);
      this.#key = key;
    }
    this.#cells![cellIndex(x, y, z)] = this.palette.resolve(block);
  }

  /** Fills the box between two opposite corners, which are both included and may come in either order. */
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

  /** Gives the map, with `rest` for its markers and other parts. It throws if the map could not be saved and opened. */
  build(rest: MapExtras = {}): GableMap {
    return finish(this.buildInSteps(rest));
  }

  /** Does the same as `build`, in steps between which the page can draw. */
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
