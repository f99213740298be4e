type Container = Readonly<Record<string, unknown>>;

/** Two lists or two objects whose parts are being compared. */
interface Pair {
  readonly live: Container;
  readonly stored: Container;
  /** Nothing for lists, whose keys are their indexes. */
  readonly keys: readonly string[] | undefined;
  readonly size: number;
  next: number;
}

/**
 * Compares plain data with an earlier copy of it, a few values at a time. The data may change meanwhile. A change in a
 * part that has been passed is then missed, and is for the next comparison to find.
 */
export class SlowComparison {
  readonly #open: Pair[];

  constructor(live: unknown, stored: unknown) {
    this.#open = [{ live: { 0: live }, stored: { 0: stored }, keys: undefined, size: 1, next: 0 }];
  }

  advance(mostValues: number): 'same' | 'different' | 'unfinished' {
    for (let left = mostValues; left > 0;) {
      const pair = this.#open.at(-1);
      if (!pair) return 'same';
      if (pair.next === pair.size) {
        this.#open.pop();
        continue;
      }
      const key = pair.keys ? pair.keys[pair.next]! : pair.next;
      pair.next++;
      left--;
      if (!this.#enter(pair.live[key], pair.stored[key])) return 'different';
    }
    return 'unfinished';
  }

  /** Returns false if the two differ at a glance. Otherwise any parts of theirs are compared next. */
  #enter(live: unknown, stored: unknown): boolean {
    if (!isContainer(live) || !isContainer(stored)) return Object.is(live, stored);
    if (Array.isArray(live) || Array.isArray(stored)) {
      if (!Array.isArray(live) || !Array.isArray(stored) || live.length !== stored.length) return false;
      this.#open.push({ live, stored, keys: undefined, size: live.length, next: 0 });
      return true;
    }
    const keys = Object.keys(live);
    if (keys.length !== Object.keys(stored).length) return false;
    this.#open.push({ live, stored, keys, size: keys.length, next: 0 });
    return true;
  }
}

const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;
