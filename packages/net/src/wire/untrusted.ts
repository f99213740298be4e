/** Reads a value that anyone may have written. */
import { GableError, messageOf } from '@gable/core';
import { unflatten } from 'devalue';
import { type BitReader, malformed } from './bits.ts';
import { readEncoded } from './values.ts';

/** A map's deepest data lies within this. */
export const DEEPEST_VALUE = 100;
/** The time to parse a bigint grows faster than its length. */
const LONGEST_BIGINT = 1000;
/** Three bytes can stand for an object, so a large packet is also limited by about what its parts would take in memory. */
const MOST_MEMORY = 256 * 2 ** 20;
const OBJECT_BYTES = 128;
const FIELD_BYTES = 32;
const ARRAY_BYTES = 256;

/** devalue's names for the kinds of part that a player may send, and ours. */
const KINDS = /^(Map|Set|Date|Object|null|BigInt|ArrayBuffer|DataView|\w+Array|Cells|Error)$/;
const REVIVED = ['Cells', 'Error'];

const WITHOUT_PARTS = [Date, Number, Boolean, BigInt];

/** Adds up what a value would cost someone who walks or copies it. A part that is reached twice counts twice. */
class Measure {
  #left: number;

  constructor(allowed: number) {
    this.#left = allowed;
  }

  add(value: unknown, depth: number): void {
    this.#spend(typeof value === 'string' ? value.length + 1 : 1);
    if (typeof value === 'bigint') this.#spend(value.toString(16).length);
    if (typeof value !== 'object' || value === null) return;
    if (depth > DEEPEST_VALUE) throw malformed(`A value in it is nested more than ${DEEPEST_VALUE} deep.`);
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || prototype === null) {
      for (const key in value) {
        this.#spend(key.length);
        this.add((value as Record<string, unknown>)[key], depth + 1);
      }
    } else if (Array.isArray(value) || value instanceof Set) {
      for (const part of value) this.add(part, depth + 1);
    } else if (value instanceof Map) {
      for (const [key, part] of value) {
        this.add(key, depth + 1);
        this.add(part, depth + 1);
      }
    } else {
      this.#spend(sizeOfLeaf(value));
    }
  }

  #spend(size: number): void {
    this.#left -= size;
    if (this.#left < 0) throw malformed('A value in it stands for far more data than it holds.');
  }
}

function sizeOfLeaf(value: object): number {
  if (ArrayBuffer.isView(value)) return value.buffer.byteLength;
  if (value instanceof ArrayBuffer) return value.byteLength;
  if (value instanceof Error) return value.message.length;
  if (value instanceof String) return value.length;
  if (WITHOUT_PARTS.some((kind) => value instanceof kind)) return 0;
  throw malformed('A value in it cannot cross threads.');
}

/** Looks at each part before it is made, since making a regular expression or a bigint can itself take long. */
function checkParts(parts: unknown): void {
  if (!Array.isArray(parts)) return;
  for (const part of parts) {
    if (!Array.isArray(part) || typeof part[0] !== 'string') continue;
    const [kind, first] = part as [string, unknown];
    if (!KINDS.test(kind)) throw malformed(`It holds a ${kind.slice(0, 30)}, which no server takes.`);
    // devalue would make a part that is written in the place of this number, and it would not have been looked at.
    if (REVIVED.includes(kind) && typeof first !== 'number') throw malformed('A part of it lies in another.');
    if (kind === 'BigInt' && (typeof first !== 'string' || first.length > LONGEST_BIGINT))
      throw malformed(`A bigint in it has more than ${LONGEST_BIGINT} digits.`);
  }
}

/** About how many bytes of memory the parts that this JSON lists will take. What lies in its texts counts too. */
function memoryFor(json: string): number {
  let bytes = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '[' || character === '{') bytes += OBJECT_BYTES;
    else if (character === ',') bytes += FIELD_BYTES;
  }
  return bytes;
}

/** Reads the values of one packet. */
export class UntrustedValues {
  #memoryLeft = MOST_MEMORY;

  /** The result can cross threads, has no field named `__proto__`, and is about as large as its bytes. */
  read(reader: BitReader): unknown {
    const before = reader.left;
    const { json, revivers } = readEncoded(reader, (count) => this.#spend(count * ARRAY_BYTES));
    this.#spend(memoryFor(json));
    let value: unknown;
    try {
      const parts = JSON.parse(json) as Parameters<typeof unflatten>[0];
      checkParts(parts);
      value = unflatten(parts, revivers);
    } catch (error) {
      throw error instanceof GableError ? error : malformed(messageOf(error).slice(0, 200));
    }
    // No honest value has more parts, characters or bytes than it takes bits.
    new Measure(before - reader.left).add(value, 0);
    return value;
  }

  #spend(bytes: number): void {
    this.#memoryLeft -= bytes;
    if (this.#memoryLeft < 0) throw new GableError('The packet has more parts than a server takes at once.');
  }
}
