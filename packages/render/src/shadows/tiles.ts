/** Tiles along the side of the square that a cascade must cover. */
export const COVERED_TILES = 16;
/** Tiles along the side of a shadow map. With one to spare, the map can stay in place while the camera crosses a tile. */
export const TILES = COVERED_TILES + 1;

/** Some tiles of a map. The ends are not included. */
export interface Rectangle {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

const NONE: readonly Rectangle[] = [];

/** A set of a map's tiles, as a bit for each column in a number for each row. */
export class TileSet {
  readonly #rows = new Int32Array(TILES);

  get isEmpty(): boolean {
    for (let row = 0; row < TILES; row++) if (this.#rows[row] !== 0) return false;
    return true;
  }

  /** What lies outside the map is left out. */
  add(left: number, bottom: number, right: number, top: number): void {
    const first = Math.max(0, left);
    const end = Math.min(TILES, right);
    if (first >= end) return;
    const columns = (1 << end) - (1 << first);
    for (let row = Math.max(0, bottom); row < Math.min(TILES, top); row++) this.#rows[row]! |= columns;
  }

  hasAnyOf({ left, bottom, right, top }: Rectangle): boolean {
    const columns = (1 << right) - (1 << left);
    for (let row = bottom; row < top; row++) if ((this.#rows[row]! & columns) !== 0) return true;
    return false;
  }

  addAll(): void {
    this.add(0, 0, TILES, TILES);
  }

  addSet(other: TileSet): void {
    for (let row = 0; row < TILES; row++) this.#rows[row]! |= other.#rows[row]!;
  }

  clear(): void {
    this.#rows.fill(0);
  }

  /** Follows a map that has moved by fewer than `TILES` columns and rows. The tiles that are new to the map are added. */
  scroll(columns: number, rows: number): void {
    const all = (1 << TILES) - 1;
    const old = this.#rows.slice();
    for (let row = 0; row < TILES; row++) {
      const absent = ~(old[row + rows] ?? all) & all;
      const moved = columns >= 0 ? absent >> columns : absent << -columns;
      this.#rows[row] = ~moved & all;
    }
  }

  /** Empties the set. Returns rectangles that cover it, or the one round them all if there would be more than `most`. */
  take(most: number): readonly Rectangle[] {
    if (this.isEmpty) return NONE;
    const rows = this.#rows;
    const found: Rectangle[] = [];
    for (let bottom = 0; bottom < TILES; bottom++) {
      while (rows[bottom] !== 0) found.push(this.#takeRectangle(bottom));
    }
    if (found.length <= most) return found;
    return [found.reduce(around)];
  }

  /** Removes the first run of tiles in a row, with the same run in as many rows above as have it. */
  #takeRectangle(bottom: number): Rectangle {
    const rows = this.#rows;
    let left = 0;
    while ((rows[bottom]! & (1 << left)) === 0) left++;
    let right = left;
    while ((rows[bottom]! & (1 << right)) !== 0) right++;
    const columns = (1 << right) - (1 << left);
    let top = bottom;
    while (top < TILES && (rows[top]! & columns) === columns) {
      rows[top]! &= ~columns;
      top++;
    }
    return { left, bottom, right, top };
  }
}

function around(a: Rectangle, b: Rectangle): Rectangle {
  return {
    left: Math.min(a.left, b.left),
    bottom: Math.min(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
    top: Math.max(a.top, b.top),
  };
}

/** Cuts a rectangle into as many as four, so that none crosses the start of this column or of this row. */
export function split({ left, bottom, right, top }: Rectangle, column: number, row: number): Rectangle[] {
  const across = left < column && column < right ? [left, column, right] : [left, right];
  const up = bottom < row && row < top ? [bottom, row, top] : [bottom, top];
  const pieces: Rectangle[] = [];
  for (let y = 1; y < up.length; y++) {
    for (let x = 1; x < across.length; x++) {
      pieces.push({ left: across[x - 1]!, bottom: up[y - 1]!, right: across[x]!, top: up[y]! });
    }
  }
  return pieces;
}
