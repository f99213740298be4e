/** A row as it is stored: a CRC-32 in four bytes, and then the part of the world that it holds. */
import crc32 from 'crc/calculators/crc32';

const SUM_BYTES = 4;
export const GONE = new Uint8Array(0);

export function seal(contents: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(SUM_BYTES + contents.length);
  new DataView(bytes.buffer).setInt32(0, crc32(contents), true);
  bytes.set(contents, SUM_BYTES);
  return bytes;
}

/** The checksum that a row carries. A part that has gone has 0. */
export function sumOf(bytes: Uint8Array): number {
  return bytes.length === 0 ? 0 : new DataView(bytes.buffer, bytes.byteOffset).getInt32(0, true);
}

export const contentsOf = (bytes: Uint8Array): Uint8Array => bytes.subarray(SUM_BYTES);

export function isSound(bytes: unknown): boolean {
  if (!(bytes instanceof Uint8Array)) return false;
  if (bytes.length === 0) return true;
  return bytes.length >= SUM_BYTES && sumOf(bytes) === (crc32(contentsOf(bytes)) | 0);
}

/** Any name, in letters that are safe in a file's name. The checksum tells apart names that look alike in those. */
export function safeName(name: string): string {
  const plain = name.toLowerCase().replace(/[^a-z\d]+/g, '-');
  const sum = crc32(new TextEncoder().encode(name)) >>> 0;
  return `${plain.slice(0, 40)}-${sum.toString(16)}`;
}
