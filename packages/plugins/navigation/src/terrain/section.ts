import { flat } from '../area.ts';
import type { Solid } from './solid.ts';
import type { Terrain } from './terrain.ts';

/** A place for a character's feet. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A solid in a section: the feet cannot be between `from` and `to` along the line, and between `bottom` and `top`. */
export interface Barrier {
  readonly from: number;
  readonly to: number;
  readonly bottom: number;
  readonly top: number;
  readonly solid: Solid;
}

/** How a walk along a section ends. */
export interface Walk {
  readonly y: number;
  /** Its deepest fall. */
  readonly fall: number;
}

/** Heights that differ by less than this are the same. */
export const SLACK = 1e-3;
/** A character is taken as this much thinner, so that one who leans on a wall is not inside it. */
const SKIN = 0.01;

/**
 * The terrain along a level line, seen from the side. Each solid is grown by the character's size, so the character
 * itself is a point: its feet. Every question about a move is asked of one of these.
 */
export class Section {
  readonly length: number;
  readonly barriers: Barrier[] = [];
  /** The doors on the line. They are no barriers. */
  readonly doors: Barrier[] = [];
  /** Whether all that is near the line is whole cubes. */
  isPlain = true;
  readonly #terrain: Terrain;
  readonly #start: Point;
  readonly #alongX: number;
  readonly #alongZ: number;

