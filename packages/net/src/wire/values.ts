/** Any data as bits. devalue does the work, and arrays of cells go beside its text in a shorter form. */
import { parse, stringify } from 'devalue';
import { BitReader, BitWriter } from './bits.ts';

type Revivers = NonNullable<Parameters<typeof parse>[1]>;
type Operations = Parameters<typeof stringify>[2];

/** A map's chunks are replaced and never changed, so each is encoded once for all who join. */
const encodedCells = new WeakMap<Uint16Array, Uint8Array>();
const cellWriter = new BitWriter();

/** Each number takes three bits at least, which suits short runs and keeps few bytes from standing for many. */
function encodeCells(cells: Uint16Array): Uint8Array {
  cellWriter.uint(cells.length);
  for (let at = 0; at < cells.length; at++) {
    cellWriter.uint(cells[at]! >> 2);
    cellWriter.bits(cells[at]! & 3, 2);
  }
  return cellWriter.take();
}

function encodeLastingCells(cells: Uint16Array): Uint8Array {
  const bytes = encodedCells.get(cells) ?? encodeCells(cells);
  encodedCells.set(cells, bytes);
  return bytes;
}

function decodeCells(bytes: Uint8Array): Uint16Array {
  const reader = new BitReader(bytes);
  const cells = new Uint16Array(reader.count(3));
  for (let at = 0; at < cells.length; at++) cells[at] = (reader.uint() << 2) | reader.bits(2);
  return cells;
}

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** As `structuredClone` does, it keeps only the standard kinds of error. */
function reviveError([name, message]: unknown[]): Error {
  const kind = ERRORS.find((known) => known.name === name) ?? Error;
  return new kind(typeof message === 'string' ? message : '');
}

/** devalue refuses a field named `__proto__`, which the JSON of a map can hold. */
const entriesIfOdd = (value: unknown) =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, '__proto__') && Object.entries(value);

/** UTF-8 cannot hold half of a surrogate pair, but JSON can. */
const escapeSurrogates = (json: string) =>
  json.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);

/** Makes devalue write a part that is reached twice out twice. */
const UNSHARED: Operations = { operations: { identify: () => Symbol('part') } };

/**
 * - `shared`: a part that is reached twice stays one part, so cycles are kept.
 * - `lasting`: the same, for a value whose arrays of cells never change.
 * - `tree`: every part is written out, so that the value is no larger than its bytes suggest.
 */
export type ValueForm = 'shared' | 'lasting' | 'tree';

/** If it throws, it has written nothing. */
export function writeValue(writer: BitWriter, value: unknown, form: ValueForm = 'shared'): void {
  const arrays: Uint16Array[] = [];
  const reducers = {
    Cells(part: unknown) {
      if (!(part instanceof Uint16Array)) return false;
      arrays.push(part);
      return arrays.length;
    },
    Error: (part: unknown) => part instanceof Error && [part.name, part.message],
    Entries: entriesIfOdd,
  };
  const json = stringify(value, reducers, form === 'tree' ? UNSHARED : undefined);
  writer.uint(arrays.length);
  for (const cells of arrays) writer.bytes(form === 'lasting' ? encodeLastingCells(cells) : encodeCells(cells));
  writer.text(escapeSurrogates(json));
}

/**
 * Reads a value as far as devalue's text, and what turns that into the value. `beforeArrays` is told how many arrays of
 * cells it has, before any is made.
 */
export function readEncoded(
  reader: BitReader,
  beforeArrays?: (count: number) => void,
): { json: string; revivers: Revivers } {
  const length = reader.count(8);
  beforeArrays?.(length);
  const arrays = Array.from({ length }, () => decodeCells(reader.bytes()));
  const revivers = {
    Cells: (number: unknown) => (typeof number === 'number' ? arrays[number - 1] : undefined),
    Error: reviveError,
  };
  return { json: reader.text(), revivers };
}

/** Reads a value that the server wrote. */
export function readValue(reader: BitReader): unknown {
  const { json, revivers } = readEncoded(reader);
  return parse(json, { ...revivers, Entries: Object.fromEntries });
}
