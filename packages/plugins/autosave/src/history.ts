import type { SavedState } from './contract.ts';
import type { RowId, StoredRow } from './storage.ts';

/** The latest state, the one before it, and ten more. */
const MOST_STATES = 12;
/** States that are younger than this are worth no more for being younger still. */
const YOUNG_MS = 60_000;

interface Version {
  readonly serial: number;
  readonly gone: boolean;
}

/** A state, and the rows in which it differs from the kept state before it. */
interface Layer extends SavedState {
  readonly rows: Map<string, Version>;
}

/** What the next write does to the states. */
export interface Step {
  /** The serial of the rows that it writes. */
  readonly serial: number;
  /** The index of the state that it drops, if there are too many. */
  readonly drop: number | undefined;
  /** The rows that only the dropped state needed. */
  readonly remove: readonly RowId[];
}

/**
 * The states of one world. They share their rows, so keeping one more costs nothing, and dropping one removes only
 * the rows that the next has replaced. All of it is known here, because a write may not read.
 */
export class History {
  readonly #layers: Layer[];

  constructor(states: readonly SavedState[] = [], rows: readonly StoredRow[] = []) {
    this.#layers = states.map(({ serial, savedAt }) => ({ serial, savedAt, rows: new Map() }));
    for (const row of rows.toSorted((a, b) => a.serial - b.serial)) {
      const layer = this.#layers.find(({ serial }) => serial >= row.serial);
      layer?.rows.set(row.key, versionOf(row));
    }
  }

  /** Without `newState`, the write brings the latest state up to date in place. */
  plan(newState: boolean, now: number): Step {
    const latest = this.#layers.at(-1)?.serial;
    if (latest !== undefined && !newState) return { serial: latest, drop: undefined, remove: [] };
    const serial = (latest ?? 0) + 1;
    if (this.#layers.length < MOST_STATES) return { serial, drop: undefined, remove: [] };
    const drop = this.#leastMissed(now);
    return { serial, drop, remove: this.#needlessWithout(drop) };
  }

  /** The states as they will be after the step. */
  statesAfter({ serial, drop }: Step, savedAt: number): SavedState[] {
    const kept = this.#layers.filter((layer, index) => index !== drop && layer.serial !== serial);
    return [...kept.map((layer) => ({ serial: layer.serial, savedAt: layer.savedAt })), { serial, savedAt }];
  }

  /** The step has been stored, with these rows. */
  commit({ serial, drop, remove }: Step, savedAt: number, put: readonly StoredRow[]): void {
    const layers = this.#layers;
    if (drop !== undefined) layers.splice(drop, 2, merged(layers[drop]!, layers[drop + 1]!, remove));
    const isInPlace = layers.at(-1)?.serial === serial;
    const rows = isInPlace ? layers.pop()!.rows : new Map<string, Version>();
    for (const row of put) rows.set(row.key, versionOf(row));
    layers.push({ serial, savedAt, rows });
  }

  /**
   * The state whose loss leaves the smallest gap for its age, so that those which remain lie further apart the older
   * they are. The first and the latest always remain.
   */
  #leastMissed(now: number): number {
    const layers = this.#layers;
    const costs = layers.slice(1, -1).map((_, index) => {
      const gap = layers[index + 2]!.savedAt - layers[index]!.savedAt;
      const age = Math.max(0, now - layers[index + 2]!.savedAt);
      return gap / (age + YOUNG_MS);
    });
    return costs.indexOf(Math.min(...costs)) + 1;
  }

  #needlessWithout(drop: number): RowId[] {
    const older = this.#layers[drop]!.rows;
    const newer = this.#layers[drop + 1]!.rows;
    const before = this.#layers.slice(0, drop);
    const needless: RowId[] = [];
    for (const key of (older.size < newer.size ? older : newer).keys()) {
      const replaced = older.get(key);
      const replacing = newer.get(key);
      if (!replaced || !replacing) continue;
      needless.push({ key, serial: replaced.serial });
      // A part that came and went between two kept states needs no record of its going.
      const isForgotten = replacing.gone && !before.some(({ rows }) => rows.has(key));
      if (isForgotten) needless.push({ key, serial: replacing.serial });
    }
    return needless;
  }
}

const versionOf = ({ serial, bytes }: StoredRow): Version => ({ serial, gone: bytes?.length === 0 });

/** The smaller layer is moved into the larger, so that a save never costs as much as the whole world. */
function merged(older: Layer, newer: Layer, removed: readonly RowId[]): Layer {
  for (const { key, serial } of removed) {
    const layer = serial > older.serial ? newer : older;
    layer.rows.delete(key);
  }
  const [smaller, larger] = older.rows.size < newer.rows.size ? [older, newer] : [newer, older];
  for (const [key, version] of smaller.rows) larger.rows.set(key, version);
  return { ...newer, rows: larger.rows };
}
