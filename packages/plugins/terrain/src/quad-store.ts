import { CHUNK, type Vec3, chunkCoords, scale, vec } from '@gable/core';
import { CAVE_ROW, ENDS, STARTS } from './cave-table.ts';
import { Pages } from './pages.ts';
import { BLENDED_RANGE, FACES, type Mesh, OTHER_RANGE } from './quads.ts';
import { PAGE } from './shader.ts';
import { type Cave, ROW, Tiles } from './tiles.ts';

/**
 * The order of a mesh's ranges in the quad texture: -Y, -X, -Z, +Y, the others, +X, +Z, the blended. What faces a
 * camera above is then one run in three views out of four, and each run costs a draw.
 */
export const LAYOUT = [2, 0, 4, 3, OTHER_RANGE, 1, 5, BLENDED_RANGE];

/** After those come the caves, each with its faces in this order. */
export const CAVE_LAYOUT = LAYOUT.filter((range) => range < OTHER_RANGE);

/** A mesh, and where it lies in the world and in the quad texture. */
export interface Placed extends Omit<Mesh, 'caves'> {
  /** The mesh's table of caves. */
  readonly table: Int32Array | undefined;
  readonly caves: readonly Cave[];
  /** Pairs of a first quad and an end, in the order in which they lie in the texture. */
  readonly spans: readonly number[];
  readonly corner: Vec3;
  readonly firstPage: number;
  readonly pages: number;
}

function spansOf({ ends, caves }: Mesh): number[] {
  const spans: number[] = [];
  for (const range of LAYOUT) {
    const end = caves && range < OTHER_RANGE ? caves[ENDS + range]! : ends[range]!;
    spans.push(ends[range - 1] ?? 0, end);
  }
  for (let row = CAVE_ROW; caves && row < caves.length; row += CAVE_ROW) {
    for (const face of CAVE_LAYOUT) spans.push(caves[row + STARTS + face]!, caves[row + ENDS + face]!);
  }
  return spans;
}

/** Where each span starts in the texture, and where the last one ends. */
function boundsOf(spans: readonly number[], firstQuad: number): number[] {
  const bounds = [firstQuad];
  for (let at = 0; at < spans.length; at += 2) bounds.push(bounds.at(-1)! + spans[at + 1]! - spans[at]!);
  return bounds;
}

function cavesOf(table: Int32Array | undefined, corner: Vec3, bounds: readonly number[]): Cave[] {
  const caves: Cave[] = [];
  for (let row = CAVE_ROW; table && row < table.length; row += CAVE_ROW) {
    const first = LAYOUT.length + caves.length * CAVE_LAYOUT.length;
    const own = bounds.slice(first, first + CAVE_LAYOUT.length + 1);
    caves.push({ corner, row: table.subarray(row, row + CAVE_ROW), bounds: own, links: undefined, seenBy: 0 });
  }
  return caves;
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
    if (old?.table || mesh?.caves) this.#unlinkRound(corner);
    if (!mesh) {
      this.chunks.delete(key);
      if (old) this.tiles.set(corner, undefined);
      return;
    }
    const { quads, ends } = mesh;
    const pages = Math.ceil(quads.length / 2 / PAGE);
    const firstPage = this.pages.take(pages);
    const spans = spansOf(mesh);
    const bounds = boundsOf(spans, firstPage * PAGE);
    const caves = cavesOf(mesh.caves, corner, bounds);
    const placed = { quads, ends, table: mesh.caves, caves, spans, corner, firstPage, pages };
    const row = new Int32Array(ROW);
    row.set(corner);
    for (let at = 0; at <= LAYOUT.length; at++) row[3 + at] = bounds[at]!;
    this.tiles.set(corner, row, caves);
    this.chunks.set(key, placed);
    this.fresh.add(placed);
    this.quads += quads.length / 2;
  }

  #unlinkRound(corner: Vec3): void {
    for (const { axis, sign } of FACES) this.tiles.unlink(vec((at) => corner[at] + (at === axis ? sign * CHUNK : 0)));
  }
}
