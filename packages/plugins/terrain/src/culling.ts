import { CHUNK } from '@gable/core';
import type { Pass } from '@gable/render';
import { DrawList } from './draw-list.ts';
import { LAYOUT } from './quad-store.ts';
import { OTHER_RANGE } from './quads.ts';
import { ROW, TILE, type Tile } from './tiles.ts';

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

  addOpaque(pass: Pass, tiles: readonly Tile[], holes: boolean): void {
    for (const tile of tiles) {
      if (!shows(pass, tile)) continue;
      const rows = tile.rowsFrom(pass.origin);
      for (let row = 0; row < rows.length; row += ROW) {
        const x = rows[row]!,
          y = rows[row + 1]!,
          z = rows[row + 2]!;
        if (!pass.sees(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK)) continue;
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

  /** Furthest first, in one list, since the order matters. */
  addBlended(pass: Pass, tiles: readonly Tile[], holes: boolean): void {
    for (let index = tiles.length - 1; index >= 0; index--) {
      if (!shows(pass, tiles[index]!)) continue;
      const rows = tiles[index]!.rowsFrom(pass.origin);
      for (let row = rows.length - ROW; row >= 0; row -= ROW) {
        const x = rows[row]!,
          y = rows[row + 1]!,
          z = rows[row + 2]!;
        if (rows[row + ROW - 2] !== rows[row + ROW - 1] && pass.sees(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK))
          this.lists[holes ? 2 : 0].add(rows[row + ROW - 2]!, rows[row + ROW - 1]!);
      }
    }
  }
}

const shows = (pass: Pass, { corner, bottom, top }: Tile) =>
  pass.sees(corner[0], bottom, corner[2], corner[0] + TILE, top, corner[2] + TILE);
