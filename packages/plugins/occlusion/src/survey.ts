import type { ReadonlyGrid } from '@gable/physics-worker';
import { Columns, type Run, SKY, SPAN, STEPS, xOf } from './columns.ts';
import { openingAt, widestDoor } from './openings.ts';

/** What a column is to the room. */
export const Part = {
  NONE: 0,
  FLOOR: 1,
  /** A gap under the room's ceiling that is too low to stand in, such as the top of a cupboard. */
  LEDGE: 2,
  /** A doorway or a window. The room ends there. */
  OPENING: 3,
  /** The doorway that the search began in, which it passes through. */
  THRESHOLD: 4,
} as const;

export { STEPS };

/** Columns at the window's edge that are left for looking at walls and doors beyond the room. */
export const MARGIN = 40;
const DEEPEST_LEDGE = 4;
/** A ceiling that is this much higher is still the same one, as in a pitched roof of loose steps. */
const LOOSE_STEP = 2;
/** How much higher the roof over a beam may be than the roof beside it. */
const STEEPEST_ROOF = 4;

/** Columns between two pauses. */
const STRIDE = 4096;
const ALL_SIDES = 0b1111;

/** A bit for each of `STEPS` that leads to a column which is no part of the room yet. Branches here would slow the search. */
function unclaimedSides(parts: Uint8Array, column: number): number {
  const east = Number(parts[column + 1] === Part.NONE);
  const west = Number(parts[column - 1] === Part.NONE);
  const south = Number(parts[column + SPAN] === Part.NONE);
  const north = Number(parts[column - SPAN] === Part.NONE);
  return east | (west << 1) | (south << 2) | (north << 3);
}

export interface Search {
  readonly x: number;
  /** A cell of air, in the run to start from. */
  readonly y: number;
  readonly z: number;
  /** The height of the ground that counts as this storey. */
  readonly level: number;
  /** How tall someone is, in cells. */
  readonly height: number;
  /** The whole cells that they need to stand in. */
  readonly stature: number;
  readonly ceilingHeight: number;
  readonly mostColumns: number;
}

/** A run of air that is off this storey's level, and the column that led there. */
export interface Detour extends Run {
  readonly from: number;
}

/** How far a survey had got, for `undo`. */
export interface Mark {
  readonly count: number;
  readonly exposed: number;
  readonly barriers: number;
  readonly detours: number;
  readonly truncated: boolean;
}

/**
 * Flood-fills a room, with one run of air in each column. It can try a part and undo it, which is how stairs and nooks
 * are judged. Its arrays are reused, so one survey runs at a time.
 */
export class Survey {
  readonly columns = new Columns();
  readonly parts = new Uint8Array(SPAN * SPAN);
  readonly floors = new Int32Array(SPAN * SPAN);
  readonly ceilings = new Int32Array(SPAN * SPAN);
  search!: Search;
  truncated = false;
  /** The columns that have a side under the open sky. */
  exposed: number[] = [];
  /** The ledges and the gaps without a lintel. Furniture makes those too, so more of the room may lie behind them. */
  barriers: number[] = [];
  /** Where the room goes on above or below this storey's level. Those runs wait here, unless `followsSlopes`. */
  detours: Detour[] = [];
  followsSlopes = false;
  /** While it followed slopes, it came to a place to stand over or under one of its own columns. */
  stacked = false;
  /** The columns in the order that they were claimed, which is also the queue of the fill. */
  readonly #found = new Int32Array(SPAN * SPAN);
  #count = 0;
  #visited = 0;
  readonly #ledgeDepths = new Uint8Array(SPAN * SPAN);
  /** Four bits each for X and Z: how many columns of level floor are known to lie between a column and the start. */
  readonly #clear = new Uint8Array(SPAN * SPAN);
  /** For each column of a doorway, the step that leads through it. */
  readonly #ways = new Map<number, number>();
  /** The barrier that is being looked behind. */
  #climbed = -1;

  /** The room's columns. The first is the start. */
  get found(): Int32Array {
    return this.#found.subarray(0, this.#count);
  }

  /** Forgets the last room, and claims the column that the search starts in. */
  begin(grid: ReadonlyGrid, search: Search): void {
    const { columns } = this;
    this.parts.fill(Part.NONE);
    this.search = search;
    this.truncated = false;
    this.exposed = [];
    this.barriers = [];
    this.detours = [];
    this.followsSlopes = false;
    this.stacked = false;
    this.#ways.clear();
    this.#count = 0;
    this.#visited = 0;
    const start = columns.centre(grid, search.x, search.level, search.z);
    const ceiling = columns.ceiling(start, search.y);
    const floor = columns.floor(start, search.y);
    this.#clear[start] = 0;
    const run = { column: start, floor, ceiling };
    const opening = this.fits(start, floor, ceiling) ? openingAt(columns, run, search.stature, true) : undefined;
    this.#claim(start, floor, ceiling, opening ? Part.THRESHOLD : Part.FLOOR);
    if (opening) this.#ways.set(start, opening.through);
  }

