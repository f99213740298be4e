/** Reads the inputs of a recording of version 1, where each value that JSON lacks is `{ $: its type, v: its contents }`. */
import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { fromBase64 } from '../map/chunk-text.ts';

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
};

/** The lists and objects round a payload, which do not count towards its depth. */
const WRAPPING = 4;

export const decodeVersion1 = (inputs: unknown): unknown => decode(check.json('inputs', inputs, -WRAPPING));

function decode(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(decode);
  if (!('$' in value)) return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, decode(part)]));
  const { $: type, v: contents } = value as { $: string; v: never };
  const bytes = () => Uint8Array.from(fromBase64(contents), (character) => character.charCodeAt(0)).buffer;
  if (Object.hasOwn(ARRAYS, type)) return new ARRAYS[type as 'Uint8Array'](bytes());
  switch (type) {
    case 'undefined':
      return undefined;
    case 'bigint':
      return BigInt(contents);
    case 'number':
      return Number(contents);
    case 'Date':
      return new Date(contents);
    case 'ArrayBuffer':
      return bytes();
    case 'Set':
      return new Set(decode(contents) as []);
    case 'Map':
      return new Map(decode(contents) as []);
    case 'Object':
      return Object.fromEntries(decode(contents) as []);
    default:
      throw new GableError(`It holds a value of the unknown type "${type}".`);
  }
}
