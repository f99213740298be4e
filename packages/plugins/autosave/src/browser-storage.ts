import { type IDBPDatabase, type IDBPTransaction, openDB, unwrap, wrap } from 'idb';
import { type Notes, ShutOut, type Storage, type StoredWorld, Vanished, type Write } from './storage.ts';

const DATABASE = 'gable-library';
/** The keys are `[slot, id, note]`, `[slot, id, key, serial]`, and the token of a writer that has been shut out. */
const STORES = ['notes', 'rows', 'fences'];

type NoteKey = [slot: string, id: string, note: string];
type RowKey = [slot: string, id: string, key: string, serial: number];
type Transaction = IDBPTransaction<unknown, string[], 'readwrite'>;

/** All the keys that begin with these parts. An array sorts after any text or number. */
const under = (...parts: string[]) => IDBKeyRange.bound(parts, [...parts, []]);

/** The library in IndexedDB. */
export class BrowserStorage implements Storage {
  readonly title = "the browser's storage";
  readonly #slot: string;
  #opening: Promise<IDBPDatabase> | undefined;
  /** Kept beside the promise, so that a write need not wait even for that. */
  #database: IDBPDatabase | undefined;
  /** The worlds that this tab has read or written, and those of them that have gone while it had no connection. */
  readonly #known = new Set<string>();
  readonly #vanished = new Set<string>();

  constructor(slot: string) {
    this.#slot = slot;
    // An error here comes again with the first use.
    this.#open().catch(() => {});
  }

  async list(): Promise<Map<string, Notes>> {
    const { store } = (await this.#open()).transaction('notes');
    const range = under(this.#slot);
    const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    const worlds = new Map<string, Notes>();
    for (const [index, key] of keys.entries()) {
      const [, id, note] = key as NoteKey;
      worlds.set(id, { ...worlds.get(id), [note]: values[index] });
    }
    return worlds;
  }

  async read(id: string): Promise<StoredWorld> {
    const transaction = (await this.#open()).transaction(STORES);
    const range = under(this.#slot, id);
    const all = (name: string) => {
      const store = transaction.objectStore(name);
      return Promise.all([store.getAllKeys(range), store.getAll(range)]);
    };
    const [[noteKeys, notes], [rowKeys, rows]] = await Promise.all([all('notes'), all('rows')]);
    this.#known.add(id);
    return {
      notes: Object.fromEntries((noteKeys as NoteKey[]).map(([, , note], index) => [note, notes[index]])),
      rows: (rowKeys as RowKey[]).map(([, , key, serial], index) => ({ key, serial, bytes: rows[index] })),
    };
  }

  async write(id: string, write: Write): Promise<void> {
    const database = unwrap(this.#database ?? (await this.#open()));
    if (write.isPartial && this.#vanished.has(id)) throw new Vanished();
    const transaction = database.transaction(STORES, 'readwrite', { durability: 'strict' });
    const { done } = wrap(transaction);
    let isShutOut = false;
    try {
      if (write.writer) {
        // A write may not wait for a read. Adding a key that is there already fails the whole transaction without one.
        const fences = transaction.objectStore('fences');
        const probe = fences.add(true, write.writer);
        probe.addEventListener('error', () => {
          isShutOut = probe.error?.name === 'ConstraintError';
        });
        fences.delete(write.writer);
      }
      this.#request(transaction, id, write);
      transaction.commit();
    } catch (error) {
      done.catch(() => {});
      transaction.abort();
      throw error;
    }
    await done.catch((error: unknown) => {
      throw isShutOut ? new ShutOut() : (transaction.error ?? error);
    });
    this.#known.add(id);
    if (write.put) this.#vanished.delete(id);
  }

  claim(id: string, token: string): Promise<void> {
    return this.#shutOutWriter(id, (transaction) => [
      transaction.objectStore('notes').put(token, [this.#slot, id, 'owner']),
    ]);
  }

  remove(id: string): Promise<void> {
    const range = under(this.#slot, id);
    return this.#shutOutWriter(id, (transaction) => [
      transaction.objectStore('notes').delete(range),
      transaction.objectStore('rows').delete(range),
    ]);
  }

  close(): void {
    this.#opening?.then((database) => database.close()).catch(() => {});
    this.#forget();
  }

  #request(transaction: IDBTransaction, id: string, { notes, put = [], remove = [] }: Write): void {
    const rows = transaction.objectStore('rows');
    for (const { key, serial } of remove) rows.delete([this.#slot, id, key, serial]);
    for (const { key, serial, bytes } of put) rows.put(bytes, [this.#slot, id, key, serial]);
    for (const [note, value] of Object.entries(notes))
      transaction.objectStore('notes').put(value, [this.#slot, id, note]);
  }

  async #shutOutWriter(id: string, then: (transaction: Transaction) => Promise<unknown>[]): Promise<void> {
    const transaction = (await this.#open()).transaction(STORES, 'readwrite');
    const work = async () => {
      const owner: unknown = await transaction.objectStore('notes').get([this.#slot, id, 'owner']);
      const fenced = typeof owner === 'string' && transaction.objectStore('fences').put(true, owner);
      await Promise.all([fenced, ...then(transaction)]);
    };
    await Promise.all([work(), transaction.done]);
  }

  readonly #forget = (): void => {
    this.#opening = undefined;
    this.#database = undefined;
  };

  async #open(): Promise<IDBPDatabase> {
    try {
      this.#opening ??= this.#connect();
      this.#database = await this.#opening;
      return this.#database;
    } catch (error) {
      this.#forget();
      throw error;
    }
  }

  /** A browser ends the connection when it clears the site's data, so each new one looks for what has gone. */
  async #connect(): Promise<IDBPDatabase> {
    const database = await openDB(DATABASE, 1, {
      upgrade(empty) {
        for (const name of STORES) empty.createObjectStore(name);
      },
      // A later build that wants to change the database must not wait for this tab.
      blocking: () => this.close(),
      terminated: this.#forget,
    });
    for (const id of this.#known) {
      const anyRow = await database.getKey('rows', under(this.#slot, id));
      if (anyRow === undefined) this.#vanished.add(id);
    }
    return database;
  }
}
