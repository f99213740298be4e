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

const STORE = 'maps';
const LONGEST_STRING = 65_536;

/** A long text is made into a Blob some lines at a time, since that is the slowest part of a save. */
export function* textOf(map: GableMap): Steps<Save['text']> {
  const text = yield* writeMapInSteps(map);
  if (text.length <= LONGEST_STRING) return text;
  const parts: Blob[] = [];
  for (let from = 0; from < text.length;) {
    yield 1;
    parts.push(new Blob([text.slice(from, (from = text.indexOf('\n', from + LONGEST_STRING * 2) + 1 || text.length))]));
  }
  return new Blob(parts);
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
    return ((await (await this.#open()).get(STORE, this.#slot)) as Slot | undefined) ?? { serial: 0 };
  }

  /** Writes what `change` makes of the record, unless that is nothing. Resolves once it is on disk. */
  async update(change: (slot: Slot) => Slot | undefined): Promise<Slot | undefined> {
    const transaction = (await this.#open()).transaction(STORE, 'readwrite', { durability: 'strict' });
    const write = async () => {
      const next = change(((await transaction.store.get(this.#slot)) as Slot | undefined) ?? { serial: 0 });
      if (next) await transaction.store.put(next, this.#slot);
      return next;
    };
    return (await Promise.all([write(), transaction.done]))[0];
  }

  close(): void {
    this.#database?.then((database) => database.close()).catch(() => {});
  }

  async #open(): Promise<IDBPDatabase> {
    try {
      const forget = () => (this.#database = undefined);
      return await (this.#database ??= openDB('gable-autosave', 1, {
        upgrade: (database) => database.createObjectStore(STORE),
        terminated: forget,
      }));
    } catch (error) {
      this.#database = undefined;
      throw error;
    }
  }
}
