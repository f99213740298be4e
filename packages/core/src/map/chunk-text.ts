import { GableError } from '../errors.ts';
import { CHUNK_CELLS, type PackedChunk } from '../voxels/chunk.ts';

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

/** Returns a character for each byte. */
export function fromBase64(text: string): string {
  try {
    return atob(text);
  } catch {
    throw new GableError('its data is not base64.');
  }
}

/** Each number as an unsigned LEB128, then all of them in base64. */
export function chunkToText(packed: PackedChunk): string {
  const bytes = new Uint8Array(packed.length * 3);
  let size = 0;
  for (let value of packed) {
    for (; value > 127; value >>= 7) bytes[size++] = (value & 127) | 128;
    bytes[size++] = value;
  }
  return toBase64(bytes.subarray(0, size));
}

export function chunkFromText(text: string, blocks: number): PackedChunk {
  if (text.length > CHUNK_CELLS * 8) throw new GableError('its data is longer than any chunk needs.');
  const bytes = fromBase64(text);
  const numbers = new Uint16Array(bytes.length);
  let size = 0;
  let cells = 0;
  for (let at = 0; at < bytes.length;) {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      if (at >= bytes.length || shift > 14) throw new GableError('a number in its data is cut off or too long.');
      byte = bytes.charCodeAt(at++);
      value |= (byte & 127) << shift;
    }
    if (size % 2 === 0) {
      if (value === 0) throw new GableError('it has a run of no cells.');
      cells += value;
    } else if (value >= blocks) throw new GableError(`it uses block ${value}, but the palette has only ${blocks}.`);
    numbers[size++] = value;
  }
  if (size % 2 === 1 || cells !== CHUNK_CELLS) throw new GableError(`it has ${cells} cells, not ${CHUNK_CELLS}.`);
  return numbers.slice(0, size);
}
