import { GableError, check, messageOf } from '@gable/core';
import type { NamedWorld, SavedWorld } from './contract.ts';
import { FILE } from './parts.ts';
import { Reading } from './reading.ts';
import { seal, sumOf } from './row-bytes.ts';
import { type Notes, type Storage, randomName } from './storage.ts';
import { FORMAT, type Summary, summaryIn } from './summary.ts';

export const LONGEST_NAME = 80;

export interface Entry extends SavedWorld, Pick<Summary, 'kind' | 'origin'> {
  /** When it was last opened or saved. It is 0 for a copy that has never been opened. */
  readonly playedAt: number;
  /** Of its latest state. */
  readonly serial: number | undefined;
}

/** What may be said of a world that is added whole. */
export interface Addition extends Pick<Summary, 'head' | 'kind' | 'origin' | 'problem'> {
  readonly id?: string;
  readonly savedAt?: number;
  readonly notes?: Notes;
}

/** Ends a sentence with why the storage has failed. */
export function causeOf(error: unknown, { title }: Storage): string {
  if (error instanceof GableError) return `of this: ${error.message.replace(/\.$/, '')}`;
  const { name, code } = error as { name?: string; code?: unknown };
  const isFull = name === 'QuotaExceededError' || code === 'ENOSPC' || code === 'EDQUOT';
  return isFull ? `${title} is full` : `${title} refuses it (${messageOf(error)})`;
}

/** The kept worlds as they lie in the storage. It knows nothing of the one that is being played. */
export class Library {
  readonly storage: Storage;
  /** As last listed. A world must get its name without a read, since that may be as the page is left. */
  #names = new Map<string, string>();

  constructor(storage: Storage) {
    this.storage = storage;
  }

  /** The last one saved comes first. */
  async list(): Promise<Entry[]> {
    const stored = [...(await this.storage.list())];
    const worlds = stored.filter(([, notes]) => 'summary' in notes || 'name' in notes);
    const entries = worlds.map(([id, notes]) => entryOf(id, notes));
    this.#names = new Map(entries.map(({ id, name }) => [id, name]));
    return entries.sort((a, b) => b.savedAt - a.savedAt || b.playedAt - a.playedAt);
  }

  /** The worlds that have been played, the last one first. */
  async played(): Promise<Entry[]> {
    const entries = (await this.list()).filter(({ playedAt }) => playedAt > 0);
    return entries.sort((a, b) => b.playedAt - a.playedAt);
  }

  async entry(id: string): Promise<Entry> {
    const entry = (await this.list()).find((one) => one.id === id);
    if (!entry) throw new GableError(`There is no saved world with the id "${id}".`);
    return entry;
  }

  async read(id: string, serial?: number): Promise<Reading> {
    return new Reading(await this.storage.read(id), serial);
  }

  /** Gives a new world an id, and this name or else the name with a number that makes it the only one. */
  enrol(wanted: string, id = randomName()): NamedWorld {
    const taken = new Set(this.#names.values());
    const letters = Array.from(wanted.trim() || 'World');
    const stem = letters.slice(0, LONGEST_NAME - 6).join('');
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem} (${number})`;
    this.#names.set(id, name);
    return { id, name };
  }

  async rename(id: string, given: string): Promise<string> {
    const name = check.text("A world's name", given).trim();
    const letters = Array.from(name).length;
    if (letters === 0) throw new GableError('A world needs a name.');
    if (letters > LONGEST_NAME) throw new GableError(`A world's name can have at most ${LONGEST_NAME} characters.`);
    await this.entry(id);
    await this.storage.write(id, { notes: { name } });
    this.#names.set(id, name);
    return name;
  }

  /** Adds a world whose one state has these rows. */
  async add(name: string, rows: ReadonlyMap<string, Uint8Array>, addition: Addition): Promise<NamedWorld> {
    const { id, savedAt = Date.now(), notes, ...known } = addition;
    const world = this.enrol(name, id);
    const put = [...rows].map(([key, bytes]) => ({ key, serial: 1, bytes }));
    const summary: Summary = {
      ...known,
      format: FORMAT,
      states: [{ serial: 1, savedAt }],
      bytes: put.reduce((total, { bytes }) => total + bytes.length, 0),
      sum: put.reduce((total, { bytes }) => (total + sumOf(bytes)) | 0, 0),
    };
    await this.storage.write(world.id, { notes: { ...notes, name: world.name, summary }, put });
    return world;
  }

  /** Adds a `.gable` file as it is. */
  addFile(name: string, contents: Uint8Array, addition: Addition): Promise<NamedWorld> {
    return this.add(name, new Map([[FILE, seal(contents)]]), addition);
  }
}

function entryOf(id: string, { name, summary: note, picture, playedAt }: Notes): Entry {
  const summary = summaryIn(note);
  const [latest, ...earlier] = summary?.states.toReversed() ?? [];
  const played = typeof playedAt === 'number' ? playedAt : 0;
  return {
    id,
    name: typeof name === 'string' ? name : 'Recovered world',
    savedAt: latest?.savedAt ?? played,
    playedAt: played,
    serial: latest?.serial,
    bytes: summary?.bytes ?? 0,
    picture: picture instanceof Uint8Array ? (picture as Uint8Array<ArrayBuffer>) : undefined,
    earlier,
    problem: summary?.problem,
    kind: summary?.kind,
    origin: summary?.origin,
  };
}

/** What to call a world that comes from this file: "maps/old-town.gable" is "Old town". */
export function nameOfFile(file: string): string {
  const base = file.replace(/\?[^.]*$/, '').replace(/^.*[/\\]/, '');
  const words = base.replace(/\.[^.]*$/, '').replace(/[-_]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
