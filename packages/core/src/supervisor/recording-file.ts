import { parse, stringify } from 'devalue';
import * as check from '../check.ts';
import { GableError, messageOf } from '../errors.ts';
import { ON_SERVER } from '../exchange/players.ts';
import type { Message, Start } from '../exchange/protocol.ts';
import { parseDocument, readMap } from '../map/read.ts';
import { writeMap } from '../map/write.ts';
import type { Values } from '../plugin/options.ts';
import { checkMessage } from './check-message.ts';
import { checkPlayer } from './guests.ts';
import { decodeVersion1 } from './recording-version-1.ts';

/** Tells the recordings of one build from those of others. */
export interface BuildInfo {
  /** Tells this build from others. */
  readonly id: string;
  /** The build of Rapier that it runs: `default` or `simd`. */
  readonly rapier: string;
}

/** One exchange: the number of ticks that had run before it, its messages, and the level that it began with, if any. */
export type RecordedInput = readonly [ticks: number, messages: readonly Message[], level?: Start];

export interface Recording {
  readonly build: BuildInfo;
  readonly start: Start;
  readonly inputs: readonly RecordedInput[];
  /** Of the state after each tick. */
  readonly hashes: readonly number[];
}

const FORMAT = 'gable-recording';
/** Version 2 has guests, overrides and levels. It holds its inputs as devalue's text, because payloads may be more than JSON. */
const VERSION = 2;

export function writeRecording({ build, start, inputs, hashes }: Recording): string {
  const file = { format: FORMAT, version: VERSION, build, ...encodeStart(start), hashes };
  return `${JSON.stringify({ ...file, inputs: encodeInputs(inputs) })}\n`;
}

export function readRecording(contents: Uint8Array | string): Recording {
  const file = parseDocument(contents, FORMAT, VERSION, 'Gable recording');
  const build = check.record('build', file.build);
  const hashes = check.list('hashes', file.hashes).map((hash) => check.integer('A hash', hash, 0, 2 ** 32));
  const inputs = file.version === 1 ? decodeVersion1(file.inputs) : decodeInputs(file.inputs);
  return {
    build: { id: check.text('build.id', build.id), rapier: check.text('build.rapier', build.rapier) },
    start: decodeStart(file),
    inputs: checkInputs(inputs, hashes.length),
    hashes,
  };
}

function encodeStart({ options, active, guests = [], map, place }: Start) {
  return { options, active, guests, map: writeMap(map), ...(place && { onServer: true }) };
}

function decodeStart(fields: Record<string, unknown>): Start {
  const options = Object.entries(check.record('options', fields.options));
  return {
    map: readMap(check.text('map', fields.map)),
    options: Object.fromEntries(options.map(([id, values]) => [id, check.record(id, values) as Values])),
    active: check.list('active', fields.active).map((id) => check.text('Each of active', id)),
    guests: check.list('guests', fields.guests ?? []).map(checkPlayer),
    ...(fields.onServer === true && { place: ON_SERVER }),
  };
}

function encodeInputs(inputs: Recording['inputs']): string {
  const plain = inputs.map(([ticks, messages, level]) => [ticks, messages, ...(level ? [encodeStart(level)] : [])]);
  try {
    return stringify(plain);
  } catch (error) {
    throw new GableError(`A port was sent a payload that a recording cannot hold. ${messageOf(error)}.`);
  }
}

function decodeInputs(given: unknown): unknown {
  const text = check.text('inputs', given);
  try {
    return parse(text);
  } catch (error) {
    throw new GableError(`Its inputs are damaged (${messageOf(error)}).`);
  }
}

function checkInputs(given: unknown, lastTick: number): Recording['inputs'] {
  const inputs: RecordedInput[] = [];
  for (const entry of check.list('inputs', given)) {
    const [ticks, sent, level] = check.list('Each of inputs', entry, 3);
    const earliest = inputs.at(-1)?.[0] ?? 0;
    const tick = check.integer("An input's tick", ticks, earliest, lastTick);
    const messages = Array.from(check.list("An input's messages", sent), checkMessage);
    if (level === undefined) inputs.push([tick, messages]);
    else inputs.push([tick, messages, decodeStart(check.record("An input's level", level))]);
  }
  return inputs;
}
