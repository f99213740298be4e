import { History, type Step } from './history.ts';
import { HEAD, type Parts } from './parts.ts';
import type { Reading } from './reading.ts';
import { sumOf } from './row-bytes.ts';
import type { Notes, Storage, StoredRow } from './storage.ts';
import { FORMAT, type Summary } from './summary.ts';

export interface WriteOptions {
  /** Whether the state that is stored now is to be kept as an earlier one. */
  readonly newState: boolean;
  /** Whether it is worth a write that only the world's clock has moved. */
  readonly forClock: boolean;
}

/** What is remembered of a stored row, so that it is not written again unchanged. */
interface Mark {
  readonly sum: number;
  readonly size: number;
}

/** A write that is not known to have been stored. */
interface Attempt {
  readonly step: Step;
  readonly marks: ReadonlyMap<string, Mark>;
  readonly notes: Notes;
  /** There is none once it has failed. */
  flying?: Promise<void> | undefined;
}

const ABSENT: Mark = { sum: 0, size: 0 };
/** Milliseconds for which motion alone may go on replacing one state. Pushing things about can spoil a world too. */
const LONGEST_STATE_MS = 5 * 60_000;
const isOnlyClock = (changed: ReadonlyMap<string, unknown>) => changed.size === 1 && changed.has(HEAD);
const markOf = (bytes: Uint8Array): Mark => ({ sum: sumOf(bytes), size: bytes.length });

/**
 * Writes the parts of one world that have changed. A page that is being left cannot wait for an earlier write, so
 * writes may overlap. Each therefore repeats all that is unconfirmed, and is whole whatever becomes of the others.
 */
export class Writer {
  readonly id: string;
  readonly token: string;
  readonly #parts: Parts;
  readonly #origin: string | undefined;
  readonly #history: History;
  readonly #stored = new Map<string, Mark>();
  readonly #touched = new Set<string>();
  /** The rows of touched parts that have been made ahead of their write. */
  readonly #prepared = new Map<string, Uint8Array>();
  /** The touched parts that have no such row yet. */
  readonly #unprepared = new Set<string>();
  #totals = ABSENT;
  #notes: Notes = {};
  #attempt: Attempt | undefined;
  /** When the latest state was begun, as far as is known. */
  #stateBegunAt = Date.now();

  /** `base` is the world's latest state as it was read. A new world has none. */
  constructor(id: string, token: string, parts: Parts, origin: string | undefined, base?: Reading) {
    this.id = id;
    this.token = token;
    this.#parts = parts;
    this.#origin = origin;
    this.#history = new History(base?.states, base?.stored.rows);
    if (!base) {
      this.touch(parts.keys());
      return;
    }
    for (const [key, bytes] of base.rows) this.#stored.set(key, markOf(bytes));
    this.#totals = this.#totalsWith(this.#stored, new Map());
    if (base.file) this.touch(base.rows.keys());
    else this.#stateBegunAt = base.states.at(-1)!.savedAt;
    // The next write mends what is damaged, so that it is reported only once.
    if (base.damage) this.#attempt = this.#mending(base.damagedKeys);
  }

  /** Whether the last write has failed, or is still on its way. */
  get isUnconfirmed(): boolean {
    return this.#attempt !== undefined;
  }

  touch(keys: Iterable<string>): void {
    for (const key of keys) {
      this.#touched.add(key);
      this.#unprepared.add(key);
      this.#prepared.delete(key);
    }
  }

  /** Makes rows for the next write until `performance.now()` is past the deadline. It returns false if it ran out of time. */
  prepare(deadline: number): boolean {
    for (const key of this.#unprepared) {
      try {
        this.#prepared.set(key, this.#parts.bytesOf(key));
      } catch {
        // The write meets the same error, and the player is told of it there.
        return true;
      }
      this.#unprepared.delete(key);
      if (performance.now() > deadline) return false;
    }
    return true;
  }

