/**
 * What makes a run of air a doorway or a window. The height of the ceiling cannot tell: a lintel is one step down, and
 * so are beams, pitched roofs and caves. It is the jambs, and the space opening out on both sides, that do.
 */
import { type Columns, SKY, SPAN } from './columns.ts';

/** For someone two cells tall. Larger people get larger doors. */
const WIDEST_UNDER_LINTEL = 4;
const WIDEST_WITHOUT = 2;
const THICKEST_WALL = 3;
/** A jamb that is shorter than this every way is a post. */
const SHORTEST_WALL = 3;
const TALLEST_WINDOW = 3;

const scaleOf = (stature: number) => Math.min(4, (stature + 1) >> 1);
export const widestDoor = (stature: number): number => WIDEST_UNDER_LINTEL * scaleOf(stature);

/** `stature` is the cells that someone needs to stand in. `cameDown` says that the run before had a higher ceiling. */
export function isOpening(
  columns: Columns,
  column: number,
  floor: number,
  ceiling: number,
  stature: number,
  cameDown: boolean,
): boolean {
  const scale = scaleOf(stature);
  if (
    isGap(columns, column, floor, ceiling, 1, SPAN, stature, scale) ||
    isGap(columns, column, floor, ceiling, SPAN, 1, stature, scale)
  )
    return true;
  return (
    cameDown &&
    ceiling - floor <= TALLEST_WINDOW * scale &&
    (isWindow(columns, column, floor, ceiling, 1) || isWindow(columns, column, floor, ceiling, SPAN))
  );
}

/** Free columns from this one in one direction, itself not counted, up to `most`. */
function clearance(columns: Columns, column: number, step: number, y: number, most: number): number {
  let free = 0;
  while (free < most && !columns.solid(column + step * (free + 1), y)) free++;
  return free;
}

function isGap(
  columns: Columns,
  column: number,
  floor: number,
  ceiling: number,
  across: number,
  through: number,
  stature: number,
  scale: number,
): boolean {
  const chest = floor + stature - 1;
  const widest = WIDEST_UNDER_LINTEL * scale;
  const left = clearance(columns, column, -across, chest, widest);
  if (left === widest) return false;
  const right = clearance(columns, column, across, chest, widest);
  const width = left + right + 1;
  if (width > widest) return false;

  const jambs = [column - (left + 1) * across, column + (right + 1) * across];
  // Furniture does not reach the top of the gap.
  if (jambs.some((jamb) => columns.air(jamb, floor + 1, ceiling) < ceiling)) return false;
  const walls = jambs.filter(
    (jamb) => isWall(columns, jamb, across, chest) || isWall(columns, jamb, through, chest),
  ).length;
  if (walls === 0) return false;

  const [before, after] = [-through, through].map((step) =>
    opensOut(columns, column, step, across, chest, ceiling, width, THICKEST_WALL * scale),
  );
  if (!before || !after || !(before.wider || after.wider)) return false;
  if (before.higher || after.higher) return true;
  // With no lintel, the way past a pillar looks much like a door.
  return width <= WIDEST_WITHOUT * scale && walls === 2 && before.depth + after.depth < THICKEST_WALL * scale;
}

function isWall(columns: Columns, jamb: number, step: number, y: number): boolean {
  let length = 1;
  for (const way of [-step, step])
    for (let at = jamb + way; length < SHORTEST_WALL && columns.solid(at, y); at += way) length++;
  return length >= SHORTEST_WALL;
}

function opensOut(
  columns: Columns,
  column: number,
  step: number,
  across: number,
  chest: number,
  ceiling: number,
  width: number,
  reach: number,
) {
  for (let taken = 0, at = column + step; taken < reach && !columns.solid(at, chest); taken++, at += step) {
    const above = columns.ceiling(at, chest);
    const wideAt = (y: number) =>
      clearance(columns, at, -across, y, width) + clearance(columns, at, across, y, width) >= width;
    // Measured high up, so that the doors along a hallway, with their lintels, don't widen it.
    const wider = above === SKY || (above >= ceiling && wideAt(ceiling - 1) && wideAt(Math.min(above - 1, ceiling)));
    if (wider || above > ceiling) return { wider, higher: above > ceiling, depth: taken };
  }
  return undefined;
}

/** A sill and a lintel together make a window of any width. */
function isWindow(columns: Columns, column: number, floor: number, ceiling: number, through: number): boolean {
  const clear = (at: number) => columns.ceiling(at, floor - 1) > ceiling;
  return [-through, through].every(
    (step) => clear(column + step) || (!columns.solid(column + step, floor) && clear(column + step * 2)),
  );
}
