import { Flood, type ReadonlyGrid } from '@gable/physics-worker';
import { Columns, SKY, SPAN, xOf, zOf } from './columns.ts';
import { isOpening, widestDoor } from './openings.ts';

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

export const STEPS = [1, -1, SPAN, -SPAN];
/** Columns at the window's edge that are left for looking at walls and doors beyond the room. */
export const MARGIN = 40;
const DEEPEST_LEDGE = 4;
/** A ceiling that is this much higher is still the same one, as in a pitched roof of loose steps. */
const LOOSE_STEP = 2;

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
  /** The cells that someone needs to stand in. */
  readonly stature: number;
  readonly ceilingHeight: number;
  readonly mostColumns: number;
}

/** Flood-fills a room, with one run of air in each column. Its arrays are reused, so one survey runs at a time. */
export class Survey {
  readonly columns = new Columns();
  readonly parts = new Uint8Array(SPAN * SPAN);
  readonly floors = new Int32Array(SPAN * SPAN);
  readonly ceilings = new Int32Array(SPAN * SPAN);
  readonly #found = new Int32Array(SPAN * SPAN);
  #count = 0;
  truncated = false;
  /** How many of them have a side under the open sky. */
  exposed = 0;
  readonly #ledgeDepths = new Uint8Array(SPAN * SPAN);
  /** Four bits each for X and Z: how many columns of level floor are known to lie between a column and the start. */
  readonly #clear = new Uint8Array(SPAN * SPAN);
  #search!: Search;
  #flood!: Flood;
  /** Runs that are off this storey's level: column, floor, ceiling, and the column that led there. */
  #later: number[] | undefined;
  #stacked = false;

  /** The room's columns, nearest first. */
  get found(): Int32Array {
    return this.#found.subarray(0, this.#count);
  }

  *run(grid: ReadonlyGrid, search: Search): Generator<void, void> {
    const { columns } = this;
    this.parts.fill(Part.NONE);
    this.#count = 0;
    this.#search = search;
    this.#flood = new Flood(search.mostColumns);
    this.#stacked = false;
    this.truncated = false;
    this.exposed = 0;
    const later: number[] = [];
    this.#later = later;
    const start = columns.centre(grid, search.x, search.level, search.z);
    const ceiling = columns.ceiling(start, search.y);
    const floor = columns.floor(start, search.y);
    this.#clear[start] = 0;
    const inDoor = ceiling - floor >= search.stature && isOpening(columns, start, floor, ceiling, search.stature, true);
    this.#claim(start, floor, ceiling, inDoor ? Part.THRESHOLD : Part.FLOOR);
    yield* this.#flood.spread(this.#visit);

    // A slope leads on to more of the same room, but stairs lead to a storey, which shows by lying over or under this one.
    const onLevel = this.#count;
    const { truncated, exposed } = this;
    this.#later = undefined;
    for (let at = 0; at < later.length; at += 4) {
      if (this.parts[later[at]!] === Part.NONE) this.#enter(later[at]!, later[at + 1]!, later[at + 2]!, later[at + 3]!);
    }
    yield* this.#flood.spread(this.#visit);
    if (!this.#stacked) return;
    for (const column of this.found.subarray(onLevel)) this.parts[column] = Part.NONE;
    this.#count = onLevel;
    this.truncated = truncated;
    this.exposed = exposed;
  }

  readonly #visit = (from: number): void => {
    const { parts } = this;
    if (parts[from] === Part.OPENING || this.#stacked) return;
    const thorough = this.#later === undefined;
    let exposed = false;
    for (let sides = thorough ? ALL_SIDES : unclaimedSides(parts, from); sides !== 0; sides &= sides - 1) {
      const column = from + STEPS[31 - Math.clz32(sides & -sides)]!;
      if (!thorough && this.#isMoreOfTheSame(from, column))
        this.#claim(column, this.floors[from]!, this.ceilings[from]!, Part.FLOOR);
      else if (this.#look(from, column)) exposed = true;
    }
    if (exposed) this.exposed++;
  };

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
    const { stature } = this.#search;
    const widest = widestDoor(stature);
    return (
      (alongX >= widest || columns.isClear(column, behindX - column, floor + stature - 1, widest)) &&
      (alongZ >= widest || columns.isClear(column, behindZ - column, floor + stature - 1, widest))
    );
  }

  /** Finds the run that the room goes on in, and enters it. Returns whether the column is under the open sky instead. */
  #look(from: number, column: number): boolean {
    const { columns } = this;
    const { stature, level } = this.#search;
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
      const cost = top - bottom < stature ? 2 ** 24 - top : Math.max(0, bottom - level, level + stature - top);
      if (cost < best) {
        floor = bottom;
        ceiling = top;
        best = cost;
      }
      y = top >= high ? high : columns.air(column, top, high);
    }
    if (best === Infinity) return open;

    if (this.parts[column] !== Part.NONE) {
      const apart = floor >= this.ceilings[column]! || ceiling <= this.floors[column]!;
      if (apart && ceiling - floor >= stature && this.parts[column] === Part.FLOOR) this.#stacked = true;
    } else if (this.#later && ceiling - floor >= stature && (floor > level + stature || ceiling < level + stature)) {
      this.#later.push(column, floor, ceiling, from);
    } else this.#enter(column, floor, ceiling, from);
    return false;
  }

  /** Whether a neighbour's ceiling is the same one as this column's, and not something far above that happens to be there. */
  #joins(from: number, ceiling: number, other: number): boolean {
    const { columns } = this;
    if (other - ceiling <= LOOSE_STEP) return true;
    if (columns.air(from, ceiling, other - 1) === other - 1) return true;
    return other - ceiling <= this.#search.ceilingHeight * 2 && columns.ceiling(from, other - 1) <= other + 1;
  }

  #enter(column: number, floor: number, ceiling: number, from: number): void {
    const { stature } = this.#search;
    const before = this.parts[from];
    this.#clear[column] = 0;
    if (ceiling - floor < stature) {
      const depth = before === Part.LEDGE ? this.#ledgeDepths[from]! + 1 : 1;
      if (ceiling < this.ceilings[from]! || depth > DEEPEST_LEDGE) return;
      this.#ledgeDepths[column] = depth;
      return this.#claim(column, floor, ceiling, Part.LEDGE);
    }
    if (before === Part.LEDGE) return;
    const opening = isOpening(
      this.columns,
      column,
      floor,
      ceiling,
      stature,
      ceiling < this.ceilings[from]! || before === Part.THRESHOLD,
    );
    const doorway = before === Part.THRESHOLD ? Part.THRESHOLD : Part.OPENING;
    this.#claim(column, floor, ceiling, opening ? doorway : Part.FLOOR);
  }

  #claim(column: number, floor: number, ceiling: number, part: number): void {
    const x = xOf(column);
    const z = zOf(column);
    const outside = x < MARGIN || z < MARGIN || x >= SPAN - MARGIN || z >= SPAN - MARGIN;
    if (outside || !this.#flood.add(column, 0, 0)) {
      this.truncated = true;
      return;
    }
    this.parts[column] = part;
    this.floors[column] = floor;
    this.ceilings[column] = ceiling;
    this.#found[this.#count++] = column;
  }
}