  /** Spreads as far as the room goes, pausing now and then. */
  *spread(): Generator<void, void> {
    while (!this.advance(STRIDE)) yield;
  }

  /** Spreads from up to `most` more columns. Returns whether that was all of them. */
  advance(most: number): boolean {
    const stop = this.#visited + most;
    let next = this.#visited;
    for (; next < this.#count && next < stop; next++) this.#visit(this.#found[next]!);
    this.#visited = next;
    return next === this.#count;
  }

  /** Claims what lies straight behind one of the `barriers`. A gap becomes a threshold. */
  cross(barrier: number): void {
    if (this.parts[barrier] === Part.OPENING) this.parts[barrier] = Part.THRESHOLD;
    this.#climbed = barrier;
    this.#visit(barrier);
    this.#climbed = -1;
  }

  mark(): Mark {
    return {
      count: this.#count,
      exposed: this.exposed.length,
      barriers: this.barriers.length,
      detours: this.detours.length,
      truncated: this.truncated,
    };
  }

  /** The columns that were claimed after a mark. */
  since({ count }: Mark): Int32Array {
    return this.#found.subarray(count, this.#count);
  }

  /** Gives up the columns that were claimed after a mark. */
  undo(mark: Mark): void {
    for (const column of this.since(mark)) this.parts[column] = Part.NONE;
    this.#count = mark.count;
    this.#visited = mark.count;
    this.exposed.length = mark.exposed;
    this.barriers.length = mark.barriers;
    this.detours.length = mark.detours;
    this.truncated = mark.truncated;
    this.stacked = false;
  }

  /** Gives up all columns but these. */
  keepOnly(kept: ReadonlySet<number>): void {
    const all = this.found;
    this.#count = 0;
    for (const column of all) {
      if (kept.has(column)) this.#found[this.#count++] = column;
      else this.parts[column] = Part.NONE;
    }
    this.#visited = this.#count;
    this.exposed = this.exposed.filter((column) => kept.has(column));
    this.barriers = this.barriers.filter((column) => kept.has(column));
  }

  /** Whether someone can stand in a run. */
  fits(column: number, floor: number, ceiling: number): boolean {
    const { stature, height } = this.search;
    const cells = ceiling - floor;
    return cells >= stature || (cells === stature - 1 && this.columns.headroom(column, floor, ceiling) >= height);
  }

  #visit(from: number): void {
    const { parts } = this;
    if (parts[from] === Part.OPENING) return;
    const thorough = this.followsSlopes;
    let exposed = false;
    for (let sides = thorough ? ALL_SIDES : unclaimedSides(parts, from); sides !== 0; sides &= sides - 1) {
      const column = from + STEPS[31 - Math.clz32(sides & -sides)]!;
      if (!thorough && this.#isMoreOfTheSame(from, column))
        this.#claim(column, this.floors[from]!, this.ceilings[from]!, Part.FLOOR);
      else if (this.#look(from, column)) exposed = true;
    }
    if (exposed) this.exposed.push(from);
  }

  /**
   * The quick way for the middle of a room: the same run as the floor beside it, with too much space on both axes to
   * be a doorway.
   */
  #isMoreOfTheSame(from: number, column: number): boolean {
    const { columns, parts } = this;
    const floor = this.floors[from]!;
    if (parts[from] !== Part.FLOOR || !columns.isRun(column, floor, this.ceilings[from]!)) return false;
    // Each column counts the level floor behind it on both axes, on top of what its neighbour has counted.
    const x = xOf(column);
    const behindX = column + (x < SPAN / 2 ? 1 : -1);
    const behindZ = column + (column < (SPAN * SPAN) / 2 ? SPAN : -SPAN);
    const { floors } = this;
    const clear = this.#clear;
    const alongX =
      parts[behindX] === Part.FLOOR && floors[behindX] === floor ? Math.min(15, (clear[behindX]! & 15) + 1) : 0;
    const alongZ =
      parts[behindZ] === Part.FLOOR && floors[behindZ] === floor ? Math.min(15, (clear[behindZ]! >> 4) + 1) : 0;
    clear[column] = alongX | (alongZ << 4);
    const { stature } = this.search;
    const widest = widestDoor(stature);
    return (
      (alongX >= widest || columns.isClear(column, behindX - column, floor + stature - 1, widest)) &&
      (alongZ >= widest || columns.isClear(column, behindZ - column, floor + stature - 1, widest))
    );
  }

  /** Finds the run that the room goes on in, and enters it. Returns whether the column is under the open sky instead. */
  #look(from: number, column: number): boolean {
    const { columns } = this;
    const { stature, level } = this.search;
    const low = this.floors[from]!;
    const high = this.ceilings[from]!;
    let floor = 0;
    let ceiling = 0;
    let best = Infinity;
    let open = false;
    for (let y = columns.air(column, low, high); y < high;) {
      const top = columns.ceiling(column, y);
      if (top === SKY || !this.#joins(from, high, top)) {
        open = true;
        break;
      }
      const bottom = y === low ? columns.floor(column, y) : y;
      // Best is a run to stand in at this level; then the nearest one to stand in; then the highest.
      const cost = this.fits(column, bottom, top) ? Math.max(0, bottom - level, level + stature - top) : 2 ** 24 - top;
      if (cost < best) {
        floor = bottom;
        ceiling = top;
        best = cost;
      }
      y = top >= high ? high : columns.air(column, top, high);
    }
    if (best === Infinity) return open;

    const fits = this.fits(column, floor, ceiling);
    // A slit between the top of one space and the bottom of another is no way through.
    const overlap = Math.min(ceiling, high) - Math.max(floor, low);
    if (fits && overlap < stature && Math.abs(floor - low) >= stature) return false;
    if (this.parts[column] !== Part.NONE) {
      const apart = floor >= this.ceilings[column]! || ceiling <= this.floors[column]!;
      if (apart && fits && this.parts[column] === Part.FLOOR) this.stacked = true;
    } else if (fits && !this.followsSlopes && (floor > level + stature || ceiling < level + stature)) {
      this.detours.push({ column, floor, ceiling, from });
    } else this.enter(column, floor, ceiling, from);
    return false;
  }

