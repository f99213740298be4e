import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { fromBase64, toBase64 } from '../map/chunk-text.ts';
import { parseDocument, readMap } from '../map/read.ts';
import { writeMap } from '../map/write.ts';
import type { Values } from '../plugin/options.ts';
import type { Message, Start } from './protocol.ts';

export interface Recording {
  readonly build: { readonly id: string; readonly rapier: string };
  readonly start: Start;
  /** The messages of each exchange, with the number of ticks that had run before them. */
  readonly inputs: readonly (readonly [ticks: number, messages: readonly Message[]])[];
  /** Of the state after each tick. */
  readonly hashes: readonly number[];
}

const FORMAT = 'gable-recording';
const VERSION = 1;
const KINDS = ['input', 'command', 'request', 'button', 'vector', 'options', 'switch'];

export function writeRecording({ build, start, inputs, hashes }: Recording): string {
  const { options, active } = start;
  const map = writeMap(start.map);
  return `${JSON.stringify({ format: FORMAT, version: VERSION, build, options, active, map, hashes, inputs: encode(inputs) })}\n`;
}

export function readRecording(contents: Uint8Array | string): Recording {
  const file = parseDocument(contents, FORMAT, VERSION, 'Gable recording');
  const build = check.record('build', file.build);
  const options = check.record('options', file.options);
  const hashes = check.list('hashes', file.hashes).map((hash) => check.integer('A hash', hash, 0, 2 ** 32));
  let earliest = 0;
  const inputs = check.list('inputs', decode(check.json('inputs', file.inputs))).map((entry) => {
    const [ticks, messages] = check.list('Each of inputs', entry, 2);
    earliest = check.integer("An input's tick", ticks, earliest, hashes.length);
    for (const message of check.list("An input's messages", messages)) {
      check.choice("A message's kind", check.record('A message', message).kind, KINDS);
    }
    return [earliest, messages as Message[]] as const;
  });
  return {
    build: { id: check.text('build.id', build.id), rapier: check.text('build.rapier', build.rapier) },
    start: {
      map: readMap(check.text('map', file.map)),
      options: Object.fromEntries(
        Object.entries(options).map(([id, values]) => [id, check.record(id, values) as Values]),
      ),
      active: check.list('active', file.active).map((id) => check.text('Each of active', id)),
    },
    inputs,
    hashes,
  };
}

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
};

/** Payloads may hold more than JSON does. Each such value becomes `{ $: its type, v: its contents }`. */
function encode(value: unknown): unknown {
  if (value === undefined) return { $: 'undefined' };
  if (typeof value === 'bigint') return { $: 'bigint', v: String(value) };
  if (Object.is(value, -0)) return { $: 'number', v: '-0' };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', v: String(value) };
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(encode);
  if (value instanceof Map || value instanceof Set) return { $: value.constructor.name, v: encode([...value]) };
  if (value instanceof Date) return { $: 'Date', v: value.getTime() };
  if (value instanceof ArrayBuffer) return { $: 'ArrayBuffer', v: toBase64(new Uint8Array(value)) };
  if (ArrayBuffer.isView(value)) {
    return { $: value.constructor.name, v: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) };
  }
  const entries = Object.entries(value).map(([key, part]) => [key, encode(part)]);
  return '$' in value ? { $: 'Object', v: entries } : Object.fromEntries(entries);
}

function decode(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(decode);
  if (!('$' in value)) return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, decode(part)]));
  const { $: type, v } = value as { $: string; v: never };
  const bytes = () => Uint8Array.from(fromBase64(v), (character) => character.charCodeAt(0)).buffer;
  if (Object.hasOwn(ARRAYS, type)) return new ARRAYS[type as 'Uint8Array'](bytes());
  switch (type) {
    case 'undefined':
      return undefined;
    case 'bigint':
      return BigInt(v);
    case 'number':
      return Number(v);
    case 'Date':
      return new Date(v);
    case 'ArrayBuffer':
      return bytes();
    case 'Set':
      return new Set(decode(v) as []);
    case 'Map':
      return new Map(decode(v) as []);
    case 'Object':
      return Object.fromEntries(decode(v) as []);
    default:
      throw new GableError(`It holds a value of the unknown type "${type}".`);
  }
}
