import type { Entity } from './component.ts';

/** A row that has left a store, because its component was removed or its entity destroyed. */
export interface RemovedRow {
  /** Where the row was. Another entity may have this index by now. */
  readonly index: number;
  /** The entity whose row it was. It may no longer exist. */
  readonly entity: Entity;
}

/**
 * What has happened in a store between two calls of `take`. A row is one entity's values in the store. Deal with
 * `removed` first, because an index can be in both lists.
 */
export interface StoreChanges {
  /** The rows that this reader was told of, and that have gone since. */
  readonly removed: readonly RemovedRow[];
  /** The indexes of the rows that were added or written, each once, in no set order. */
  readonly written: readonly number[];
}

/** Follows the changes to one store, from `ctx.changes(component)`. Each reader keeps its own place. */
export interface StoreReader {
  /** What has changed since the last call. The first call lists every row. Rows that stayed as they were cost nothing. */
  take(): StoreChanges;
}

const NO_CHANGES: StoreChanges = { removed: [], written: [] };

/** The reader has been told of the row at this index. */
const KNOWN = 1;
/** The row at this index has been written since the last look. */
const WRITTEN = 2;
/** The index is in the list for the next look, even if its row has gone again. */
const LISTED = 4;

/** One reader's notes on a store. They hold each index once at most, so a reader that never looks costs no more. */
export class RowLog implements StoreReader {
  #flags: Uint8Array;
  #listed: number[] = [];
  #removed: RemovedRow[] = [];

  constructor(capacity: number) {
    this.#flags = new Uint8Array(capacity);
  }

  grow(capacity: number): void {
    const larger = new Uint8Array(capacity);
    larger.set(this.#flags);
    this.#flags = larger;
  }

  noteWritten(index: number): void {
    const flags = this.#flags[index]!;
    if ((flags & LISTED) === 0) this.#listed.push(index);
    this.#flags[index] = flags | WRITTEN | LISTED;
  }

  noteRemoved(index: number, entity: Entity): void {
    const flags = this.#flags[index]!;
    if (flags & KNOWN) this.#removed.push({ index, entity });
    this.#flags[index] = flags & LISTED;
  }

  take(): StoreChanges {
    const written = this.#listed;
    const removed = this.#removed;
    if (written.length === 0 && removed.length === 0) return NO_CHANGES;
    this.#listed = [];
    this.#removed = [];

    const flags = this.#flags;
    let count = 0;
    for (let at = 0; at < written.length; at++) {
      const index = written[at]!;
      const stays = (flags[index]! & WRITTEN) !== 0;
      flags[index] = stays ? KNOWN : 0;
      if (stays) written[count++] = index;
    }
    written.length = count;
    return { removed, written };
  }
}
