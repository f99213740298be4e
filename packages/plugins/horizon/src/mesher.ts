/**
 * Turns a tile's columns into quads. A tile is meshed as if it stood alone, with walls all round it down to its
 * bottom. So it is a closed solid, and no crack can open beside it, whatever the level of its neighbour.
 */
import { type Columns, LIQUID, OPAQUE, RUN, STRIDE, neighbourOf } from './columns.ts';
import type { TileMesh } from './contract.ts';
import { QuadList } from './quad-list.ts';
import {
  BLENDED_RANGE,
  BOTTOM,
  BREADTH_SHIFT,
  FACE_SHIFT,
  NO_TILT,
  RANGE_FACES,
  TALLEST_TILE,
  TALLEST_WALL,
  TILT_SHIFT,
  TOP,
  Z_SHIFT,
} from './quads.ts';
import { Slopes } from './slopes.ts';
import { SIDE } from './tiles.ts';

const WALLS = [
  { face: 0, dx: -1, dz: 0 },
  { face: 1, dx: 1, dz: 0 },
  { face: 4, dx: 0, dz: -1 },
  { face: 5, dx: 0, dz: 1 },
];
const RANGE_OF_FACE = [0, 1, 2, 3, 4, 5].map((face) => RANGE_FACES.indexOf(face));

export class Mesher {
  readonly #columns: Columns;
  readonly #slopes: Slopes;
  readonly #ranges = Array.from({ length: BLENDED_RANGE + 1 }, () => new QuadList());
  #bottom = 0;
  #top = 0;

  constructor(columns: Columns) {
    this.#columns = columns;
    this.#slopes = new Slopes(columns);
  }

  mesh(): TileMesh {
    this.#measure();
    this.#slopes.survey();
    for (const range of this.#ranges) range.size = 0;
    for (let column = 0; column < SIDE * SIDE; column++) this.#addColumn(column);
    const ends: number[] = [];
    let words = 0;
    for (const range of this.#ranges) {
      range.merge();
      words += range.size;
      ends.push(words / 2);
    }
    const quads = new Uint32Array(words);
    this.#ranges.forEach((range, index) => quads.set(range.words.subarray(0, range.size), (ends[index - 1] ?? 0) * 2));
    return { quads, ends, bottom: this.#bottom, top: this.#top };
  }

  #measure(): void {
    const { runs, counts } = this.#columns;
    let bottom = Infinity;
    let top = -Infinity;
    for (let column = 0; column < SIDE * SIDE; column++) {
      if (counts[column] === 0) continue;
      top = Math.max(top, runs[column * STRIDE + 1]!);
      bottom = Math.min(bottom, runs[column * STRIDE + (counts[column]! - 1) * RUN]!);
    }
    const isEmpty = bottom > top;
    this.#bottom = isEmpty ? 0 : bottom;
    this.#top = isEmpty ? 0 : Math.min(top, bottom + TALLEST_TILE);
  }

  #addColumn(column: number): void {
    const { runs, counts, kinds } = this.#columns;
    const slopes = this.#slopes;
    const first = column * STRIDE;
    const end = first + counts[column]! * RUN;
    for (let run = first; run < end; run += RUN) {
      const bottom = runs[run]!;
      const top = runs[run + 1]!;
      const block = runs[run + 2]!;
      const kind = kinds[block]!;
      const isCovered = run > first && runs[run - RUN] === top && hides(kinds[runs[run - 1]!]!, kind);
      const isBorne = run + RUN < end && runs[run + RUN + 1] === bottom && hides(kinds[runs[run + RUN + 2]!]!, kind);
      const isSurface = run === slopes.surfaces[column];
      if (isSurface) slopes.choose(column);
      if (!isCovered) this.#add(column, TOP, top, 1, block, isSurface ? slopes.tiltOf(TOP) : NO_TILT);
      if (!isBorne) this.#add(column, BOTTOM, bottom, 1, block, NO_TILT);
      for (const { face, dx, dz } of WALLS) {
        const beside = neighbourOf(column, dx, dz);
        // Water goes on in the next tile, and a wall in it would show through its surface.
        if (beside < 0 && kind === LIQUID) continue;
        this.#addWalls(column, face, beside, run);
      }
    }
  }

  /** Adds the parts of a run's wall that the column beside it leaves bare. */
  #addWalls(column: number, face: number, beside: number, run: number): void {
    const { runs, counts, kinds } = this.#columns;
    const bottom = runs[run]!;
    const block = runs[run + 2]!;
    let top = runs[run + 1]!;
    const end = beside < 0 ? -Infinity : beside * STRIDE + counts[beside]! * RUN;
    for (let other = beside * STRIDE; other < end && top > bottom; other += RUN) {
      if (!hides(kinds[runs[other + 2]!]!, kinds[block]!)) continue;
      this.#addWall(column, face, Math.max(bottom, runs[other + 1]!), top, run);
      top = Math.min(top, runs[other]!);
    }
    this.#addWall(column, face, bottom, top, run);
  }

  #addWall(column: number, face: number, bottom: number, top: number, run: number): void {
    const block = this.#columns.runs[run + 2]!;
    for (let y = bottom; y < top; y += TALLEST_WALL) {
      const height = Math.min(TALLEST_WALL, top - y);
      const isSurface = run === this.#slopes.surfaces[column] && y + height === top;
      this.#add(column, face, y, height, block, isSurface ? this.#slopes.tiltOf(face) : NO_TILT);
    }
  }

  #add(column: number, face: number, y: number, breadth: number, block: number, tilt: number): void {
    if (y > this.#top) return;
    const range = this.#columns.kinds[block] === OPAQUE ? RANGE_OF_FACE[face]! : BLENDED_RANGE;
    const place = (column >> 5) | ((column & 31) << Z_SHIFT) | (face << FACE_SHIFT);
    const shape = ((breadth - 1) << BREADTH_SHIFT) | (tilt << TILT_SHIFT);
    this.#ranges[range]!.push(place | shape, block | ((y - this.#bottom) << 16));
  }
}

/** Whether a block of one kind hides the face of another that touches it. */
const hides = (cover: number, kind: number) => cover >= kind;
