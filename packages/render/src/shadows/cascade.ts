import { type Box, type Vec3, ZERO, add, clamp, cross, dot, length, normalize, sameVec, scale } from '@gable/core';
import type { Lens } from '../lens.ts';
import { COVERED_TILES, type Rectangle, TILES, TileSet, split } from './tiles.ts';

/** How far towards the sun things still cast shadows into a cascade. */
const CASTER_REACH = 160;
/** How far away from the sun a cascade reaches, in radii. */
const DEPTH = 1.5;
/** Stands for an infinite coordinate, with which no sums can be done. */
const FAR = 1e9;

export const WHOLE_MAP: Rectangle = { left: 0, bottom: 0, right: TILES, top: TILES };

/** Some tiles that lie together both in the window and in the maps' textures. */
export interface Piece {
  readonly inWindow: Rectangle;
  readonly inMap: Rectangle;
}

/**
 * Where one shadow map lies, and which of its tiles are out of date. As the sun sees it, the world is a grid of tiles,
 * and the map is a window that moves over it by whole tiles. So edges do not shimmer, and what is drawn can be kept.
 */
export class Cascade {
  /** The tiles in which the shadow of still things has to be drawn again. */
  readonly stale = new TileSet();
  /** The tiles of the shown map that differ from the kept one. */
  readonly unlike = new TileSet();
  /** The maps wrap round, so that nothing in them has to move. This is where the window's first tile is in them. */
  wrapColumn = 0;
  wrapRow = 0;
  /** It changes whenever the window has moved. */
  revision = 0;
  /** The centre of the covered square in the map's clip space, and the depth at which the cascade ends. */
  limits: Vec3 = ZERO;

  #sun: Vec3 = ZERO;
  #right: Vec3 = ZERO;
  #up: Vec3 = ZERO;
  #centre: Vec3 = ZERO;
  #radius = 0;
  /** Cells along a tile's side. */
  #tile = 1;
  /** The window's first tile, in the world's grid. */
  #column = 0;
  #row = 0;
  /** How far from the sun the map's depths are centred. It moves in large steps, since each makes all depths wrong. */
  #depth = 0;

  /** Whether it is close enough to the wanted ball to be used for another frame. */
  stillCovers(centre: Vec3, radius: number): boolean {
    return this.#radius === radius && length(add(this.#centre, centre, -1)) < radius / 8;
  }

  /** Moves the window so that it covers a ball. */
  aim(sun: Vec3, centre: Vec3, radius: number): void {
    const sameGrid = radius === this.#radius && sameVec(sun, this.#sun);
    if (sameGrid && sameVec(centre, this.#centre)) return;
    this.#centre = centre;
    if (!sameGrid) this.#layGrid(sun, radius);

    const across = dot(centre, this.#right) / this.#tile;
    const up = dot(centre, this.#up) / this.#tile;
    const away = -dot(centre, sun);
    const column = Math.floor(across - COVERED_TILES / 2);
    const row = Math.floor(up - COVERED_TILES / 2);
    const depth = Math.round(away / (radius * 2)) * radius * 2;
    const columns = column - this.#column;
    const rows = row - this.#row;
    const overlapsOld = Math.abs(columns) < TILES && Math.abs(rows) < TILES;
    if (!sameGrid || !overlapsOld || depth !== this.#depth) this.#startAfresh();
    else if (columns !== 0 || rows !== 0) this.#scroll(columns, rows);
    this.#column = column;
    this.#row = row;
    this.#depth = depth;

    const end = (away + radius * DEPTH - this.#near) / (this.#far - this.#near);
    this.limits = [((across - column) / TILES) * 2 - 1, ((up - row) / TILES) * 2 - 1, end * 2 - 1];
  }

  /** Adds to a set the tiles on which a region of the world can cast a shadow. */
  mark({ min, max }: Box, tiles: TileSet): void {
    let left = 0;
    let right = 0;
    let bottom = 0;
    let top = 0;
    for (let axis = 0; axis < 3; axis++) {
      const low = clamp(min[axis]!, -FAR, FAR) / this.#tile;
      const high = clamp(max[axis]!, -FAR, FAR) / this.#tile;
      const across = this.#right[axis]!;
      const up = this.#up[axis]!;
      left += across * (across > 0 ? low : high);
      right += across * (across > 0 ? high : low);
      bottom += up * (up > 0 ? low : high);
      top += up * (up > 0 ? high : low);
    }
    tiles.add(
      Math.floor(left) - this.#column,
      Math.floor(bottom) - this.#row,
      Math.floor(right) + 1 - this.#column,
      Math.floor(top) + 1 - this.#row,
    );
  }

  /** Cuts some tiles of the window where the maps wrap round. */
  piecesOf(rectangle: Rectangle): Piece[] {
    const { wrapColumn, wrapRow } = this;
    return split(rectangle, TILES - wrapColumn, TILES - wrapRow).map((inWindow) => {
      const left = (inWindow.left + wrapColumn) % TILES;
      const bottom = (inWindow.bottom + wrapRow) % TILES;
      const right = left + inWindow.right - inWindow.left;
      const top = bottom + inWindow.top - inWindow.bottom;
      return { inWindow, inMap: { left, bottom, right, top } };
    });
  }

  /** Has a lens look from the sun at some tiles of the window. */
  shine(lens: Lens, { left, bottom, right, top }: Rectangle, origin: Vec3): void {
    const across = (this.#column + (left + right) / 2) * this.#tile;
    const up = (this.#row + (bottom + top) / 2) * this.#tile;
    const eye = add(add(scale(origin, -1), this.#right, across), this.#up, up);
    const halfWidth = ((right - left) * this.#tile) / 2;
    const halfHeight = ((top - bottom) * this.#tile) / 2;
    const axes = { forward: scale(this.#sun, -1), right: this.#right, up: this.#up };
    lens.lookParallel({ eye, axes, halfWidth, halfHeight, near: this.#near, far: this.#far }, origin);
  }

  /** The ball's centre can be a radius away from `#depth`, so both ends reach that much farther. */
  get #near(): number {
    return this.#depth - this.#radius * 2 - CASTER_REACH;
  }

  get #far(): number {
    return this.#depth + this.#radius * (DEPTH + 1);
  }

  #layGrid(sun: Vec3, radius: number): void {
    this.#sun = sun;
    this.#right = Math.abs(sun[1]) > 0.999 ? normalize(cross(sun, [0, 0, 1])) : normalize(cross([0, 1, 0], sun));
    this.#up = cross(sun, this.#right);
    this.#radius = radius;
    this.#tile = (radius * 2) / COVERED_TILES;
  }

  #startAfresh(): void {
    this.stale.addAll();
    this.wrapColumn = 0;
    this.wrapRow = 0;
    this.revision++;
  }

  #scroll(columns: number, rows: number): void {
    this.stale.scroll(columns, rows);
    this.unlike.scroll(columns, rows);
    this.wrapColumn = (this.wrapColumn + columns + TILES) % TILES;
    this.wrapRow = (this.wrapRow + rows + TILES) % TILES;
    this.revision++;
  }
}
