import { GableError } from '../errors.ts';
import { CHUNK_CELLS, type PackedChunk } from '../voxels/chunk.ts';

const DIGITS = /* @__PURE__ */ new TextEncoder().encode(
  'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/',
);
const PADDING = 61;
const ASCII = /* @__PURE__ */ new TextDecoder();

/** `btoa` wants a string, and making that takes several times as long as all of this. */
export function toBase64(bytes: Uint8Array): string {
  const text = new Uint8Array(Math.ceil(bytes.length / 3) * 4);
  for (let from = 0, to = 0; from < bytes.length; from += 3) {
    const bits = (bytes[from]! << 16) | ((bytes[from + 1] ?? 0) << 8) | (bytes[from + 2] ?? 0);
    text[to++] = DIGITS[bits >> 18]!;
    text[to++] = DIGITS[(bits >> 12) & 63]!;
    text[to++] = from + 1 < bytes.length ? DIGITS[(bits >> 6) & 63]! : PADDING;
    text[to++] = from + 2 < bytes.length ? DIGITS[bits & 63]! : PADDING;
  }
  return ASCII.decode(text);
}

/** Returns a character for each byte. */
export function fromBase64(text: string): string {
  try {
    return atob(text);
  } catch {
    throw new GableError('its data is not base64.');
  }
}

/** Packed chunks never change, so a save encodes only those that were edited since they were read or last saved. */
const texts = new WeakMap<PackedChunk, string>();

/** Each number as an unsigned LEB128, then all of them in base64. */
export function chunkToText(packed: PackedChunk): string {
  if (!texts.has(packed)) texts.set(packed, encode(packed));
  return texts.get(packed)!;
}

function encode(packed: PackedChunk): string {
  const bytes = new Uint8Array(packed.length * 3);
  let size = 0;
  for (let at = 0; at < packed.length; at++) {
    let value = packed[at]!;
    for (; value > 127; value >>= 7) bytes[size++] = (value & 127) | 128;
    bytes[size++] = value;
  }
  return toBase64(bytes.subarray(0, size));
}

function numbersIn(text: string, most: number): Uint16Array {
  if (text.length > most * 4) throw new GableError('its data is longer than any chunk needs.');
  const bytes = fromBase64(text);
  const numbers = new Uint16Array(bytes.length);
  let size = 0;
  for (let at = 0; at < bytes.length;) {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      if (at >= bytes.length || shift > 14) throw new GableError('a number in its data is cut off or too long.');
      byte = bytes.charCodeAt(at++);
      value |= (byte & 127) << shift;
    }
    if (value > 0xffff)
      throw new GableError(`its data has the number ${value}, which is too large for a count or a block.`);
    numbers[size++] = value;
  }
  const exact = numbers.slice(0, size);
  // `atob` passes over white space, which would not be safe to write back unquoted.
  if (text.length === Math.ceil(bytes.length / 3) * 4 && !/\s/.test(text)) texts.set(exact, text);
  return exact;
}

/** A row of a file has at most this many bytes besides its numbers: coordinates, punctuation and padding. */
export const ROW_BYTES = 36;
/** A number takes up to three bytes, which base64 makes four. */
export const MOST_BYTES_A_NUMBER = 4;

/** The most bytes that a chunk with these numbers takes in a file. */
export function bytesOfRow(numbers: Uint16Array): number {
  let bytes = numbers.length;
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at]!;
    if (value > 127) bytes += value > 16_383 ? 2 : 1;
  }
  return ROW_BYTES + Math.ceil((bytes * 4) / 3);
}

export const chunkFromText = (text: string): PackedChunk => numbersIn(text, CHUNK_CELLS * 2);

/** One chunk's part of a patch. */
export const runsFromText = (text: string): Uint16Array => numbersIn(text, CHUNK_CELLS * 3);
