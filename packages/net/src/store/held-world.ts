import type { GableMap, MapChanges } from '@gable/core';
import type { WorldRecord } from '../authority/record.ts';
import { FORMER, RECORD, type RowChanges, type Rows, isOfMap, jsonRow, rowsOfChanges, worldOfRows } from './rows.ts';
import { type OpenWorld, WorldLost } from './store.ts';

/** How one store writes one open world. It is called once at a time. */
export interface RowWriter {
  /** `all` is the world with the changes made, for a store that has to write it anew. */
  write(changed: RowChanges, all: Rows): Promise<void>;
  release(): Promise<void>;
}

/** An open world of either store. It knows the rows, so that only those which differ are written. */
export class HeldWorld implements OpenWorld {
  readonly map: GableMap;
  readonly record: WorldRecord;
  readonly #rows: Map<string, Uint8Array>;
  /** The changes that are not known to be stored. A write that failed may have been stored all the same. */
  readonly #unconfirmed = new Map<string, Uint8Array | null>();
  readonly #writer: RowWriter;
  readonly #listeners: (() => void)[] = [];
  #writing: Promise<void> = Promise.resolve();
  #releasing: Promise<void> | undefined;
  #isLost = false;

  /** It throws if the rows make no sound world. */
  constructor(rows: Map<string, Uint8Array>, writer: RowWriter) {
    const { map, record } = worldOfRows(rows);
    this.map = map;
    this.record = record;
    this.#rows = rows;
    this.#writer = writer;
  }

  async write(changes: MapChanges | undefined, record?: WorldRecord): Promise<void> {
    if (this.#releasing) throw new WorldLost(this.record.id);
    // The caller's objects may change while an earlier write goes on, so they are read now.
    const named = changes ? rowsOfChanges(changes) : new Map<string, Uint8Array | null>();
    if (record) named.set(RECORD, jsonRow(record));
    const written = this.#writing.then(() => this.#write(named, changes?.whole ?? false));
    this.#writing = written.catch(() => {});
    await written;
  }

  setAside(): void {
    this.#writing = this.#writing.then(() => {
      const rows = [...this.#rows];
      for (const [key] of rows) if (key.startsWith(FORMER)) this.#put(key, null);
      for (const [key, row] of rows) if (isOfMap(key)) this.#put(FORMER + key, row);
    });
  }

  onLost(listener: () => void): void {
    if (this.#isLost) queueMicrotask(listener);
    else this.#listeners.push(listener);
  }

  release(): Promise<void> {
    this.#releasing ??= this.#writing.then(() => this.#writer.release());
    return this.#releasing;
  }

  /** Ends all writing, and tells the holder. */
  async lose(): Promise<void> {
    if (!this.#releasing) {
      this.#isLost = true;
      for (const listener of this.#listeners) queueMicrotask(listener);
    }
    await this.release();
  }

  async #write(named: RowChanges, isWhole: boolean): Promise<void> {
    if (this.#isLost) throw new WorldLost(this.record.id);
    for (const key of isWhole ? this.#rows.keys() : []) {
      if (isOfMap(key) && !named.has(key)) this.#put(key, null);
    }
    for (const [key, row] of named) this.#put(key, row);
    await this.#writer.write(this.#unconfirmed, this.#rows);
    this.#unconfirmed.clear();
  }

  #put(key: string, row: Uint8Array | null): void {
    const before = this.#rows.get(key);
    const isSame = row && before ? Buffer.compare(row, before) === 0 : !row && !before;
    if (isSame) return;
    if (row) this.#rows.set(key, row);
    else this.#rows.delete(key);
    this.#unconfirmed.set(key, row);
  }
}
