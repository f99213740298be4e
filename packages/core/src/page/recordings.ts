import * as check from '../check.ts';
import { GableError, messageOf, suggest } from '../errors.ts';
import type { Files } from '../map/formats.ts';
import type { Recording } from '../supervisor/recording-file.ts';
import type { Making } from '../supervisor/recordings.ts';
import type { ReplayResult } from '../supervisor/replay.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import type { Playback } from '../supervisor/watch.ts';
import type { Notice } from './notices.ts';

/** A recording that the page holds in memory until it closes. */
export interface KeptRecording {
  /** The name to watch or save it by, such as `recording-1.gablerec`. */
  readonly name: string;
  /** Its length in ticks, at 60 a second. */
  readonly ticks: number;
  /** Whether it has been written to a file, or came from one. */
  readonly saved: boolean;
}

/** `ctx.recordings`: records play and shows it again. A call that is refused rejects with a `GableError`. */
export interface RecordingsApi {
  /** The recording that has been started and not yet stopped. */
  readonly making: Making | undefined;
  /** The recordings that have been made or added, newest first. Of those that are saved, only the latest few stay. */
  readonly kept: readonly KeptRecording[];
  /** The replay that is being watched. The clock's `pause`, `resume` and `tick` then work on it. */
  readonly playback: Playback | undefined;
  /**
   * Begins to record from the world as it is now. A recording that was already being made ends here and is kept, and a
   * notice says so.
   */
  start(): Promise<void>;
  /** Ends the recording and keeps it under a new name. It writes no file. */
  stop(): Promise<KeptRecording>;
  /** Writes a kept recording to the file of its name. With no name it takes the newest. */
  save(name?: string): Promise<KeptRecording>;
  /** Reads the contents of a `.gablerec` file, and keeps it. It gets another name if this one is an unsaved recording's. */
  add(name: string, bytes: Uint8Array): Promise<KeptRecording>;
  /** Sets the game aside, and plays a kept recording or a file from its start. With no name it takes the newest. */
  watch(name?: string): Promise<void>;
  /** Ends the replay that is being watched, and brings back the game as it was set aside. */
  leave(): Promise<void>;
}

export interface ShelfParts {
  readonly supervisor: Pick<Supervisor, 'recordings' | 'pacer'>;
  readonly files: Files;
  /** Whether a file that has been written can be read again. A download cannot. */
  readonly readsBack: boolean;
  notify(notice: Notice): unknown;
}

interface Entry {
  readonly name: string;
  readonly recording: Recording;
  saved: boolean;
}

const MOST_SAVED_KEPT = 5;

/** Few players ever record, so the page fetches the file format only when it is needed. */
const fileFormat = () => import('../supervisor/recording-file.ts');

const infoOf = ({ name, recording, saved }: Entry): KeptRecording => ({ name, ticks: recording.hashes.length, saved });

/** Keeps a page's recordings by name, and moves them between files and the supervisor. */
export class RecordingShelf implements RecordingsApi {
  readonly #parts: ShelfParts;
  /** Newest first. */
  #entries: readonly Entry[] = [];

  constructor(parts: ShelfParts) {
    this.#parts = parts;
  }

  get making(): Making | undefined {
    return this.#parts.supervisor.recordings.making;
  }

  get kept(): KeptRecording[] {
    return this.#entries.map(infoOf);
  }

  get playback(): Playback | undefined {
    return this.#parts.supervisor.recordings.playback;
  }

  start = (): Promise<void> => this.#parts.supervisor.recordings.start((earlier) => this.#rescue(earlier));

