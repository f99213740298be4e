/**
 * Most events of a port differ only in their numbers. So a small payload goes as its numbers, and as a shape that holds
 * all else. Each player is sent a shape once, and after that its slot in a table that both ends keep.
 */
import { stringify, unflatten } from 'devalue';
import type { BitReader, BitWriter } from './bits.ts';

/** When the table is full, a new shape takes the slot of the oldest. */
const SLOTS = 128;
const MOST_PARTS = 64;
const LONGEST_TEXT = 64;
const NEW_SHAPE = 0;

/** devalue lists a value's parts, and writes equal ones once. That would give equal numbers a shape of their own. */
const EACH_NUMBER = { operations: { identify: (part: unknown) => (typeof part === 'number' ? Symbol('part') : part) } };

export interface Shaped {
  /** JSON of the port's number and devalue's list of parts, with 0 for each number in it. */
  readonly shape: string;
  readonly numbers: readonly number[];
}

/** Whether it is a few numbers and short texts in plain objects and arrays. */
function isSmall(payload: unknown): boolean {
  const parts = [payload];
  for (const part of parts) {
    if (typeof part === 'string' && part.length > LONGEST_TEXT) return false;
    if (typeof part !== 'object' || part === null) continue;
    const isList = Array.isArray(part);
    if (isList ? part.length > MOST_PARTS : Object.getPrototypeOf(part) !== Object.prototype) return false;
    const entries = Object.entries(part);
    if (parts.length + entries.length > MOST_PARTS) return false;
    for (const [key, value] of entries) {
      if (key === '__proto__' || key.length > LONGEST_TEXT) return false;
      parts.push(value);
    }
  }
  return true;
}

/** Gives nothing for a payload that is too large or too odd to be worth a slot. */
export function shapeOf(port: number, payload: unknown): Shaped | undefined {
  if (!isSmall(payload)) return undefined;
  const parts: unknown = JSON.parse(stringify(payload, undefined, EACH_NUMBER));
  // `undefined` and its like are a code, and not a list.
  if (!Array.isArray(parts)) return { shape: JSON.stringify([port, parts]), numbers: [] };
  const blanked = parts.map((part: unknown) => (typeof part === 'number' ? 0 : part));
  return { shape: JSON.stringify([port, blanked]), numbers: parts.filter((part) => typeof part === 'number') };
}

/** The server's end of one player's table. */
export class ShapeWriter {
  readonly #slots = new Map<string, number>();
  #added = 0;

  /** Returns whether the shape is new to the player. Its text must then be written next, before the numbers. */
  name(writer: BitWriter, shape: string): boolean {
    const slots = this.#slots;
    const slot = slots.get(shape);
    writer.uint(slot === undefined ? NEW_SHAPE : slot + 1);
    if (slot !== undefined) return false;
    if (slots.size === SLOTS) slots.delete(slots.keys().next().value!);
    slots.set(shape, this.#added % SLOTS);
    this.#added++;
    return true;
  }
}

type Shape = readonly [port: number, parts: number | unknown[]];

export class ShapeReader {
  readonly #shapes: Shape[] = [];
  #added = 0;

  read(reader: BitReader): { port: number; payload: unknown } {
    const [port, parts] = this.#readShape(reader);
    if (!Array.isArray(parts)) return { port, payload: unflatten(parts) };
    return { port, payload: unflatten(parts.map((part) => (part === 0 ? reader.number() : part))) };
  }

  #readShape(reader: BitReader): Shape {
    const code = reader.uint();
    if (code !== NEW_SHAPE) return this.#shapes[code - 1]!;
    const shape = JSON.parse(reader.text()) as Shape;
    this.#shapes[this.#added % SLOTS] = shape;
    this.#added++;
    return shape;
  }
}
