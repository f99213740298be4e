import { CHUNK } from '@gable/core';
import type { Handover } from '@gable/plugin-terrain';
import { BLENDED_RANGE } from './quads.ts';
import type { Placed, TileStore } from './store.ts';
import { COARSEST, FINEST, gapTo, keyAt } from './tiles.ts';

const SIDES = [
  { face: 0, dx: -1, dz: 0 },
  { face: 1, dx: 1, dz: 0 },
  { face: 4, dx: 0, dz: -1 },
  { face: 5, dx: 0, dz: 1 },
];

/**
 * Decides who draws each place. A finest tile gives way once the terrain has all four of its columns of chunks, and
 * comes back in the frame in which the terrain drops one. Any other tile is drawn, and the terrain under it is not.
 */
export class Cover {
  /** The tiles to draw, nearest first. */
  drawn: Placed[] = [];
  /** Those of them that have anything to blend, furthest first. */
  blended: Placed[] = [];
  /** The tiles that have given way and touch one that has not. `faces` has a bit for each side on which they do. */
  rim: { tile: Placed; faces: number }[] = [];
  revision = 0;
  readonly #store: TileStore;
  readonly #givenWay = new Set<number>();
  #seen = -1;
  #wasShared = false;

  constructor(store: TileStore) {
    this.#store = store;
  }

  covers(cx: number, cz: number): boolean {
    if (this.drawn.length === 0) return false;
    for (let level = FINEST; level <= COARSEST; level++) {
      const key = keyAt(level, cx * CHUNK, cz * CHUNK);
      if (this.#store.tiles.has(key)) return !this.#givenWay.has(key);
    }
    return false;
  }

  update(terrain: Pick<Handover, 'near' | 'revision' | 'has' | 'changed'>): void {
    const { near } = terrain;
    const isShared = near !== null;
    // Both only grow, so their sum changes whenever either does.
    const revisions = terrain.revision + this.#store.revision;
    if (isShared === this.#wasShared && (revisions === this.#seen || !isShared)) return;
    this.#seen = revisions;
    this.#wasShared = isShared;
    this.#givenWay.clear();
    const drawn: { tile: Placed; gap: number }[] = [];
    for (const tile of near ? this.#store.tiles.values() : []) {
      if (isMeshed(tile, terrain)) this.#givenWay.add(tile.key);
      else drawn.push({ tile, gap: gapTo(tile, near!.x, near!.z) });
    }
    this.drawn = drawn.sort((a, b) => a.gap - b.gap).map(({ tile }) => tile);
    this.blended = this.drawn.filter(({ ends }) => ends[BLENDED_RANGE] !== ends[BLENDED_RANGE - 1]).reverse();
    this.rim = this.#findRim();
    this.revision++;
    terrain.changed();
  }

  #findRim(): Cover['rim'] {
    const rim: Cover['rim'] = [];
    for (const key of this.#givenWay) {
      const tile = this.#store.tiles.get(key)!;
      let faces = 0;
      for (const { face, dx, dz } of SIDES) {
        if (this.covers((tile.x + dx * tile.width) / CHUNK, (tile.z + dz * tile.width) / CHUNK)) faces |= 1 << face;
      }
      if (faces !== 0) rim.push({ tile, faces });
    }
    return rim;
  }
}

function isMeshed({ level, x, z }: Placed, terrain: Pick<Handover, 'has'>): boolean {
  if (level !== FINEST) return false;
  const cx = x / CHUNK;
  const cz = z / CHUNK;
  return terrain.has(cx, cz) && terrain.has(cx + 1, cz) && terrain.has(cx, cz + 1) && terrain.has(cx + 1, cz + 1);
}
