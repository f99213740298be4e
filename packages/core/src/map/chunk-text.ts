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
  return numbers.slice(0, size);
}

function checkRun(count: number, block: number | undefined, blocks: number): void {
  if (count === 0) throw new GableError('it has a run of no cells.');
  if (block! >= blocks) throw new GableError(`it uses block ${block}, but the palette has only ${blocks}.`);
}

export function chunkFromText(text: string, blocks: number): PackedChunk {
  const numbers = numbersIn(text, CHUNK_CELLS * 2);
  let cells = 0;
  for (let at = 0; at < numbers.length; at += 2) {
    checkRun(numbers[at]!, numbers[at + 1], blocks);
    cells += numbers[at]!;
  }
  if (numbers.length % 2 === 1 || cells !== CHUNK_CELLS)
    throw new GableError(`it has ${cells} cells, not ${CHUNK_CELLS}.`);
  return numbers;
}

/** One chunk's part of a patch. */
export function runsFromText(text: string, blocks: number): Uint16Array {
  const numbers = numbersIn(text, CHUNK_CELLS * 3);
  if (numbers.length % 3 !== 0) throw new GableError('its last run is cut off.');
  for (let at = 0, end = 0; at < numbers.length; at += 3) {
    checkRun(numbers[at + 1]!, numbers[at + 2], blocks);
    if (numbers[at]! < end) throw new GableError('its runs overlap, or are out of order.');
    if ((end = numbers[at]! + numbers[at + 1]!) > CHUNK_CELLS) throw new GableError('it has a run past its end.');
  }
  return numbers;
}
