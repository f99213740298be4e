/** Reads and writes one `.world` file, so that a kill or a power cut at any moment leaves a whole state. */
import { type FileHandle, open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { GableError } from '@gable/core';
import { HEADER_BYTES, type Replay, framesOf, headerOf, readHeader, replay } from './log-format.ts';
import type { RowChanges, Rows } from './rows.ts';

/** The ending of a file that is being written, and is no world yet. */
export const DRAFT = '.draft';
/** A log is compacted once it has grown by its own first size, or by this many bytes if that is more. */
const LEAST_GROWTH = 256 * 1024;

async function withFile<T>(path: string, flags: string, use: (file: FileHandle) => Promise<T>): Promise<T> {
  const file = await open(path, flags);
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** Gives nothing if there is no such file. */
export async function sizeOf(path: string): Promise<number | undefined> {
  try {
    return (await stat(path)).size;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** It may be called while a server writes the file, because the header is read before the frames that it counts. */
export function readLog(path: string): Promise<Replay> {
  return withFile(path, 'r', async (file) => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0);
    const length = readHeader(buffer.subarray(0, bytesRead));
    const bytes = await file.readFile();
    if (bytes.length < length) throw new GableError(`It is damaged: it has ${bytes.length} of its ${length} bytes.`);
    const log = replay(bytes.subarray(0, length));
    if (log.end < length) throw new GableError(`It is damaged after byte ${log.end} of ${length}.`);
    return log;
  });
}

/** A disk that is nearly full takes a part of the bytes, and refuses only the next call. */
async function writeAt(file: FileHandle, bytes: Buffer, position: number): Promise<void> {
  let done = 0;
  while (done < bytes.length) {
    const { bytesWritten } = await file.write(bytes, done, bytes.length - done, position + done);
    done += bytesWritten;
  }
}

/** Gives the position at which they end. */
async function writeFrames(file: FileHandle, changes: RowChanges, position: number): Promise<number> {
  let end = position;
  for (const frame of framesOf(changes)) {
    await writeAt(file, frame, end);
    end += frame.length;
  }
  return end;
}

/** Puts a file with these rows in the place of any that is there, and gives its length. */
export async function writeLog(path: string, rows: Rows): Promise<number> {
  const length = await writeDraft(path, rows);
  await publishDraft(path);
  return length;
}

async function writeDraft(path: string, rows: Rows): Promise<number> {
  try {
    return await withFile(path + DRAFT, 'w', async (file) => {
      const length = await writeFrames(file, rows, HEADER_BYTES);
      await writeAt(file, headerOf(length), 0);
      await file.datasync();
      return length;
    });
  } catch (error) {
    await rm(path + DRAFT, { force: true });
    throw error;
  }
}

async function publishDraft(path: string): Promise<void> {
  await rename(path + DRAFT, path);
  // The new name is durable only once its folder is. Windows cannot sync a folder.
  if (process.platform !== 'win32') await withFile(dirname(path), 'r', (folder) => folder.sync());
}

const limitFor = (length: number) => length + Math.max(length, LEAST_GROWTH);

/** Adds writes to the end of a file, and compacts it from time to time. */
export class LogFile {
  readonly #path: string;
  /** It is unknown after a failure that may have left the header either way. The file is then written anew. */
  #length: number | undefined;
  #limit: number;

  constructor(path: string, { end, firstEnd }: Replay) {
    this.#path = path;
    this.#length = end;
    this.#limit = limitFor(firstEnd);
  }

  async write(changed: RowChanges, all: Rows): Promise<void> {
    const length = this.#length;
    const size = (await sizeOf(this.#path)) ?? 0;
    // A file that has been deleted or cut short under the server is written anew as well.
    if (length === undefined || size < length) {
      await this.#publish(await writeDraft(this.#path, all));
      return;
    }
    if (changed.size === 0) return;
    const end = await this.#append(changed, length);
    if (end > this.#limit) await this.#compact(all, end);
  }

  #append(changed: RowChanges, length: number): Promise<number> {
    return withFile(this.#path, 'r+', async (file) => {
      const end = await writeFrames(file, changed, length);
      await file.datasync();
      this.#length = undefined;
      await writeAt(file, headerOf(end), 0);
      await file.datasync();
      this.#length = end;
      return end;
    });
  }

  async #compact(all: Rows, end: number): Promise<void> {
    let length: number;
    try {
      length = await writeDraft(this.#path, all);
    } catch {
      // The changes are stored. A disk with no room for a second copy may still have room for many more of them.
      this.#limit = end + Math.max(end / 4, LEAST_GROWTH);
      return;
    }
    await this.#publish(length);
  }

  async #publish(length: number): Promise<void> {
    this.#length = undefined;
    await publishDraft(this.#path);
    this.#length = length;
    this.#limit = limitFor(length);
  }
}