  /** These go with the next write. */
  note(notes: Notes): void {
    this.#notes = { ...this.#notes, ...notes };
  }

  /** It has begun by the time that it returns. It resolves to whether there was anything to write. */
  async write(storage: Storage, { newState, forClock }: WriteOptions): Promise<boolean> {
    const changed = this.#changedRows(forClock);
    const last = this.#attempt;
    if (changed.size === 0 && (!last || last.flying)) {
      await last?.flying;
      return false;
    }
    for (const key of last?.marks.keys() ?? []) if (!changed.has(key)) changed.set(key, this.#parts.bytesOf(key));

    const savedAt = Date.now();
    const step = last?.step ?? this.#plan(newState, changed, savedAt);
    const put = [...changed].map(([key, bytes]) => ({ key, serial: step.serial, bytes }));
    const marks = new Map(put.map(({ key, bytes }) => [key, markOf(bytes)]));
    const attempt: Attempt = { step, marks, notes: { ...last?.notes, ...this.#notes } };
    this.#attempt = attempt;
    this.#touched.clear();
    this.#notes = {};
    attempt.flying = this.#send(storage, attempt, put, savedAt);
    await attempt.flying;
    return true;
  }

  #plan(newState: boolean, changed: ReadonlyMap<string, unknown>, now: number): Step {
    const isOverdue = now - this.#stateBegunAt >= LONGEST_STATE_MS && !isOnlyClock(changed);
    const isNew = newState || isOverdue;
    if (isNew) this.#stateBegunAt = now;
    return this.#history.plan(isNew, now);
  }

  async #send(storage: Storage, attempt: Attempt, put: readonly StoredRow[], savedAt: number): Promise<void> {
    const { step, marks } = attempt;
    const totals = this.#totalsWith(marks, this.#stored);
    const summary: Summary = {
      format: FORMAT,
      states: this.#history.statesAfter(step, savedAt),
      bytes: totals.size,
      sum: totals.sum,
      head: this.#parts.head,
      origin: this.#origin,
    };
    const notes = { ...attempt.notes, summary };
    const isPartial = this.#stored.size > 0;
    try {
      await storage.write(this.id, { notes, put, remove: step.remove, writer: this.token, isPartial });
    } finally {
      attempt.flying = undefined;
    }
    if (this.#attempt !== attempt) return;
    this.#attempt = undefined;
    this.#totals = totals;
    this.#history.commit(step, savedAt, put);
    for (const [key, mark] of marks) {
      if (mark.size > 0) this.#stored.set(key, mark);
      else this.#stored.delete(key);
    }
  }

  /** The touched parts whose bytes differ from those that were last sent. */
  #changedRows(forClock: boolean): Map<string, Uint8Array> {
    const changed = new Map<string, Uint8Array>();
    for (const key of this.#touched) {
      const bytes = this.#prepared.get(key) ?? this.#parts.bytesOf(key);
      const { sum, size } = this.#attempt?.marks.get(key) ?? this.#stored.get(key) ?? ABSENT;
      if (sum === sumOf(bytes) && size === bytes.length) this.#touched.delete(key);
      else changed.set(key, bytes);
    }
    this.#prepared.clear();
    this.#unprepared.clear();
    return isOnlyClock(changed) && !forClock ? new Map() : changed;
  }

  #totalsWith(marks: ReadonlyMap<string, Mark>, replaced: ReadonlyMap<string, Mark>): Mark {
    let { sum, size } = this.#totals;
    for (const [key, mark] of marks) {
      const old = replaced.get(key) ?? ABSENT;
      sum = (sum + mark.sum - old.sum) | 0;
      size += mark.size - old.size;
    }
    return { sum, size };
  }

  /** An attempt that has failed is made again, so one for these keys has them written whatever their marks say. */
  #mending(keys: Iterable<string>): Attempt {
    const marks = new Map([...keys].map((key) => [key, ABSENT]));
    return { step: this.#history.plan(true, Date.now()), marks, notes: {} };
  }
}
