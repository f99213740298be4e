/** A ceiling above `ceilingHeight` may be a hall's, or a bridge or an island in the sky. A hall has walls and a door. */
import { SKY, STEPS } from './columns.ts';
import { Part, type Survey } from './survey.ts';

/** The most cells over the floor at which a hall's ceiling is looked for. */
export const HIGHEST_HALL = 128;
/** For each column of wall, a hall has at most this many high columns beside the open sky. */
const MOST_EXPOSURE = 0.25;
/** How many columns from an outer door the open sky may begin. */
const DEEPEST_PORCH = 8;

/** Whether the room has a door, a gate, or a part whose ceiling is within `ceilingHeight`. */
export function hasWayIn(survey: Survey): boolean {
  const { parts, floors, ceilings, found, search } = survey;
  const isDoor = (column: number) => parts[column] !== Part.FLOOR && floors[column]! <= search.level + 1;
  const isWayIn = (column: number) => parts[column] !== Part.LEDGE && (isDoor(column) || isLow(survey, column));
  // With its walls out of reach, this may be the land under a vast island, and the door that of a house on it.
  if (survey.truncated) return found.some((column) => isWayIn(column) && leadsOutdoors(survey, column));
  if (found.some(isWayIn)) return true;
  // A gate is too wide to count as a doorway, but it has a lintel.
  const top = found.reduce((highest, column) => Math.max(highest, ceilings[column]!), -SKY);
  return survey.exposed.some((column) => parts[column] === Part.FLOOR && ceilings[column]! < top);
}

/** Whether the high part of the room is closed in by its `walls` columns of wall. A low porch may be open all round. */
export function isWalledIn(survey: Survey, walls: number): boolean {
  const open = survey.exposed.filter((column) => survey.parts[column] === Part.FLOOR && !isLow(survey, column));
  return open.length <= walls * MOST_EXPOSURE;
}

function isLow({ floors, ceilings, search }: Survey, column: number): boolean {
  return ceilings[column]! - Math.min(floors[column]!, search.level) <= search.ceilingHeight;
}

function leadsOutdoors({ columns, ceilings }: Survey, door: number): boolean {
  const y = ceilings[door]! - 1;
  return STEPS.some((step) => {
    const furthest = door + step * columns.clearance(door, step, y, DEEPEST_PORCH);
    return columns.ceiling(furthest, y) === SKY;
  });
}
