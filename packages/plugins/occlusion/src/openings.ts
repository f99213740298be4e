/**
 * What makes a run of air a doorway or a window. The height of the ceiling cannot tell: a lintel is one step down, and
 * so are beams, pitched roofs and caves. It is the jambs, and the space opening out beyond them, that do.
 */
import { type Columns, type Run, SKY, SPAN } from './columns.ts';
import { type Jamb, jambAt } from './jambs.ts';

/** For someone two cells tall. Larger people get larger doors. */
const WIDEST_UNDER_LINTEL = 4;
const WIDEST_WITHOUT = 2;
const THICKEST_WALL = 3;
const TALLEST_WINDOW = 3;

const scaleOf = (stature: number) => Math.min(4, (stature + 1) >> 1);
export const widestDoor = (stature: number): number => WIDEST_UNDER_LINTEL * scaleOf(stature);

export interface Opening {
  /** A `door` has a lintel. A `gap` is a doorway that reaches the ceiling, as every doorway of a low storey does. */
  readonly kind: 'door' | 'gap' | 'window';
  /** The step that leads through it. */
  readonly through: number;
}

/** A run with a jamb close by on both sides, each solid up to the run's ceiling. */
interface Narrows extends Run {
  /** The steps from jamb to jamb, and between them. */
  readonly across: number;
  readonly through: number;
  /** The column of the jamb that `across` leads away from. */
  readonly first: number;
  readonly width: number;
  readonly chest: number;
  readonly stature: number;
}

/** Where the space before or behind a narrow place opens out. */
interface Side {
  readonly step: number;
  /** The columns between there and the narrow place. */
  readonly depth: number;
  readonly wider: boolean;
  readonly higher: boolean;
}

/** `stature` is the cells that someone needs to stand in. `cameDown` says that the run before had a higher ceiling. */
export function openingAt(columns: Columns, run: Run, stature: number, cameDown: boolean): Opening | undefined {
  const alongX = doorwayAt(columns, narrowsAt(columns, run, 1, stature));
  const doorway = alongX ?? doorwayAt(columns, narrowsAt(columns, run, SPAN, stature));
  if (doorway) return doorway;
  if (!cameDown || run.ceiling - run.floor > TALLEST_WINDOW * scaleOf(stature)) return undefined;
  const through = [1, SPAN].find((step) => isWindow(columns, run, step));
  return through === undefined ? undefined : { kind: 'window', through };
}

function narrowsAt(columns: Columns, run: Run, across: number, stature: number): Narrows | undefined {
  const { column, floor, ceiling } = run;
  const chest = Math.min(floor + stature, ceiling) - 1;
  const widest = widestDoor(stature);
  const left = columns.clearance(column, -across, chest, widest);
  if (left === widest) return undefined;
  const width = left + 1 + columns.clearance(column, across, chest, widest);
  if (width > widest) return undefined;
  const first = column - (left + 1) * across;
  // Furniture does not reach the top.
  const reachesTop = (jamb: number) => columns.air(jamb, floor + 1, ceiling) >= ceiling;
  if (!reachesTop(first) || !reachesTop(first + (width + 1) * across)) return undefined;
  return { column, floor, ceiling, across, through: SPAN + 1 - across, first, width, chest, stature };
}

function doorwayAt(columns: Columns, narrows: Narrows | undefined): Opening | undefined {
  if (!narrows) return undefined;
  const { through } = narrows;
  const before = sideOf(columns, narrows, -through);
  const after = sideOf(columns, narrows, through);
  if (!before?.wider && !after?.wider) return undefined;
  const sides = [before, after].filter((side) => side !== undefined);
  if (sides.some(({ higher }) => higher))
    return isDoor(columns, narrows, sides) ? { kind: 'door', through } : undefined;
  return isGap(columns, narrows, sides) ? { kind: 'gap', through } : undefined;
}

function sideOf(columns: Columns, narrows: Narrows, step: number): Side | undefined {
  const { column, ceiling, across, width, chest } = narrows;
  const reach = THICKEST_WALL * scaleOf(narrows.stature);
  for (let depth = 0, at = column + step; depth < reach && !columns.solid(at, chest); depth++, at += step) {
    const above = columns.ceiling(at, chest);
    const widthAt = (y: number) =>
      columns.clearance(at, -across, y, width) + 1 + columns.clearance(at, across, y, width);
    // If it gets narrower first, the doorway is there and not here.
    if (above <= ceiling && widthAt(chest) < width) return undefined;
    const wideAt = (y: number) => widthAt(y) > width;
    // Measured high up, so that the doors along a hallway, with their lintels, don't widen it.
    const wider = above === SKY || (above >= ceiling && wideAt(ceiling - 1) && wideAt(Math.min(above - 1, ceiling)));
    if (wider || above > ceiling) return { step, depth, wider, higher: above > ceiling };
  }
  return undefined;
}