  stop = async (): Promise<KeptRecording> => {
    const recording = await this.#finish();
    this.#parts.supervisor.recordings.forget();
    return infoOf(this.#keep(this.#freeName(), recording, false));
  };

  /** Ends the recording and writes it. If the write fails, it can be asked for again. */
  async stopAndSave(name: string): Promise<Recording> {
    const recording = await this.#finish();
    await this.#write(name, recording);
    this.#parts.supervisor.recordings.forget();
    this.#keep(name, recording, true);
    return recording;
  }

  save = async (name?: string): Promise<KeptRecording> => {
    const entry = this.#find(name);
    const names = this.#entries.map((one) => one.name);
    if (!entry) throw new GableError(`No recording is kept as "${name}". ${suggest(name!, names)}`);
    await this.#write(entry.name, entry.recording);
    entry.saved = true;
    return infoOf(entry);
  };

  add = async (name: string, bytes: Uint8Array): Promise<KeptRecording> => {
    check.text("The recording's name", name);
    return infoOf(this.#keep(name, await decode(name, bytes), true));
  };

  watch = (name?: string): Promise<void> =>
    this.#use(name, (recording, found) => this.#parts.supervisor.recordings.watch(recording, found));

  leave = (): Promise<void> => this.#parts.supervisor.recordings.leave();

  /** Plays a recording at full speed, in place of the world. */
  replay(name: string | undefined, mostTicks: number): Promise<ReplayResult> {
    return this.#use(name, (recording) => this.#parts.supervisor.recordings.replay(recording, mostTicks));
  }

  async #use<T>(given: string | undefined, play: (recording: Recording, name: string) => Promise<T>): Promise<T> {
    const { files, readsBack } = this.#parts;
    const entry = this.#find(given);
    const name = given ?? entry!.name;
    // Where files can be read back, the file counts, since it may have been changed or replaced since.
    const isOnDisk = readsBack && given !== undefined && entry?.saved;
    const recording = entry && !isOnDisk ? entry.recording : await decode(name, await files.read(name));
    try {
      return await play(recording, name);
    } catch (error) {
      throw refusal(name, error);
    }
  }

  /** With no name it gives the newest, and there must be one. */
  #find(name: string | undefined): Entry | undefined {
    if (name !== undefined) return this.#entries.find((entry) => entry.name === name);
    const [newest] = this.#entries;
    if (!newest) throw new GableError('No recording has been made yet. Make one first, or name a file.');
    return newest;
  }

  async #finish(): Promise<Recording> {
    const { pacer, recordings } = this.#parts.supervisor;
    await pacer.settle();
    const recording = recordings.stop();
    if (!recording) throw new GableError('Nothing is being recorded. Begin with "record start".');
    return recording;
  }

  async #write(name: string, recording: Recording): Promise<void> {
    const { writeRecording } = await fileFormat();
    await this.#parts.files.write(name, writeRecording(recording));
  }

  #keep(wanted: string, recording: Recording, saved: boolean): Entry {
    const namesake = this.#find(wanted);
    const name = namesake && !namesake.saved ? this.#freeName() : wanted;
    const entry = { name, recording, saved };
    const all = [entry, ...this.#entries.filter((other) => other.name !== name)];
    const surplus = all.filter((one) => one.saved).slice(MOST_SAVED_KEPT);
    this.#entries = all.filter((one) => !surplus.includes(one));
    return entry;
  }

  #freeName(): string {
    for (let number = 1; ; number++) {
      const name = `recording-${number}.gablerec`;
      if (!this.#find(name)) return name;
    }
  }

  /** Keeps a recording that a second start has ended. */
  #rescue(earlier: Recording): void {
    const { notify } = this.#parts;
    const { name, ticks } = infoOf(this.#keep(this.#freeName(), earlier, false));
    const text = `A recording of ${ticks} ticks had not been stopped. It is kept in memory, and "record save ${name}" saves it.`;
    const save = () => this.save(name).catch((error: unknown) => notify({ level: 'warning', text: messageOf(error) }));
    notify({ level: 'warning', text, actions: [{ label: 'Save it', run: save }] });
  }
}

const refusal = (name: string, error: unknown) => new GableError(`Cannot replay "${name}". ${messageOf(error)}`);

async function decode(name: string, bytes: Uint8Array): Promise<Recording> {
  const { readRecording } = await fileFormat();
  try {
    return readRecording(bytes);
  } catch (error) {
    throw refusal(name, error);
  }
}