  /** It holds all that matters to feet between the heights `low` and `high`. */
  constructor(terrain: Terrain, start: Point, end: Point, low: number, high: number) {
    const { radius, height } = terrain.gait;
    this.#terrain = terrain;
    this.#start = start;
    this.length = flat(end.x - start.x, end.z - start.z);
    this.#alongX = this.length > 0 ? (end.x - start.x) / this.length : 1;
    this.#alongZ = this.length > 0 ? (end.z - start.z) / this.length : 0;

    const reach = radius - SKIN;
    const solids: Solid[] = [];
    const cellReach = reach + (Math.abs(this.#alongX) + Math.abs(this.#alongZ)) / 2;
    for (let x = Math.floor(Math.min(start.x, end.x) - reach); x < Math.max(start.x, end.x) + reach; x++) {
      for (let z = Math.floor(Math.min(start.z, end.z) - reach); z < Math.max(start.z, end.z) + reach; z++) {
        const aside = (x + 0.5 - start.x) * this.#alongZ - (z + 0.5 - start.z) * this.#alongX;
        if (Math.abs(aside) < cellReach) terrain.collect(x, z, low - SLACK, high + height, solids);
      }
    }
    for (const solid of solids) {
      if (solid.kind !== 'cube') this.isPlain = false;
      const barrier = this.#barrierOf(solid, reach);
      if (!barrier || this.#isBrushed(barrier)) continue;
      if (solid.kind === 'door') this.doors.push(barrier);
      else this.barriers.push(barrier);
    }
  }

  /** The lowest height from `y` up at which the feet are free all the way between two distances along the line. */
  freeFrom(y: number, from = 0, to = this.length): number {
    let level = y;
    for (let index = 0; index < this.barriers.length; index++) {
      const barrier = this.barriers[index]!;
      if (barrier.from > to || barrier.to < from) continue;
      if (level <= barrier.bottom + SLACK || level >= barrier.top - SLACK) continue;
      level = barrier.top;
      // One that has been passed over may be in the way at the new height.
      index = -1;
    }
    return level;
  }

  /** How high the feet can rise from a free height `y`, anywhere between two distances along the line. */
  roofOver(y: number, from = 0, to = this.length): number {
    let roof = Infinity;
    for (const barrier of this.barriers) {
      if (barrier.from <= to && barrier.to >= from && barrier.top > y + SLACK) roof = Math.min(roof, barrier.bottom);
    }
    return roof;
  }

  /** Whether there is a fence or a slope that is too steep with its top between two heights. */
  isBarred(low: number, high: number, from = 0, to = this.length): boolean {
    return this.barriers.some((barrier) => {
      const { top, solid } = barrier;
      const bars = solid.kind === 'fence' || solid.kind === 'steep';
      return bars && barrier.from <= to && barrier.to >= from && top > low + SLACK && top < high + SLACK;
    });
  }

  /** The height of the floor under feet at the height `y`, or minus infinity. */
  floorUnder(y: number, at: number): number {
    let floor = -Infinity;
    for (const { from, to, top } of this.barriers) {
      if (from <= at && to >= at && top < y + SLACK) floor = Math.max(floor, top);
    }
    return floor;
  }

  /** Whether a floor at most `depth` below the feet is well under the character there, and not only under its rim. */
  isFirm(y: number, at: number, depth: number): boolean {
    const x = this.#start.x + this.#alongX * at;
    const z = this.#start.z + this.#alongZ * at;
    const reach = this.#terrain.gait.radius * 0.6;
    return this.barriers.some(({ top, solid }) => {
      if (top > y + SLACK || top < y - depth - SLACK) return false;
      return flat(Math.max(solid.x0 - x, x - solid.x1, 0), Math.max(solid.z0 - z, z - solid.z1, 0)) <= reach;
    });
  }

  /**
   * Walks the line from the height `y` as the controller would, up steps and down drops. It gives nothing if a wall
   * stops it, or if `accepts` refuses a place on the way.
   */
  walk(y: number, accepts?: (y: number, at: number) => boolean): Walk | undefined {
    const { step } = this.#terrain.gait;
    let feet = y;
    let fall = 0;
    let before = 0;
    for (const at of this.#stations()) {
      const raised = this.freeFrom(feet, at, at);
      if (raised > feet) {
        if (raised - feet > step + SLACK || this.isBarred(feet, raised, at, at)) return undefined;
        if (at > 0 && this.roofOver(feet, before, before) < raised - SLACK) return undefined;
      }
      const floor = this.floorUnder(raised, at);
      // One who stands on the very rim of a ledge has no floor, once it is taken as thinner.
      if (floor < feet && at < SKIN * 2 && at < this.length) continue;
      if (floor === -Infinity || accepts?.(floor, at) === false) return undefined;
      fall = Math.max(fall, feet - floor);
      feet = floor;
      before = at;
    }
    return { y: feet, fall };
  }

  /** One who leans on a round body is inside its slices, and must still be able to walk away. */
  #isBrushed({ solid, from, top }: Barrier): boolean {
    return solid.isRough === true && this.length > 0 && from <= 0 && top > this.#start.y + this.#terrain.gait.step;
  }

  /** Both ends, and a distance within each stretch of the line over which the same barriers stand. */
  #stations(): number[] {
    const edges = [this.length];
    for (const { from, to } of this.barriers) {
      if (from > 0) edges.push(from);
      if (to < this.length) edges.push(to);
    }
    edges.sort((a, b) => a - b);
    const stations = [0];
    let last = 0;
    for (const edge of edges) {
      if (edge - last > 1e-9) stations.push((last + edge) / 2);
      last = edge;
    }
    stations.push(this.length);
    return stations;
  }

  /** Where the line comes within `reach` of a solid, as seen from above. */
  #barrierOf(solid: Solid, reach: number): Barrier | undefined {
    const { x, z } = this.#start;
    const alongX = this.#alongX;
    const alongZ = this.#alongZ;
    // Along an axis that the line does not move on, these are infinite, and their signs say whether it is inside.
    const west = (solid.x0 - reach - x) / alongX;
    const east = (solid.x1 + reach - x) / alongX;
    const north = (solid.z0 - reach - z) / alongZ;
    const south = (solid.z1 + reach - z) / alongZ;
    const enters = Math.max(Math.min(west, east), Math.min(north, south));
    const leaves = Math.min(Math.max(west, east), Math.max(north, south));
    if (!(enters < leaves)) return undefined;
    const from = this.#roundCorner(solid, reach, enters, -1);
    const to = this.#roundCorner(solid, reach, leaves, 1);
    if (!(from <= this.length && to >= 0)) return undefined;
    return { from, to, bottom: solid.y0 - this.#terrain.gait.height, top: solid.y1, solid };
  }

  /** A grown solid has round corners. This moves a crossing of its square outline onto them, or gives NaN for a miss. */
  #roundCorner({ x0, z0, x1, z1 }: Solid, reach: number, at: number, side: 1 | -1): number {
    const x = this.#start.x + this.#alongX * at;
    const z = this.#start.z + this.#alongZ * at;
    const toCornerX = Math.min(Math.max(x, x0), x1) - x;
    const toCornerZ = Math.min(Math.max(z, z0), z1) - z;
    if (toCornerX === 0 || toCornerZ === 0) return at;
    const ahead = toCornerX * this.#alongX + toCornerZ * this.#alongZ;
    const aside = toCornerX * this.#alongZ - toCornerZ * this.#alongX;
    return at + ahead + side * Math.sqrt(reach * reach - aside * aside);
  }
}
