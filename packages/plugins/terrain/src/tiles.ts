/** The chunks' meshes in the order that they are drawn, grouped so that most can be culled 64 at a time. */
import { CHUNK, type Vec3, chunkKey, clamp } from '@gable/core';

/** Cells along a tile's side. */
export const TILE = CHUNK * 4;
/** A chunk's row: its corner, then where each of its eight ranges starts in the quad texture, then where the last ends. */
export const ROW = 12;

/** A chunk's place in its tile is two bits each of x, y and z. For each place, all the places, nearest first. */
const ORDERS: number[][] = [];

function orderFrom(from: number): number[] {
  const away = (place: number) =>
    [0, 2, 4].reduce((sum, shift) => sum + Math.abs(((place >> shift) & 3) - ((from >> shift) & 3)), 0);
  ORDERS[from] ??= Array.from({ length: 64 }, (_, place) => place).sort((a, b) => away(a) - away(b));
  return ORDERS[from];
}

const placeOf = (x: number, y: number, z: number) => ((x >> 5) & 3) | (((y >> 5) & 3) << 2) | (((z >> 5) & 3) << 4);

export interface Cave {
  /** The corner of its chunk. */
  readonly corner: Vec3;
  /** Its row of the mesh's table. */
  readonly row: Int32Array;
  /** Where each of its six ranges starts in the quad texture, then where the last ends. */
  readonly bounds: readonly number[];
  /** How it joins the air round it. This is found when it is needed, and forgotten when a neighbour's mesh changes. */
  links: Links | undefined;
  /** The last search that saw it. */
  seenBy: number;
}

/** A flat region, as its lowest corner and its highest. `face` is the chunk's face that it lies in, or -1 for none. */
export interface Opening {
  readonly face: number;
  readonly region: readonly number[];
}

export interface Links {
  /** Where open air meets the cave. */
  readonly entrances: readonly Opening[];
  /** Where a cave of another chunk meets it. */
  readonly doors: readonly (Opening & { readonly to: Cave })[];
}

export class Tile {
  readonly corner: Vec3;
  /** The caves of those chunks that have any, by place. */
  readonly caves = new Map<number, readonly Cave[]>();
  /** Those of them that have an entrance. This is kept for as long as their links are. */
  entered: Cave[] | undefined;
  size = 0;
  /** Heights that its chunks lie between. */
  bottom: number;
  top: number;
  /** How far it is from the camera's tile, along the axes. Drawn in that order, nothing comes before what hides it. */
  steps = 0;
  readonly #members: (Int32Array | undefined)[] = Array.from({ length: 64 });
  #rows = new Int32Array(0);
  #sortedFrom = -1;

  constructor(corner: Vec3) {
    this.corner = corner;
    this.bottom = corner[1] + TILE;
    this.top = corner[1];
  }

  set([x, y, z]: Vec3, row: Int32Array | undefined, caves: readonly Cave[]): void {
    const place = placeOf(x, y, z);
    if (caves.length > 0) this.caves.set(place, caves);
    else this.caves.delete(place);
    this.entered = undefined;
    if (this.#members[place]) this.size--;
    if (row) this.size++;
    this.#members[place] = row;
    this.bottom = Math.min(this.bottom, y);
    this.top = Math.max(this.top, y + CHUNK);
    this.#sortedFrom = -1;
  }

  /** Its chunks' rows, nearest first. Only a tile that is seen is ever sorted. */
  rowsFrom(origin: Vec3): Int32Array {
    const { corner } = this;
    const from = placeOf(
      clamp(origin[0] - corner[0], 0, TILE - 1),
      clamp(origin[1] - corner[1], 0, TILE - 1),
      clamp(origin[2] - corner[2], 0, TILE - 1),
    );
    if (from === this.#sortedFrom) return this.#rows;
    if (this.#rows.length !== this.size * ROW) this.#rows = new Int32Array(this.size * ROW);
    let at = 0;
    this.#sortedFrom = from;
    for (const place of orderFrom(from)) {
      const row = this.#members[place];
      for (let part = 0; row && part < ROW; part++) this.#rows[at++] = row[part]!;
    }
    return this.#rows;
  }
}

export class Tiles {
  nearestFirst: Tile[] = [];
  readonly #byKey = new Map<number, Tile>();
  #from: Vec3 | undefined;

  /** With no row, the chunk is taken out. */
  set(corner: Vec3, row: Int32Array | undefined, caves: readonly Cave[] = []): void {
    const [x, y, z] = corner;
    const key = chunkKey(x >> 7, y >> 7, z >> 7);
    const tile = this.#byKey.get(key) ?? new Tile([x & -TILE, y & -TILE, z & -TILE]);
    const wasEmpty = tile.size === 0;
    tile.set(corner, row, caves);
    const isEmpty = tile.size === 0;
    if (isEmpty === wasEmpty) return;
    if (wasEmpty) this.#byKey.set(key, tile);
    else this.#byKey.delete(key);
    this.#from = undefined;
  }

  /** The links of the caves in the chunk with this corner are no longer known. */
  unlink([x, y, z]: Vec3): void {
    const tile = this.#byKey.get(chunkKey(x >> 7, y >> 7, z >> 7));
    const caves = tile?.caves.get(placeOf(x, y, z));
    if (!tile || !caves) return;
    for (const cave of caves) cave.links = undefined;
    tile.entered = undefined;
  }

  sortFrom(origin: Vec3): void {
    const from = this.#from;
    if (from && ((origin[0] ^ from[0]) | (origin[1] ^ from[1]) | (origin[2] ^ from[2])) >>> 0 < TILE) return;
    this.#from = origin;
    const [x, y, z] = origin.map((part) => part & -TILE) as unknown as Vec3;
    this.nearestFirst = [...this.#byKey.values()];
    for (const tile of this.nearestFirst)
      tile.steps = Math.abs(tile.corner[0] - x) + Math.abs(tile.corner[1] - y) + Math.abs(tile.corner[2] - z);
    this.nearestFirst.sort((a, b) => a.steps - b.steps);
  }
}
