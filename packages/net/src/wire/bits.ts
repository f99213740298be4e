/** Streams of bits. Most numbers on the wire are tiny, so each takes only the bits that it needs. */
import { GableError } from '@gable/core';

/** The most bits that are moved at once. With the 7 that may be waiting, they fit a 32-bit integer. */
const WORD = 24;
const WORD_VALUES = 2 ** WORD;
/** Up to this many bytes are quicker to copy or decode by hand than through a view of them. */
const FEW_BYTES = 32;

/** How `number` has written a value. */
const WHOLE = 0;
const DOUBLE = 1;
const SINGLE = 2;
/** A larger whole number takes fewer bits as a float. */
const LARGEST_WHOLE = 2 ** 24;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const float = new DataView(new ArrayBuffer(8));

const isAscii = (code: number) => code < 128;

export const malformed = (cause: string): GableError => new GableError(`The packet is malformed. ${cause}`);

export class BitWriter {
  #bytes = new Uint8Array(256);
  #size = 0;
  /** The bits that do not yet fill a byte. */
  #waiting = 0;
  #waitingCount = 0;

  /** The number of bits so far. */
  get length(): number {
    return this.#size * 8 + this.#waitingCount;
  }

  /** Writes a value that fits `count` bits, of which there are 24 at most. */
  bits(value: number, count: number): void {
    if (this.#size + 4 > this.#bytes.length) this.#reserve(4);
    let waiting = this.#waiting | (value << this.#waitingCount);
    let waitingCount = this.#waitingCount + count;
    while (waitingCount >= 8) {
      this.#bytes[this.#size++] = waiting;
      waiting >>>= 8;
      waitingCount -= 8;
    }
    this.#waiting = waiting;
    this.#waitingCount = waitingCount;
  }

  flag(value: boolean): void {
    this.bits(value ? 1 : 0, 1);
  }

  /** Writes a whole number from 0 to below 2 ** 53 in the exponential Golomb code: 0 takes one bit, and 1 or 2 three. */
  uint(value: number): void {
    const code = value + 1;
    if (code < 4096) {
      const width = 31 - Math.clz32(code);
      const rest = code - (1 << width);
      this.bits(((rest << 1) | 1) << width, width * 2 + 1);
      return;
    }
    let width = 12;
    while (2 ** (width + 1) <= code) width++;
    this.#wide(0, width);
    this.bits(1, 1);
    this.#wide(code - 2 ** width, width);
  }

  /** Writes a whole number of either sign. */
  int(value: number): void {
    this.uint(value > 0 ? value * 2 - 1 : value * -2);
  }

  /** Writes any number exactly. */
  number(value: number): void {
    if (Number.isInteger(value) && Math.abs(value) < LARGEST_WHOLE && !Object.is(value, -0)) {
      this.uint(WHOLE);
      this.int(value);
      return;
    }
    const isSingle = Math.fround(value) === value;
    this.uint(isSingle ? SINGLE : DOUBLE);
    if (isSingle) float.setFloat32(0, value);
    else float.setFloat64(0, value);
    for (let at = 0; at < (isSingle ? 4 : 8); at += 2) this.bits(float.getUint16(at), 16);
  }

  /** Writes bytes with their length. */
  bytes(bytes: Uint8Array): void {
    this.uint(bytes.length);
    this.#copy(bytes, 0, bytes.length * 8);
  }

  text(text: string): void {
    this.bytes(encoder.encode(text));
  }

  /** Skips to the start of a byte, from where long runs of bytes are copied faster. */
  align(): void {
    if (this.#waitingCount > 0) this.bits(0, 8 - this.#waitingCount);
  }

  /** Repeats `count` bits of another writer, which was aligned before and after them. */
  append(source: BitWriter, firstBit: number, count: number): void {
    this.#copy(source.#bytes, firstBit / 8, count);
  }

  /** Returns what has been written, in an array that `allocate` gives, and starts afresh. */
  take(allocate = (length: number): Uint8Array => new Uint8Array(length)): Uint8Array {
    this.align();
    const bytes = allocate(this.#size);
    bytes.set(this.#bytes.subarray(0, this.#size));
    this.clear();
    return bytes;
  }

  clear(): void {
    // One large packet must not hold on to its memory for good.
    if (this.#bytes.length > 2 ** 16 && this.#size < this.#bytes.length / 8) this.#bytes = new Uint8Array(2 ** 12);
    this.#size = 0;
    this.#waiting = 0;
    this.#waitingCount = 0;
  }

  #wide(value: number, count: number): void {
    let rest = value;
    for (let left = count; left > 0; left -= WORD) {
      this.bits(rest % WORD_VALUES, Math.min(left, WORD));
      rest = Math.floor(rest / WORD_VALUES);
    }
  }

  #copy(source: Uint8Array, start: number, count: number): void {
    const tail = count % 8;
    const length = (count - tail) / 8;
    this.#reserve(length);
    const bytes = this.#bytes;
    const size = this.#size;
    const shift = this.#waitingCount;
    if (shift === 0 && length > FEW_BYTES) {
      bytes.set(source.subarray(start, start + length), size);
    } else {
      let waiting = this.#waiting;
      for (let at = 0; at < length; at++) {
        waiting |= source[start + at]! << shift;
        bytes[size + at] = waiting;
        waiting >>>= 8;
      }
      this.#waiting = waiting;
    }
    this.#size = size + length;
    if (tail > 0) this.bits(source[start + length]!, tail);
  }

  #reserve(more: number): void {
    if (this.#size + more <= this.#bytes.length) return;
    const larger = new Uint8Array((this.#size + more) * 2);
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

/** Reads what a {@link BitWriter} wrote. It throws a GableError rather than read past the end. */
export class BitReader {
  readonly #bytes: Uint8Array;
  #at = 0;
  #waiting = 0;
  #waitingCount = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** The number of bits that have not been read. */
  get left(): number {
    return (this.#bytes.length - this.#at) * 8 + this.#waitingCount;
  }

  bits(count: number): number {
    while (this.#waitingCount < count) {
      if (this.#at >= this.#bytes.length) throw malformed('It ends too early.');
      this.#waiting |= this.#bytes[this.#at++]! << this.#waitingCount;
      this.#waitingCount += 8;
    }
    const value = this.#waiting & ((1 << count) - 1);
    this.#waiting >>>= count;
    this.#waitingCount -= count;
    return value;
  }

  flag(): boolean {
    return this.bits(1) === 1;
  }

  uint(): number {
    let width = 0;
    while (this.bits(1) === 0) {
      width++;
      if (width > 52) throw malformed('A number in it is too large.');
    }
    if (width <= WORD) return (1 << width) + this.bits(width) - 1;
    let rest = 0;
    for (let done = 0; done < width; done += WORD) rest += this.bits(Math.min(width - done, WORD)) * 2 ** done;
    return 2 ** width - 1 + rest;
  }

  int(): number {
    const code = this.uint();
    return code % 2 === 1 ? (code + 1) / 2 : 0 - code / 2;
  }

  /** Reads how many things follow, each of which takes at least `bitsEach` bits. It is safe to allocate that many. */
  count(bitsEach: number): number {
    const count = this.uint();
    if (count * bitsEach > this.left) throw malformed('It ends too early.');
    return count;
  }

  number(): number {
    const form = this.uint();
    if (form === WHOLE) return this.int();
    for (let at = 0; at < (form === SINGLE ? 4 : 8); at += 2) float.setUint16(at, this.bits(16));
    return form === SINGLE ? float.getFloat32(0) : float.getFloat64(0);
  }

  /** The result may share its memory with the packet. */
  bytes(): Uint8Array {
    return this.#take(this.count(8));
  }

  text(): string {
    const length = this.count(8);
    if (length > FEW_BYTES) return decoder.decode(this.#take(length));
    const codes: number[] = [];
    for (let at = 0; at < length; at++) codes.push(this.bits(8));
    return codes.every(isAscii) ? String.fromCharCode(...codes) : decoder.decode(Uint8Array.from(codes));
  }

  #take(length: number): Uint8Array {
    if (this.#waitingCount === 0) {
      this.#at += length;
      return this.#bytes.subarray(this.#at - length, this.#at);
    }
    const bytes = new Uint8Array(length);
    for (let at = 0; at < length; at++) bytes[at] = this.bits(8);
    return bytes;
  }
}
