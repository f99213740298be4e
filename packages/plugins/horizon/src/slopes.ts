import { type Columns, OPAQUE, RUN, STRIDE, neighbourOf } from './columns.ts';
import { LEVEL, TILT_STEPS } from './quads.ts';
import { SIDE } from './tiles.ts';

/**
 * How the land tilts at each column. From afar, a hillside's tops and walls are a pixel or two each, and would make
 * moiré if each were lit by its own direction. Lit by the tilt, they show the shape of the hill.
 */
export class Slopes {
  /** For each column, the index of its highest opaque run, or -1. */
  readonly surfaces = new Int32Array(SIDE * SIDE);
  readonly #columns: Columns;
  /** The rise for each cell, on the side of -X, +X, -Z and +Z of the column that was chosen. */
  readonly #rises = new Float64Array(4);

  constructor(columns: Columns) {
    this.#columns = columns;
  }

  /** Call it once the columns are filled. */
  survey(): void {
    const { runs, counts, kinds } = this.#columns;
    for (let column = 0; column < SIDE * SIDE; column++) {
      const end = column * STRIDE + counts[column]! * RUN;
      let run = column * STRIDE;
      while (run < end && kinds[runs[run + 2]!] !== OPAQUE) run += RUN;
      this.surfaces[column] = run < end ? run : -1;
    }
  }

  /** Chooses the column that `tiltOf` is about. It must have a surface. */
  choose(column: number): void {
    this.#measure(column, 0, 1, 0);
    this.#measure(column, 2, 0, 1);
  }

  /** The eight bits of tilt of the chosen column's top or of one of its walls. A wall has the drop on its own side. */
  tiltOf(face: number): number {
    const rises = this.#rises;
    const alongX = face < 2 ? rises[face]! : blend(rises[0]!, rises[1]!);
    const alongZ = face >= 4 ? rises[face - 2]! : blend(rises[2]!, rises[3]!);
    return bitsOf(alongX) | (bitsOf(alongZ) << 4);
  }

  /** Where there is no neighbour, the land is taken to go on as it does on the other side. */
  #measure(column: number, first: number, dx: number, dz: number): void {
    const { size } = this.#columns;
    const height = this.#heightOf(column)!;
    const before = this.#heightOf(neighbourOf(column, -dx, -dz));
    const after = this.#heightOf(neighbourOf(column, dx, dz));
    const riseBefore = before === undefined ? undefined : height - before;
    const riseAfter = after === undefined ? undefined : after - height;
    this.#rises[first] = (riseBefore ?? riseAfter ?? 0) / size;
    this.#rises[first + 1] = (riseAfter ?? riseBefore ?? 0) / size;
  }

  #heightOf(column: number): number | undefined {
    const run = column < 0 ? -1 : this.surfaces[column]!;
    return run < 0 ? undefined : this.#columns.runs[run + 1];
  }
}

/** The harmonic mean, which stays near the gentler slope. So the ground beside a tree or a cliff does not lean. */
const blend = (a: number, b: number) => (a * b > 0 ? (2 * a * b) / (a + b) : 0);

const bitsOf = (slope: number) => Math.round((slope / (1 + Math.abs(slope))) * TILT_STEPS) + LEVEL;
