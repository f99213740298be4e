/**
 * Furniture that reaches a low ceiling cuts off scraps of a room: the slot beside a wardrobe, the corner behind a bed.
 * Such a nook is nowhere two columns wide, and leads to only one room. It belongs to that room, seen from either side.
 */
import { SPAN } from './columns.ts';
import { type Mark, Part, type Survey } from './survey.ts';

/** The most columns of a nook. */
const LARGEST_NOOK = 32;
/** Barriers between two pauses. */
const STRIDE = 64;

/** If all that was found is a nook, goes on into the room that it belongs to. */
export function* leaveNook(survey: Survey): Generator<void, void> {
  const { parts, found } = survey;
  if (found.length > LARGEST_NOOK * 2 || survey.exposed.length > 0 || survey.detours.length > 0) return;
  const barriers = [...survey.barriers];
  const gaps = barriers.filter((column) => parts[column] === Part.OPENING);
  // Where only ledges lead out, they are the other room's furniture, and make this no wider.
  const own = gaps.length > 0 ? found : found.filter((column) => parts[column] === Part.FLOOR);
  if (!isNarrow(survey, own)) return;
  const start = survey.mark();
  let rooms = 0;
  for (const barrier of barriers) {
    const mark = survey.mark();
    survey.cross(barrier);
    if (survey.since(mark).length > 0) rooms++;
    if (rooms > 1) break;
    yield* survey.spread();
  }
  // A passage between two rooms is a room of its own.
  if (rooms > 1) close(survey, start, gaps);
  else open(survey, start, gaps);
}

/** Looks behind each gap and ledge of the room, and takes in what is only a nook. */
export function* addNooks(survey: Survey): Generator<void, void> {
  if (survey.truncated) return;
  for (const [index, barrier] of survey.barriers.entries()) {
    if (index % STRIDE === STRIDE - 1) yield;
    const part = survey.parts[barrier];
    if (part === Part.FLOOR) continue;
    const gaps = part === Part.OPENING ? [barrier] : [];
    const mark = survey.mark();
    survey.cross(barrier);
    const ended = survey.advance(LARGEST_NOOK);
    if (ended && !leadsOn(survey, mark) && isNarrow(survey, survey.since(mark))) open(survey, mark, gaps);
    else close(survey, mark, gaps);
  }
}

/** Whether what was found after the mark goes on: outdoors, to another level, or through another gap. */
function leadsOn({ parts, exposed, detours, barriers, truncated }: Survey, mark: Mark): boolean {
  if (truncated || exposed.length > mark.exposed || detours.length > mark.detours) return true;
  return barriers.slice(mark.barriers).some((column) => parts[column] === Part.OPENING);
}

/** Whether these columns are few, and no four of them make a square. Doorways are not counted. */
function isNarrow({ parts }: Survey, part: Int32Array): boolean {
  if (part.length > LARGEST_NOOK) return false;
  const inner = new Set(part.filter((column) => parts[column] === Part.FLOOR || parts[column] === Part.LEDGE));
  return !part.some((column) => [0, 1, SPAN, SPAN + 1].every((step) => inner.has(column + step)));
}

/** Keeps what lies behind the gaps, and makes plain floor of them. */
function open(survey: Survey, mark: Mark, gaps: readonly number[]): void {
  for (const column of [...gaps, ...survey.since(mark)]) {
    if (survey.parts[column] === Part.THRESHOLD) survey.parts[column] = Part.FLOOR;
  }
}

/** Gives up what lies behind the gaps, and ends the room at them again. */
function close(survey: Survey, mark: Mark, gaps: readonly number[]): void {
  survey.undo(mark);
  for (const column of gaps) survey.parts[column] = Part.OPENING;
}