  /** Whether a neighbour's ceiling is the same one as this column's, and not something far above that happens to be there. */
  #joins(from: number, ceiling: number, other: number): boolean {
    const { columns } = this;
    if (other - ceiling <= LOOSE_STEP) return true;
    if (columns.air(from, ceiling, other - 1) === other - 1) return true;
    return (
      other - ceiling <= this.search.ceilingHeight * 2 && columns.ceiling(from, other - 1) <= other + STEEPEST_ROOF
    );
  }

  /** Claims a run beside one of the room's, as whichever part it is. */
  enter(column: number, floor: number, ceiling: number, from: number): void {
    const before = this.parts[from];
    const cameDown = ceiling < this.ceilings[from]!;
    this.#clear[column] = 0;
    if (!this.fits(column, floor, ceiling)) {
      const depth = before === Part.LEDGE ? this.#ledgeDepths[from]! + 1 : 1;
      if (cameDown || depth > DEEPEST_LEDGE) return;
      this.#ledgeDepths[column] = depth;
      if (this.#claim(column, floor, ceiling, Part.LEDGE)) this.barriers.push(column);
      return;
    }
    if (before === Part.LEDGE && (from !== this.#climbed || ceiling !== this.ceilings[from])) return;
    const inDoor = before === Part.THRESHOLD;
    const opening = openingAt(this.columns, { column, floor, ceiling }, this.search.stature, cameDown || inDoor);
    if (!opening) {
      this.#claim(column, floor, ceiling, Part.FLOOR);
      return;
    }
    // A doorway may be several columns wide and deep, but one that faces another way is another doorway.
    const passes = inDoor && this.#ways.get(from) === opening.through;
    if (!this.#claim(column, floor, ceiling, passes ? Part.THRESHOLD : Part.OPENING)) return;
    this.#ways.set(column, opening.through);
    if (opening.kind === 'gap' && !passes) this.barriers.push(column);
  }

  /** Returns false where the room has reached its limit. */
  #claim(column: number, floor: number, ceiling: number, part: number): boolean {
    const x = xOf(column);
    const outside = x < MARGIN || x >= SPAN - MARGIN || column < MARGIN * SPAN || column >= (SPAN - MARGIN) * SPAN;
    if (outside || this.#count >= this.search.mostColumns) {
      this.truncated = true;
      return false;
    }
    this.parts[column] = part;
    this.floors[column] = floor;
    this.ceilings[column] = ceiling;
    this.#found[this.#count++] = column;
    return true;
  }
}
