import * as fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { type Notes, type RowId, ShutOut, type Storage, type StoredWorld, Vanished, type Write } from './storage.ts';

/** A write that has been committed, and may not have reached the other files yet. */
const PENDING = 'pending';
const ROW_FILE = /^(.+)@(\d+)$/;
const NOTE_FILE = /^(\w+)\.note$/;
const ID = /^[\w-]+$/;

const fileOf = ({ key, serial }: RowId) => `${key}@${serial}`;

/** There is none without a folder's name. */
export const folderStorage = (root: string): Storage | undefined => (root ? new FolderStorage(root) : undefined);

/**
 * The library on a disk: a folder for each world, with a file for each note and row. A write is first put in one file,
 * so it is all or nothing. If it is cut off after that, reading takes it from there, and the next write finishes it.
 * A full disk therefore never keeps a world from being listed, opened or deleted. Every call ends before it returns.
 */
class FolderStorage implements Storage {
  readonly title: string;
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
    this.title = `the folder "${root}"`;
  }

  async list(): Promise<Map<string, Notes>> {
    const entries = fs.existsSync(this.#root) ? fs.readdirSync(this.#root, { withFileTypes: true }) : [];
    const ids = entries.filter((entry) => entry.isDirectory() && ID.test(entry.name)).map(({ name }) => name);
    return new Map(ids.map((id) => [id, this.#notesOf(id)]));
  }

  async read(id: string): Promise<StoredWorld> {
    const { put = [], remove = [] } = this.#pending(id) ?? {};
    const replaced = new Set([...put, ...remove].map(fileOf));
    const files = this.#filesOf(id, ROW_FILE).filter(([file]) => !replaced.has(file));
    const rows = files.map(([file, key, serial]) => ({
      key: key!,
      serial: Number(serial),
      bytes: fs.readFileSync(join(this.#root, id, file)),
    }));
    return { notes: this.#notesOf(id), rows: [...rows, ...put] };
  }

  async write(id: string, write: Write): Promise<void> {
    const folder = join(this.#root, id);
    if (write.isPartial && !fs.existsSync(folder)) throw new Vanished();
    const pending = this.#pending(id);
    if (pending) this.#carryOut(id, pending);
    const owner = this.#valueIn(id, 'owner.note') ?? write.notes.owner;
    if (write.writer && write.writer !== owner) throw new ShutOut();
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(join(folder, 'draft'), serialize(write), { flush: true });
    fs.renameSync(join(folder, 'draft'), join(folder, PENDING));
    this.#carryOut(id, write);
  }

  claim(id: string, token: string): Promise<void> {
    return this.write(id, { notes: { owner: token } });
  }

  async remove(id: string): Promise<void> {
    // Under this name it is no longer a world, however much of it is left.
    const bin = join(this.#root, `${id}.deleted`);
    fs.renameSync(join(this.#root, id), bin);
    fs.rmSync(bin, { recursive: true });
  }

  close(): void {}

  #carryOut(id: string, { notes, put = [], remove = [] }: Write): void {
    const path = (file: string) => join(this.#root, id, file);
    const save = (file: string, bytes: Uint8Array) => fs.writeFileSync(path(file), bytes, { flush: true });
    for (const row of remove) fs.rmSync(path(fileOf(row)), { force: true });
    for (const row of put) save(fileOf(row), row.bytes);
    for (const [note, value] of Object.entries(notes)) save(`${note}.note`, serialize(value));
    fs.rmSync(path(PENDING));
  }

  /** A damaged one counts as none. If some of it had been carried out, the summary's checksum shows that. */
  #pending(id: string): Write | undefined {
    return (this.#valueIn(id, PENDING) ?? undefined) as Write | undefined;
  }

  #filesOf(id: string, pattern: RegExp): RegExpExecArray[] {
    const folder = join(this.#root, id);
    if (!ID.test(id) || !fs.existsSync(folder)) return [];
    const matches = fs.readdirSync(folder).map((file) => pattern.exec(file));
    return matches.filter((match) => match !== null);
  }

  #notesOf(id: string): Notes {
    const notes = this.#filesOf(id, NOTE_FILE).map(([file, note]) => [note, this.#valueIn(id, file)]);
    return { ...Object.fromEntries(notes), ...this.#pending(id)?.notes };
  }

  /** That of a damaged file is `null`. */
  #valueIn(id: string, name: string): unknown {
    const file = join(this.#root, id, name);
    if (!fs.existsSync(file)) return undefined;
    const bytes = fs.readFileSync(file);
    try {
      return deserialize(bytes);
    } catch {
      return null;
    }
  }
}
