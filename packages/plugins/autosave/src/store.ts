import { type GableMap, type Steps, writeMapInSteps } from '@gable/core';
import { type IDBPDatabase, openDB } from 'idb';

export interface Save {
  /** A map file's text, so it is versioned and migrated like any other. A long one is a Blob, which no later write has to read. */
  readonly text: string | Blob;
  readonly savedAt: number;
}

/** `replaced` is the last save of the map before this one, and `unreadable` one that could not be opened. */
export const KINDS = ['current', 'previous', 'replaced', 'unreadable'] as const;
export type Kind = (typeof KINDS)[number];

/** One record holds them all, so a write is all or nothing. `serial` grows with each, which shows up another tab's. */
export type Slot = { readonly serial: number } & { readonly [Name in Kind]?: Save | undefined };

const EMPTY: Slot = { serial: 0 };
const STORE = 'maps';
const LONGEST_STRING = 65_536;

/** A long text is made into a Blob some lines at a time, since that is the slowest part of a save. */
export function* textOf(map: GableMap): Steps<Save['text']> {
  const text = yield* writeMapInSteps(map);
  if (text.length <= LONGEST_STRING) return text;
  const parts: Blob[] = [];
  let from = 0;
  while (from < text.length) {
    yield 1;
    // A cut at the end of a line never splits a character in two.
    const lineEnd = text.indexOf('\n', from + LONGEST_STRING * 2);
    const to = lineEnd < 0 ? text.length : lineEnd + 1;
    parts.push(new Blob([text.slice(from, to)]));
    from = to;
  }
  return new Blob(parts);
}

/** The record after a new save. The old save becomes the previous one, unless it is unreadable, and is also kept as `aside`. */
export function withSave(old: Slot, text: Save['text'], aside: Kind | undefined): Slot {
  const kept = aside && old.current ? { ...old, [aside]: old.current } : old;
  return {
    ...kept,
    serial: old.serial + 1,
    current: { text, savedAt: Date.now() },
    previous: aside === 'unreadable' ? old.previous : old.current,
  };
}

export const bytesOf = async ({ text }: Save): Promise<Uint8Array> =>
  new Uint8Array(await new Blob([text]).arrayBuffer());

export class SaveStore {
  readonly #slot: string;
  #database: Promise<IDBPDatabase> | undefined;

  constructor(slot: string) {
    this.#slot = slot;
  }

  async read(): Promise<Slot> {
    const database = await this.#open();
    const slot = (await database.get(STORE, this.#slot)) as Slot | undefined;
    return slot ?? EMPTY;
  }

  /** Writes what `change` makes of the record, unless that is nothing. Resolves once it is on disk. */
  async update(change: (slot: Slot) => Slot | undefined): Promise<Slot | undefined> {
    const database = await this.#open();
    const transaction = database.transaction(STORE, 'readwrite', { durability: 'strict' });
    const write = async () => {
      const old = (await transaction.store.get(this.#slot)) as Slot | undefined;
      const next = change(old ?? EMPTY);
      if (next) await transaction.store.put(next, this.#slot);
      return next;
    };
    const [written] = await Promise.all([write(), transaction.done]);
    return written;
  }

  close(): void {
    this.#database?.then((database) => database.close()).catch(() => {});
  }

  async #open(): Promise<IDBPDatabase> {
    const forget = () => {
      this.#database = undefined;
    };
    try {
      this.#database ??= openDB('gable-autosave', 1, {
        upgrade: (database) => database.createObjectStore(STORE),
        terminated: forget,
      });
      return await this.#database;
    } catch (error) {
      forget();
      throw error;
    }
  }
}
