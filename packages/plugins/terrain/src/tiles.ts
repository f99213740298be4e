/** The chunks' meshes in the order that they are drawn, grouped so that most can be culled 64 at a time. */
import { CHUNK, type Vec3, clamp } from '@gable/core';

/** Cells along a tile's side. */
export const TILE = CHUNK * 4;
/** A chunk's row: its corner, then where each of its eight ranges starts in the quad texture, then where the last ends. */
export const ROW = 12;

export class Tile {
  readonly corner: Vec3;
  /** By chunk key. */
  readonly members = new Map<number, Int32Array>();
  /** The members' rows, nearest first, and the heights that they span. */
  rows = new Int32Array(0);
  bottom = 0;
  top = 0;
  /** How many tiles it is from the camera's, along the axes. Drawn in that order, nothing comes before what hides it. */
  steps = 0;
  /** The nearest of its chunks to the camera, as of the last sorting. */
  sortedFrom = NaN;

  constructor(corner: Vec3) {
    this.corner = corner;
  }

  sort(origin: Vec3): void {
    const [x, y, z] = origin.map(
      (part, axis) => clamp(part, this.corner[axis]!, this.corner[axis]! + TILE - 1) & -CHUNK,
    ) as unknown as Vec3;
    const from = ((x & 127) << 9) | ((y & 127) << 2) | ((z & 127) >> 5);
    if (from === this.sortedFrom) return;
    const away = (row: Int32Array) => Math.abs(row[0]! - x) + Math.abs(row[1]! - y) + Math.abs(row[2]! - z);
    const members = [...this.members.values()].sort((a, b) => away(a) - away(b));
    if (this.rows.length !== members.length * ROW) this.rows = new Int32Array(members.length * ROW);
    [this.bottom, this.top, this.sortedFrom] = [this.corner[1] + TILE, this.corner[1], from];
    members.forEach((row, index) => {
      this.rows.set(row, index * ROW);
      this.bottom = Math.min(this.bottom, row[1]!);
      this.top = Math.max(this.top, row[1]! + CHUNK);
    });
  }
}

export class Tiles {
  nearestFirst: Tile[] = [];
  readonly #byCorner = new Map<string, Tile>();
  readonly #changed = new Set<Tile>();
  #from: Vec3 | undefined;

  /** With no row, the chunk is taken out. */
  set(key: number, [x, y, z]: Vec3, row: Int32Array | undefined): void {
    const corner = [x & -TILE, y & -TILE, z & -TILE] as const;
    const name = corner.join();
    let tile = this.#byCorner.get(name);
    if (!tile) this.#byCorner.set(name, (tile = new Tile(corner)));
    if (row) tile.members.set(key, row);
    else tile.members.delete(key);
    if (tile.members.size === 0) this.#byCorner.delete(name);
    if (tile.members.size === 0 || tile.rows.length === 0) this.#from = undefined;
    tile.sortedFrom = NaN;
    this.#changed.add(tile);
  }

  sortFrom(origin: Vec3): void {
    const from = this.#from;
    if (!from || ((origin[0] ^ from[0]) | (origin[1] ^ from[1]) | (origin[2] ^ from[2])) >>> 0 >= CHUNK) {
      this.#from = origin;
      this.nearestFirst = [...this.#byCorner.values()];
      for (const tile of this.nearestFirst) {
        tile.steps = tile.corner.reduce((sum, part, axis) => sum + Math.abs(part - (origin[axis]! & -TILE)), 0);
        tile.sort(origin);
      }
      this.nearestFirst.sort((a, b) => a.steps - b.steps);
    } else if (this.#changed.size > 0) for (const tile of this.#changed) tile.sort(origin);
    if (this.#changed.size > 0) this.#changed.clear();
  }
}
