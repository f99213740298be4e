/**
 * Decides which caves can be seen, by portal culling. A line of sight gets into a cave from open air or starts in it,
 * and goes on to other caves only through doors. Every region is a bound, so no cave that shows is ever left out.
 */
import { CHUNK, type Vec3, add, cellAt, chunkKey, eachChunkIn } from '@gable/core';
import { type Chunks, enteredIn, linksOf } from './cave-links.ts';
import { EXTENT } from './cave-table.ts';
import { type Sight, isInView, shows } from './culling.ts';
import type { Placed } from './quad-store.ts';
import { FACES } from './quads.ts';
import type { Cave, Opening, Tile } from './tiles.ts';

/** After this many doors, all caves are drawn. A world that is one great hall would otherwise take too long. */
const MOST_DOORS = 3000;
/** Chunks over the camera that are searched for the surface. */
const MOST_ABOVE = 32;
/** Cells round the eye within which the camera's near plane may cut a wall open. */
const NEAR: Vec3 = [1, 1, 1];
const BOTTOM = 2;
const TOP = 3;

/**
 * A stack of windows, six numbers each: a lowest corner and a highest. Every line of sight that is being followed passes
 * through the one on top. A search runs in each frame in which the camera moves, so it makes no garbage.
 */
const windows = new Float64Array((MOST_DOORS + 2) * 6);
let searches = 0;

/** The caves that can be seen from `eye`, or nothing if all that are in view must be drawn. */
export function cavesInSight(sight: Sight, tiles: readonly Tile[], chunks: Chunks, eye: Vec3): Cave[] | undefined {
  // From inside the ground, every cave shows.
  if (isBuried(chunks, eye)) return undefined;
  const search = new Search(sight, chunks, eye);
  search.startAtEye();
  for (const tile of tiles) {
    if (tile.caves.size === 0 || !shows(sight, tile)) continue;
    for (const cave of enteredIn(tile, chunks)) search.enter(cave);
  }
  return search.doors > MOST_DOORS ? undefined : search.seen;
}

class Search {
  readonly seen: Cave[] = [];
  doors = 0;
  readonly #sight: Sight;
  readonly #chunks: Chunks;
  readonly #eye: Vec3;
  readonly #serial: number;

  constructor(sight: Sight, chunks: Chunks, eye: Vec3) {
    searches++;
    this.#serial = searches;
    this.#sight = sight;
    this.#chunks = chunks;
    this.#eye = eye;
  }

  /** Follows the lines of sight that start in a cave. */
  startAtEye(): void {
    const min = add(this.#eye, NEAR, -1);
    const max = add(this.#eye, NEAR);
    const touches = ({ row }: Cave) =>
      min.every((low, axis) => low <= row[EXTENT + axis + 3]! && max[axis]! >= row[EXTENT + axis]!);
    windows.set([...min, ...max]);
    // A cave that ends on a chunk's border can be touched from the chunk beyond.
    eachChunkIn({ min: cellAt(add(min, NEAR, -1)), max: cellAt(max) }, (key) => {
      for (const cave of this.#chunks.get(key)?.caves ?? []) if (touches(cave)) this.#follow(cave, 0);
    });
  }

  /** Follows the lines of sight that come into a cave from open air. */
  enter(cave: Cave): void {
    if (!isInView(this.#sight, cave)) return;
    for (const entrance of linksOf(cave, this.#chunks).entrances) {
      if (entrance.face >= 0 && this.#distanceTo(entrance) > 0) continue;
      for (let part = 0; part < 6; part++) windows[part] = entrance.region[part]!;
      this.#follow(cave, 0);
    }
  }

  /** `top` is where the window is in the stack. */
  #follow(cave: Cave, top: number): void {
    if (cave.seenBy !== this.#serial) this.seen.push(cave);
    cave.seenBy = this.#serial;
    for (const door of linksOf(cave, this.#chunks).doors) {
      if (this.doors > MOST_DOORS) return;
      if (!this.#narrow(top, door) || !isInView(this.#sight, door.to)) continue;
      this.doors++;
      this.#follow(door.to, top + 6);
    }
  }

  /** From the eye to the plane of an opening. It is negative if the eye is outside that face of the chunk. */
  #distanceTo({ face, region }: Opening): number {
    const { axis, sign } = FACES[face]!;
    return (region[axis]! - this.#eye[axis]!) * sign;
  }

  /** Puts on the stack the part of a door that the lines through the window go on to meet. Returns whether there is any. */
  #narrow(top: number, door: Opening): boolean {
    const distance = this.#distanceTo(door);
    if (distance <= 0) return false;
    const { axis, sign } = FACES[door.face]!;
    const { region } = door;
    const eye = this.#eye;
    const one = (windows[top + axis]! - eye[axis]!) * sign;
    const other = (windows[top + axis + 3]! - eye[axis]!) * sign;
    const furthest = Math.min(Math.max(one, other), distance);
    if (furthest <= 0) return false;
    const least = distance / furthest;
    const most = distance / Math.max(Math.min(one, other), 1e-9);
    for (let across = 0; across < 3; across++) {
      let from = region[across]!;
      let to = region[across + 3]!;
      if (across !== axis) {
        const low = windows[top + across]! - eye[across]!;
        const high = windows[top + across + 3]! - eye[across]!;
        from = Math.max(from, eye[across]! + low * (low < 0 ? most : least));
        to = Math.min(to, eye[across]! + high * (high > 0 ? most : least));
      }
      if (from > to) return false;
      windows[top + 6 + across] = from;
      windows[top + 9 + across] = to;
    }
    return true;
  }
}

/** Whether a point is in an opaque cube. It is if the first level face over it faces up. */
function isBuried(chunks: Chunks, point: Vec3): boolean {
  const [x, y, z] = cellAt(point);
  for (let cy = y >> 5; cy < (y >> 5) + MOST_ABOVE; cy++) {
    const mesh = chunks.get(chunkKey(x >> 5, cy, z >> 5));
    if (!mesh) continue;
    const top = lowestFace(mesh, TOP, x & 31, y - cy * CHUNK, z & 31);
    const bottom = lowestFace(mesh, BOTTOM, x & 31, y - cy * CHUNK + 1, z & 31);
    if (top < Infinity || bottom < Infinity) return top < bottom;
  }
  return false;
}

/** The lowest cell of a column, from `y` up, that has this level face. Coordinates are counted from the chunk's corner. */
function lowestFace({ quads, ends }: Placed, face: number, x: number, y: number, z: number): number {
  let lowest = Infinity;
  for (let quad = ends[face - 1]!; quad < ends[face]!; quad++) {
    const place = quads[quad * 2]!;
    const height = (place >> 5) & 31;
    const alongX = x - (place & 31);
    const alongZ = z - ((place >> 10) & 31);
    const isOver = alongX >= 0 && alongX <= ((place >> 19) & 31) && alongZ >= 0 && alongZ <= ((place >> 24) & 31);
    if (isOver && height >= y) lowest = Math.min(lowest, height);
  }
  return lowest;
}
