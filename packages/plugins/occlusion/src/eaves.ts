/**
 * Eaves are covered ground too, so a fill that gets out through a porch runs along them all round the building. This
 * parts them from the room again. They are what is shallow, lies along a wall, and is not the rim of something deeper.
 */
import { SPAN, STEPS, xOf, zOf } from './columns.ts';
import { Part, type Survey } from './survey.ts';

/** The depths of eaves, in columns. The shallowest go first, so that they do not take a shallow porch with them. */
const DEPTHS = [1, 2, 3];
/** Eaves run along a wall for at least this many times their depth. */
const LEAST_LENGTH = 4;
/** Columns between two pauses. */
const STRIDE = 4096;

/** Keeps only the eaves if the search began under them, and otherwise only what it reaches without them. */
export function* trimEaves(survey: Survey): Generator<void, void> {
  if (survey.exposed.length === 0) return;
  const start = survey.found[0]!;
  const shallow = new Set<number>();
  let ring = yield* outerEdge(survey);
  for (const depth of DEPTHS) {
    if (depth > 1) ring = nextRing(survey, ring, shallow);
    for (const column of ring) shallow.add(column);
    const runsAlongWall = (strip: ReadonlySet<number>) => lengthOfWall(survey, strip) >= depth * LEAST_LENGTH;
    if (!runsAlongWall(shallow)) continue;
    const eaves = piecesOf(withoutRim(survey, shallow, depth)).filter(runsAlongWall);
    yield;
    if (eaves.length === 0) continue;
    const own = eaves.find((strip) => strip.has(start));
    if (own) return yield* keepReachable(survey, (column) => own.has(column), shallow);
    const all = new Set(eaves.flatMap((strip) => [...strip]));
    yield* keepReachable(survey, (column) => !all.has(column), shallow);
  }
}

/** The floor beside the open sky, but not that round a courtyard or a skylight, where the room is on every side. */
function* outerEdge(survey: Survey): Generator<void, number[]> {
  const { columns, parts, ceilings } = survey;
  const isBeyond = beyondTest(survey.found);
  /** For each column of open air that was looked at, whether it is outside the building. */
  const outside = new Map<number, boolean>();

  function* leadsAway(first: number, y: number): Generator<void, boolean> {
    const patch = new Set([first]);
    let escapes = false;
    let visited = 0;
    for (const column of patch) {
      escapes = outside.get(column) ?? isBeyond(column);
      if (escapes || outside.has(column)) break;
      for (const step of STEPS) {
        if (parts[column + step] === Part.NONE && !columns.solid(column + step, y)) patch.add(column + step);
      }
      visited++;
      if (visited % STRIDE === 0) yield;
    }
    for (const column of patch) outside.set(column, escapes);
    return escapes;
  }

  const edge: number[] = [];
  for (const from of survey.exposed) {
    if (parts[from] !== Part.FLOOR) continue;
    const y = ceilings[from]! - 1;
    for (const step of STEPS) {
      if (parts[from + step] !== Part.NONE || columns.solid(from + step, y)) continue;
      if (yield* leadsAway(from + step, y)) edge.push(from);
    }
  }
  return edge;
}

/** Returns a test of whether a column is outside the rectangle round all of these. */
function beyondTest(found: Int32Array): (column: number) => boolean {
  let minX = SPAN;
  let minZ = SPAN;
  let maxX = 0;
  let maxZ = 0;
  for (const column of found) {
    minX = Math.min(minX, xOf(column));
    maxX = Math.max(maxX, xOf(column));
    minZ = Math.min(minZ, zOf(column));
    maxZ = Math.max(maxZ, zOf(column));
  }
  return (column) => xOf(column) < minX || xOf(column) > maxX || zOf(column) < minZ || zOf(column) > maxZ;
}

const isGround = (part: number | undefined) => part === Part.FLOOR || part === Part.THRESHOLD;

/** The room's floor in the eight columns round one, but not across the corner of a wall. */
function around({ parts }: Survey, column: number): number[] {
  const near = STEPS.map((step) => column + step);
  for (const x of [-1, 1]) {
    for (const z of [-SPAN, SPAN]) {
      if (isGround(parts[column + x]) || isGround(parts[column + z])) near.push(column + x + z);
    }
  }
  return near.filter((other) => isGround(parts[other]));
}

/** The floor that is one column further in. */
function nextRing(survey: Survey, ring: readonly number[], shallow: ReadonlySet<number>): number[] {
  const next = new Set<number>();
  for (const from of ring) {
    for (const column of around(survey, from)) {
      if (survey.parts[column] === Part.FLOOR && !shallow.has(column)) next.add(column);
    }
  }
  return [...next];
}

/** The shallow columns that are more than `depth` steps from any deeper one. */
function withoutRim(survey: Survey, shallow: ReadonlySet<number>, depth: number): Set<number> {
  const left = new Set([...shallow].filter((column) => survey.parts[column] === Part.FLOOR));
  for (let step = 0; step < depth; step++) {
    const rim = [...left].filter((column) => around(survey, column).some((other) => !left.has(other)));
    for (const column of rim) left.delete(column);
  }
  return left;
}

/** Sorts columns into those that are joined side by side. It empties the set. */
function piecesOf(left: Set<number>): Set<number>[] {
  const pieces: Set<number>[] = [];
  for (const first of left) {
    const piece = new Set([first]);
    for (const column of piece) {
      left.delete(column);
      for (const step of STEPS) if (left.has(column + step)) piece.add(column + step);
    }
    pieces.push(piece);
  }
  return pieces;
}

function lengthOfWall({ columns, parts, floors, ceilings }: Survey, strip: ReadonlySet<number>): number {
  const hasWall = (column: number) => {
    const middle = (floors[column]! + ceilings[column]!) >> 1;
    return STEPS.some((step) => parts[column + step] === Part.NONE && columns.solid(column + step, middle));
  };
  return [...strip].filter(hasWall).length;
}

/** Keeps the floor that the start reaches through allowed columns, with its ledges and doorways. */
function* keepReachable(
  survey: Survey,
  allows: (column: number) => boolean,
  shallow: ReadonlySet<number>,
): Generator<void, void> {
  const { parts } = survey;
  const kept = new Set([survey.found[0]!]);
  let visited = 0;
  for (const from of kept) {
    if (parts[from] === Part.OPENING) continue;
    for (const step of STEPS) {
      const column = from + step;
      if (parts[column] === Part.NONE) continue;
      // Behind a ledge there may be a nook of the room, or the ground outside a window.
      const isOutside = parts[from] === Part.LEDGE && shallow.has(column);
      if (parts[column] !== Part.FLOOR || (allows(column) && !isOutside)) kept.add(column);
    }
    visited++;
    if (visited % STRIDE === 0) yield;
  }
  survey.keepOnly(kept);
}
