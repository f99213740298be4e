import type { Swap, TileMesh } from './contract.ts';
import { HEADER, PAGE, WIDTH } from './shader.ts';
import { type Tile, tileOf } from './tiles.ts';

/** Rows in a bank's texture, which makes it 4 MB. The store grows by whole banks, so nothing is ever copied. */
export const BANK_ROWS = 256;
const BANK_PAGES = (WIDTH * BANK_ROWS) / PAGE;
export const QUADS_A_PAGE = PAGE - HEADER;
export const TEXEL_BYTES = 8;

/** A tile, its mesh, and where that lies on the GPU. */
export interface Placed extends Tile, TileMesh {
  readonly bank: number;
  readonly pages: readonly number[];
}

/** Every tile's mesh. They are kept here too, so that the textures can be made again. */
export class TileStore {
  readonly tiles = new Map<number, Placed>();
  /** Not yet in the textures. */
  readonly fresh = new Set<Placed>();
  revision = 0;
  quads = 0;
  /** For each bank, the pages that are free. The last is taken first. */
  #free: number[][] = [];

  get banks(): number {
    return this.#free.length;
  }

  /** The size of the textures. */
  get bytes(): number {
    return this.banks * BANK_PAGES * PAGE * TEXEL_BYTES;
  }

  clear(): void {
    this.tiles.clear();
    this.fresh.clear();
    this.#free = [];
    this.quads = 0;
    this.revision++;
  }

  apply({ removed, added }: Swap): void {
    for (const key of removed) this.#remove(key);
    for (const [key, mesh] of added) {
      this.#remove(key);
      this.#add(key, mesh);
    }
    if (this.tiles.size === 0) this.clear();
    this.revision++;
  }

  #add(key: number, mesh: TileMesh): void {
    const quads = mesh.quads.length / 2;
    const count = Math.ceil(quads / QUADS_A_PAGE);
    const bank = this.#bankWithRoom(count);
    const free = this.#free[bank]!;
    // In order, pages that are neighbours are drawn as one run.
    const pages = free.splice(free.length - count).sort((a, b) => a - b);
    const { level, x, z, width } = tileOf(key);
    const { ends, bottom, top } = mesh;
    // With its fields written out, the object is quick to read in the loop that culls.
    const placed = { key, level, x, z, width, quads: mesh.quads, ends, bottom, top, bank, pages };
    this.tiles.set(key, placed);
    this.fresh.add(placed);
    this.quads += quads;
  }

  #bankWithRoom(pages: number): number {
    const bank = this.#free.findIndex((free) => free.length >= pages);
    if (bank >= 0) return bank;
    this.#free.push(Array.from({ length: BANK_PAGES }, (_, page) => BANK_PAGES - 1 - page));
    return this.#free.length - 1;
  }

  #remove(key: number): void {
    const old = this.tiles.get(key);
    if (!old) return;
    this.tiles.delete(key);
    this.fresh.delete(old);
    this.#free[old.bank]!.push(...old.pages.toReversed());
    this.quads -= old.quads.length / 2;
  }
}
