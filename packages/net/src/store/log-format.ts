/**
 * The bytes of a `.world` file: a header, and then frames of changed rows.
 *
 * The header says how much of the file counts, and is brought up to date only once the frames are on the disk. Whatever
 * lies past that length is a write that was cut off. Anything wrong before it is damage.
 *
 *     header   "gable-world\n", version (4 bytes), length that counts (8), CRC-32 of all that (4)
 *     frame    CRC-32 of the rest (4), size of the rows (4), 1 if it ends a write (1), the rows in MessagePack
 */
import { crc32 } from 'node:zlib';
import { GableError } from '@gable/core';
import { pack, unpack } from 'msgpackr';
import type { RowChanges } from './rows.ts';
import { NewerStore, STORE_VERSION } from './store.ts';

type Entry = [key: string, row: Uint8Array | null];

const MARK = Buffer.from('gable-world\n');
const VERSION_AT = 12;
const LENGTH_AT = 16;
const SUM_AT = 24;
export const HEADER_BYTES = 28;

const SIZE_AT = 4;
const LAST_AT = 8;
const ROWS_AT = 9;
/** A large write is cut into frames of about this many bytes, so that other worlds can run between them. */
const FRAME_BYTES = 2 ** 20;

export function headerOf(length: number): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  MARK.copy(header);
  header.writeUInt32LE(STORE_VERSION, VERSION_AT);
  header.writeBigUInt64LE(BigInt(length), LENGTH_AT);
  header.writeUInt32LE(crc32(header.subarray(0, SUM_AT)), SUM_AT);
  return header;
}

/** Every version begins with the mark and its number. What follows may be laid out in another way. */
export function refuseNewer(header: Buffer): void {
  if (header.length < LENGTH_AT || !header.subarray(0, MARK.length).equals(MARK)) return;
  const version = header.readUInt32LE(VERSION_AT);
  if (version > STORE_VERSION) throw new NewerStore(version);
}

/** Gives the length of the file that counts. */
export function readHeader(header: Buffer): number {
  if (header.length < HEADER_BYTES) throw new GableError('It is damaged: it is too short to hold a world.');
  if (!header.subarray(0, MARK.length).equals(MARK)) throw new GableError('It is damaged, or another kind of file.');
  refuseNewer(header);
  const isSound = header.readUInt32LE(SUM_AT) === crc32(header.subarray(0, SUM_AT));
  if (!isSound) throw new GableError('It is damaged in its header.');
  return Number(header.readBigUInt64LE(LENGTH_AT));
}

/** The frames of one write. */
export function* framesOf(changes: RowChanges): Generator<Buffer> {
  let entries: Entry[] = [];
  let size = 0;
  for (const [key, row] of changes) {
    if (size >= FRAME_BYTES) {
      yield frameOf(entries, false);
      entries = [];
      size = 0;
    }
    entries.push([key, row]);
    size += key.length + (row?.length ?? 0);
  }
  yield frameOf(entries, true);
}

function frameOf(entries: readonly Entry[], isLast: boolean): Buffer {
  const rows = pack(entries);
  const frame = Buffer.concat([Buffer.alloc(ROWS_AT), rows]);
  frame.writeUInt32LE(rows.length, SIZE_AT);
  frame.writeUInt8(Number(isLast), LAST_AT);
  frame.writeUInt32LE(crc32(frame.subarray(SIZE_AT)));
  return frame;
}

/** What a file's frames add up to. */
export interface Replay {
  readonly rows: Map<string, Uint8Array>;
  /** Where the last whole and sound write ends. */
  readonly end: number;
  /** Where the first write ends, which holds a whole world. */
  readonly firstEnd: number;
}

/** Applies the writes in a file, up to the first that is damaged or cut off. */
export function replay(file: Buffer): Replay {
  const rows = new Map<string, Uint8Array>();
  let write: Entry[][] = [];
  let at = HEADER_BYTES;
  let end = at;
  let firstEnd = 0;
  for (;;) {
    const frame = soundFrame(file, at);
    if (!frame) break;
    at += frame.length;
    write.push(unpack(frame.subarray(ROWS_AT)) as Entry[]);
    if (frame[LAST_AT] === 0) continue;
    for (const [key, row] of write.flat()) {
      if (row) rows.set(key, row);
      else rows.delete(key);
    }
    write = [];
    end = at;
    firstEnd ||= end;
  }
  // Copies let go of the file's bytes.
  for (const [key, row] of rows) rows.set(key, new Uint8Array(row));
  return { rows, end, firstEnd };
}

function soundFrame(file: Buffer, at: number): Buffer | undefined {
  if (at + ROWS_AT > file.length) return undefined;
  const end = at + ROWS_AT + file.readUInt32LE(at + SIZE_AT);
  if (end > file.length) return undefined;
  const frame = file.subarray(at, end);
  return frame.readUInt32LE() === crc32(frame.subarray(SIZE_AT)) ? frame : undefined;
}
