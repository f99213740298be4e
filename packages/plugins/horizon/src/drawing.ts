import type { Pass } from '@gable/render';
import type { Cover } from './cover.ts';
import { BLENDED_RANGE, RANGE_FACES } from './quads.ts';
import { HEADER, PAGE } from './shader.ts';
import { type Placed, QUADS_A_PAGE } from './store.ts';

const CORNERS = 6;

/** Runs of one bank's quads that are drawn with the same uniforms. With `WEBGL_multi_draw` they go in one call. */
export class Batch {
  readonly bank: number;
  /** Whether no visibility function can hide any of it. */
  readonly whole: boolean;
  /** Whether it lies under the terrain's rim. */
  readonly under: boolean;
  readonly #firsts: number[] = [];
  readonly #counts: number[] = [];

  constructor(bank: number, whole: boolean, under: boolean) {
    this.bank = bank;
    this.whole = whole;
    this.under = under;
  }

  addRange({ ends, pages }: Placed, range: number): void {
    const end = ends[range]!;
    let quad = range === 0 ? 0 : ends[range - 1]!;
    while (quad < end) {
      const inPage = quad % QUADS_A_PAGE;
      const count = Math.min(end - quad, QUADS_A_PAGE - inPage);
      const page = pages[Math.floor(quad / QUADS_A_PAGE)]! * PAGE;
      // The shader draws nothing for a page's header, so a run can go through it from the page before.
      const first = inPage === 0 ? page : page + HEADER + inPage;
      this.#addRun(first, page + HEADER + inPage + count);
      quad += count;
    }
  }

  draw(gl: WebGL2RenderingContext, multi: WEBGL_multi_draw | null): void {
    const firsts = this.#firsts;
    const counts = this.#counts;
    if (multi) multi.multiDrawArraysWEBGL(gl.TRIANGLES, firsts, 0, counts, 0, firsts.length);
    else firsts.forEach((first, run) => gl.drawArrays(gl.TRIANGLES, first, counts[run]!));
  }

  #addRun(first: number, end: number): void {
    const last = this.#firsts.length - 1;
    if (last >= 0 && this.#firsts[last]! + this.#counts[last]! === first * CORNERS) {
      this.#counts[last]! += (end - first) * CORNERS;
      return;
    }
    this.#firsts.push(first * CORNERS);
    this.#counts.push((end - first) * CORNERS);
  }
}

/** What one kind of pass draws. It is kept for as long as neither the view nor the tiles change. */
export class Drawing {
  readonly #batches = new Map<number, Batch>();
  #sight = NaN;
  #revision = -1;

  batchesFor(pass: Pass, cover: Cover): Iterable<Batch> {
    if (pass.sight !== this.#sight || cover.revision !== this.#revision) {
      this.#sight = pass.sight;
      this.#revision = cover.revision;
      this.#batches.clear();
      if (pass.kind === 'transparent') this.#addBlended(pass, cover);
      else this.#addOpaque(pass, cover);
    }
    return this.#batches.values();
  }

  #addOpaque(pass: Pass, { drawn, rim }: Cover): void {
    for (const tile of drawn) this.#addFaces(pass, tile, facesOf(pass, tile), false);
    // The terrain has no walls at its rim. A camera outside it could look in under its surface, so a tile is put there.
    for (const { tile, faces } of rim) {
      const seen = facesOf(pass, tile);
      if (seen & faces) this.#addFaces(pass, tile, seen, true);
    }
  }

  #addFaces(pass: Pass, tile: Placed, faces: number, under: boolean): void {
    if (faces === 0) return;
    const batch = this.#batchFor(pass, tile, under);
    for (let range = 0; range < BLENDED_RANGE; range++) {
      if (faces & (1 << RANGE_FACES[range]!)) batch.addRange(tile, range);
    }
  }

  #addBlended(pass: Pass, { blended }: Cover): void {
    for (const tile of blended) {
      if (facesOf(pass, tile) !== 0) this.#batchFor(pass, tile, false).addRange(tile, BLENDED_RANGE);
    }
  }

  #batchFor(pass: Pass, { x, z, width, bottom, top, bank }: Placed, under: boolean): Batch {
    const whole = !pass.cuts(x, bottom, z, x + width, top, z + width);
    const key = bank * 4 + (whole ? 2 : 0) + (under ? 1 : 0);
    if (!this.#batches.has(key)) this.#batches.set(key, new Batch(bank, whole, under));
    return this.#batches.get(key)!;
  }
}

/** A bit for each direction in which a tile's faces can show in a pass. */
function facesOf(pass: Pass, { x, z, width, bottom, top, pages }: Placed): number {
  if (pages.length === 0 || !pass.sees(x, bottom, z, x + width, top, z + width)) return 0;
  return pass.faces(x, bottom, z, x + width, top, z + width);
}
