/** What the two sides of a narrow place are made of. That tells a doorway from the way past a pillar or a wardrobe. */
import { type Columns, STEPS } from './columns.ts';

/** What is shorter than this every way is no wall. */
const SHORTEST_WALL = 3;

/** A `post` stands free. A `stub` juts out from a wall by one column, as a door's jamb and a wardrobe both do. */
export type Jamb = 'wall' | 'stub' | 'post';

/** What a solid column is, at the height `y`. */
export function jambAt(columns: Columns, column: number, y: number): Jamb {
  if (isWall(columns, column, y)) return 'wall';
  const leans = STEPS.some((step) => columns.solid(column + step, y) && isWall(columns, column + step, y));
  return leans ? 'stub' : 'post';
}

function isWall(columns: Columns, column: number, y: number): boolean {
  return STEPS.some((step) => step > 0 && lengthAlong(columns, column, step, y) >= SHORTEST_WALL);
}

function lengthAlong(columns: Columns, column: number, step: number, y: number): number {
  let length = 1;
  for (const way of [-step, step]) {
    for (let at = column + way; length < SHORTEST_WALL && columns.solid(at, y); at += way) length++;
  }
  return length;
}