function jambsOf(columns: Columns, { first, width, across, chest }: Narrows): Jamb[] {
  return [first, first + (width + 1) * across].map((column) => jambAt(columns, column, chest));
}

/** Under a lintel, the space must open out on both sides. */
function isDoor(columns: Columns, narrows: Narrows, sides: readonly Side[]): boolean {
  if (sides.length < 2) return false;
  const jambs = jambsOf(columns, narrows);
  if (!jambs.includes('wall') && jambs.includes('post')) return false;
  if (sides.some(({ wider, higher }) => wider && higher)) return true;
  // A low hallway rises at its stairs, and widens at each of its doors.
  return sides.some((side) => side.wider && isRoomy(columns, narrows, side));
}

/** With no lintel there is less to go by, so the gap must be narrow, in a wall, and lead to a space wider than itself. */
function isGap(columns: Columns, narrows: Narrows, sides: readonly Side[]): boolean {
  const { floor, ceiling, width, stature } = narrows;
  const scale = scaleOf(stature);
  if (width > WIDEST_WITHOUT * scale) return false;
  const jambs = jambsOf(columns, narrows);
  if (jambs.includes('post')) return false;
  const isLow = ceiling - floor <= stature;
  const isSlim = width <= scale;
  if (!(isLow && isSlim) && isPastWardrobe(columns, narrows, jambs)) return false;

  const roomy = sides.filter((side) => isRoomy(columns, narrows, side));
  if (roomy.length === 0) return false;
  if (sides.length === 2 && sides[0]!.depth + sides[1]!.depth < THICKEST_WALL * scale) return true;
  // A door at the end of a hallway that is no wider than the door has only the one side.
  return isLow && isSlim && roomy.some(({ depth }) => depth === 0);
}

/** Whether this is the way between a wall and something that stands against the opposite wall. */
function isPastWardrobe(columns: Columns, narrows: Narrows, jambs: readonly Jamb[]): boolean {
  const { first, width, across, through, chest } = narrows;
  if (!jambs.includes('stub') || !jambs.includes('wall')) return false;
  const last = first + (width + 1) * across;
  const [stub, wall, outwards] = jambs[0] === 'stub' ? [first, last, -across] : [last, first, across];
  const runsPast = (column: number) => columns.solid(column - through, chest) && columns.solid(column + through, chest);
  if (!runsPast(stub + outwards)) return false;
  if (runsPast(wall)) return true;
  // The wall ends here. It is one of the room's own if a hallway is behind it, and a jamb if more wall or another door is.
  const behind = wall - outwards;
  if (columns.solid(behind, chest)) return false;
  const other = narrowsAt(columns, { ...narrows, column: behind }, across, narrows.stature);
  if (!other || other.width > width) return true;
  return [-through, through].every((step) => squaresAt(columns, other, step, 0).length === 0);
}

/** Whether a square that is wider than the narrow place lies on this side of it. A bend or a crossing has none. */
function isRoomy(columns: Columns, narrows: Narrows, { step, depth }: Side): boolean {
  return squaresAt(columns, narrows, step, depth).some((corner) => !isWiderDoorway(columns, narrows, corner));
}

/** Of the two columns that are in line with the jambs, those that are the corner of a clear square, one wider than the gap. */
function squaresAt(columns: Columns, narrows: Narrows, step: number, depth: number): number[] {
  const { first, width, across, ceiling } = narrows;
  const size = width + 1;
  const left = first + step * (depth + 1);
  const right = left + size * across;
  return [left, right].filter((corner) => {
    const inwards = corner === left ? across : -across;
    for (let along = 0; along < size; along++) {
      if (!columns.isClear(corner + along * inwards - step, step, ceiling - 1, size)) return false;
    }
    return true;
  });
}

/** A double door in the side of a narrow hallway makes a square too, but no room. */
function isWiderDoorway(columns: Columns, hallway: Narrows, column: number): boolean {
  const { floor, ceiling, through, width, stature } = hallway;
  const other = narrowsAt(columns, { column, floor, ceiling }, through, stature);
  return other !== undefined && other.width > width && doorwayAt(columns, other) !== undefined;
}

/** A sill and a lintel together make a window of any width. */
function isWindow(columns: Columns, { column, floor, ceiling }: Run, through: number): boolean {
  const clear = (at: number) => columns.ceiling(at, floor - 1) > ceiling;
  return [-through, through].every(
    (step) => clear(column + step) || (!columns.solid(column + step, floor) && clear(column + step * 2)),
  );
}
