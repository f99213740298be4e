/** A slope leads on to more of the same room, but stairs lead to another storey, which lies over or under this one. */
import { SKY } from './columns.ts';
import { Part, type Survey } from './survey.ts';

/** Columns between two looks at where a slope has led. */
const STRIDE = 256;

/** Follows each way up or down from the room's level, and gives it up again if it leads to another storey. */
export function* followSlopes(survey: Survey): Generator<void, void> {
  const refused = new Set<number>();
  survey.followsSlopes = true;
  for (const { column, floor, ceiling, from } of survey.detours) {
    if (survey.parts[column] !== Part.NONE || refused.has(column)) continue;
    const mark = survey.mark();
    survey.enter(column, floor, ceiling, from);
    let checked = 0;
    let isStorey = false;
    for (let done = false; !done && !isStorey;) {
      done = survey.advance(STRIDE);
      const fresh = survey.since(mark).subarray(checked);
      checked += fresh.length;
      isStorey = survey.stacked || fresh.some((one) => refused.has(one) || isUnderRoom(survey, one));
      if (!done) yield;
    }
    if (!isStorey && !isCellar(survey, survey.since(mark))) continue;
    for (const one of survey.since(mark)) refused.add(one);
    survey.undo(mark);
  }
  survey.followsSlopes = false;
}

/** Whether a column's run lies under the floor of a room that is no higher than this storey. Opening it would hide that floor. */
function isUnderRoom(survey: Survey, column: number): boolean {
  const { columns, parts, ceilings, search } = survey;
  if (parts[column] !== Part.FLOOR) return false;
  const limit = search.level + search.stature + 1;
  let y = columns.air(column, ceilings[column]!, limit);
  while (y < limit) {
    const ceiling = columns.ceiling(column, y);
    if (ceiling === SKY) return false;
    if (survey.fits(column, y, ceiling)) return true;
    y = columns.air(column, ceiling, limit);
  }
  return false;
}

/** Whether most of these columns lie under open ground at the room's level, such as a garden or a terrace. */
function isCellar({ columns, ceilings, search: { level } }: Survey, part: Int32Array): boolean {
  const covered = part.filter((column) => {
    const ground = columns.air(column, ceilings[column]!, level + 1);
    return ground >= level - 1 && ground <= level;
  });
  return covered.length > part.length / 2;
}
