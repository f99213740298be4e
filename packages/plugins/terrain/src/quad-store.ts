import { CHUNK, type Vec3, chunkCoords, scale } from '@gable/core';
import { Pages } from './pages.ts';
import { BLENDED_RANGE, type Mesh, OTHER_RANGE } from './quads.ts';
import { PAGE } from './shader.ts';
import { ROW, Tiles } from './tiles.ts';

/**
 * The order of a mesh's ranges in the quad texture: -Y, -X, -Z, +Y, the others, +X, +Z, the blended. What faces a
 * camera above is then one run in three views out of four, and each run costs a draw.
 */
export const LAYOUT = [2, 0, 4, 3, OTHER_RANGE, 1, 5, BLENDED_RANGE];

/** A mesh, and where it lies in the world and in the quad texture. */
export interface Placed extends Mesh {
  readonly corner: Vec3;
  readonly firstPage: number;
  readonly pages: number;
}

/** Every chunk's mesh. They are kept here too, so that the textures can be made again. */
export class QuadStore {
  readonly chunks = new Map<number, Placed>();
  /** Not yet in the textures. */
  readonly fresh = new Set<Placed>();
  tiles = new Tiles();
  pages = new Pages();
  quads = 0;

  clear(): void {
    this.chunks.clear();
    this.fresh.clear();
    this.tiles = new Tiles();
    this.pages = new Pages();
    this.quads = 0;
  }

  set(key: number, mesh: Mesh | null): void {
    const old = this.chunks.get(key);
    const corner = old?.corner ?? scale(chunkCoords(key), CHUNK);
    if (old) {
      this.pages.release(old.firstPage, old.pages);
      this.fresh.delete(old);
      this.quads -= old.quads.length / 2;
    }
    if (!mesh) {
      this.chunks.delete(key);
      if (old) this.tiles.set(corner, undefined);
      return;
    }
    const { quads, ends } = mesh;
    const pages = Math.ceil(quads.length / 2 / PAGE);
    const placed = { quads, ends, corner, firstPage: this.pages.take(pages), pages };
    const row = new Int32Array(ROW);
    row.set(corner);
    row[3] = placed.firstPage * PAGE;
    LAYOUT.forEach((range, at) => {
      const count = ends[range]! - (ends[range - 1] ?? 0);
      row[4 + at] = row[3 + at]! + count;
    });
    this.tiles.set(corner, row);
    this.chunks.set(key, placed);
    this.fresh.add(placed);
    this.quads += quads.length / 2;
  }
}
