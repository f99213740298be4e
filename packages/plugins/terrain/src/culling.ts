import { CHUNK } from '@gable/core';
import type { Pass } from '@gable/render';
import { EXTENT } from './cave-table.ts';
import { DrawList } from './draw-list.ts';
import { CAVE_LAYOUT, LAYOUT } from './quad-store.ts';
import { OTHER_RANGE } from './quads.ts';
import { type Cave, ROW, TILE, type Tile } from './tiles.ts';

/** Whether another plugin draws a column of chunks. */
export type Covered = (cx: number, cz: number) => boolean;

/** A field of view. */
export type Sight = Pick<Pass, 'sees'>;

/** What one kind of pass draws. It is kept for as long as neither the view nor the meshes change. */
export class Drawing {
  /** Chunks that something is cut from, and the others; and for each, the quads that may have holes. */
  readonly lists: readonly [cut: DrawList, whole: DrawList, cutHoled: DrawList, wholeHoled: DrawList];
  #sight = NaN;
  #revision = -1;

  constructor(gl: WebGL2RenderingContext) {
    const multi = gl.getExtension('WEBGL_multi_draw');
    this.lists = [new DrawList(gl, multi), new DrawList(gl, multi), new DrawList(gl, multi), new DrawList(gl, multi)];
  }

  /** Returns whether the lists must be made again, and if so empties them. */
  expire(sight: number, revision: number): boolean {
    if (sight === this.#sight && revision === this.#revision) return false;
    this.#sight = sight;
    this.#revision = revision;
    for (const list of this.lists) list.count = 0;
    return true;
  }

  addOpaque(pass: Pass, tiles: readonly Tile[], holes: boolean, covered?: Covered): void {
    for (const tile of tiles) {
      if (!shows(pass, tile)) continue;
      const rows = tile.rowsFrom(pass.origin);
      for (let row = 0; row < rows.length; row += ROW) {
        const x = rows[row]!,
          y = rows[row + 1]!,
          z = rows[row + 2]!;
        if (!pass.sees(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK)) continue;
        if (covered?.(x >> 5, z >> 5)) continue;
        const ranges = pass.faces(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK) | (1 << OTHER_RANGE);
        const list = pass.cuts(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK) ? 0 : 1;
        for (let at = 0; at < LAYOUT.length - 1; at++) {
          const range = LAYOUT[at]!;
          if (ranges & (1 << range))
            this.lists[holes && range === OTHER_RANGE ? list + 2 : list]!.add(rows[row + 3 + at]!, rows[row + 4 + at]!);
        }
      }
    }
  }

  addCaves(pass: Pass, caves: readonly Cave[], covered?: Covered): void {
    for (const { corner, bounds } of caves) {
      const x = corner[0];
      const y = corner[1];
      const z = corner[2];
      if (covered?.(x >> 5, z >> 5)) continue;
      const faces = pass.faces(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK);
      const list = this.lists[pass.cuts(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK) ? 0 : 1];
      for (let at = 0; at < CAVE_LAYOUT.length; at++) {
        if (faces & (1 << CAVE_LAYOUT[at]!)) list.add(bounds[at]!, bounds[at + 1]!);
      }
    }
  }

  /** Furthest first, in one list, since the order matters. */
  addBlended(pass: Pass, tiles: readonly Tile[], holes: boolean, covered?: Covered): void {
    for (let index = tiles.length - 1; index >= 0; index--) {
      if (!shows(pass, tiles[index]!)) continue;
      const rows = tiles[index]!.rowsFrom(pass.origin);
      for (let row = rows.length - ROW; row >= 0; row -= ROW) {
        const x = rows[row]!,
          y = rows[row + 1]!,
          z = rows[row + 2]!;
        if (rows[row + ROW - 2] === rows[row + ROW - 1] || covered?.(x >> 5, z >> 5)) continue;
        if (pass.sees(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK))
          this.lists[holes ? 2 : 0].add(rows[row + ROW - 2]!, rows[row + ROW - 1]!);
      }
    }
  }
}

/** The caves that lie within a pass's field of view, whether or not anything hides them. */
export function cavesInView(pass: Pass, tiles: readonly Tile[]): Cave[] {
  const found: Cave[] = [];
  for (const tile of tiles) {
    if (tile.caves.size === 0 || !shows(pass, tile)) continue;
    for (const caves of tile.caves.values()) {
      for (const cave of caves) if (isInView(pass, cave)) found.push(cave);
    }
  }
  return found;
}

export const isInView = (sight: Sight, { row }: Cave): boolean =>
  sight.sees(row[EXTENT]!, row[EXTENT + 1]!, row[EXTENT + 2]!, row[EXTENT + 3]!, row[EXTENT + 4]!, row[EXTENT + 5]!);

export const shows = (sight: Sight, { corner, bottom, top }: Tile): boolean =>
  sight.sees(corner[0], bottom, corner[2], corner[0] + TILE, top, corner[2] + TILE);
