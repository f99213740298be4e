import { parse, stringify } from 'devalue';
import * as check from '../check.ts';
import { GableError, messageOf } from '../errors.ts';
import type { Message, Start } from '../exchange/protocol.ts';
import { parseDocument, readMap } from '../map/read.ts';
import { writeMap } from '../map/write.ts';
import type { Values } from '../plugin/options.ts';
import { checkMessage } from './check-message.ts';
import { checkGuest } from './guests.ts';
import { decodeVersion1 } from './recording-version-1.ts';

/** Tells the recordings of one build from those of others. */
export interface BuildInfo {
  readonly id: string;
  readonly rapier: string;
}

export interface Recording {
  readonly build: BuildInfo;
  readonly start: Start;
  /** The messages of each exchange, with the number of ticks that had run before them. */
  readonly inputs: readonly (readonly [ticks: number, messages: readonly Message[]])[];
  /** Of the state after each tick. */
  readonly hashes: readonly number[];
}

const FORMAT = 'gable-recording';
/** Version 2 has guests and overrides, and holds its inputs as devalue's text, because payloads may be more than JSON. */
const VERSION = 2;

export function writeRecording({ build, start, inputs, hashes }: Recording): string {
  const { options, active, guests = [] } = start;
  const map = writeMap(start.map);
  const file = { format: FORMAT, version: VERSION, build, options, active, guests, map, hashes };
  return `${JSON.stringify({ ...file, inputs: encodeInputs(inputs) })}\n`;
}

export function readRecording(contents: Uint8Array | string): Recording {
  const file = parseDocument(contents, FORMAT, VERSION, 'Gable recording');
  const build = check.record('build', file.build);
  const options = Object.entries(check.record('options', file.options));
  const hashes = check.list('hashes', file.hashes).map((hash) => check.integer('A hash', hash, 0, 2 ** 32));
  const inputs = file.version === 1 ? decodeVersion1(file.inputs) : decodeInputs(file.inputs);
  return {
    build: { id: check.text('build.id', build.id), rapier: check.text('build.rapier', build.rapier) },
    start: {
      map: readMap(check.text('map', file.map)),
      options: Object.fromEntries(options.map(([id, values]) => [id, check.record(id, values) as Values])),
      active: check.list('active', file.active).map((id) => check.text('Each of active', id)),
      guests: check.list('guests', file.guests ?? []).map(checkGuest),
    },
    inputs: checkInputs(inputs, hashes.length),
    hashes,
  };
}

function encodeInputs(inputs: Recording['inputs']): string {
  try {
    return stringify(inputs);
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
  const inputs: [number, Message[]][] = [];
  for (const entry of check.list('inputs', given)) {
    const [ticks, messages] = check.list('Each of inputs', entry, 2);
    const earliest = inputs.at(-1)?.[0] ?? 0;
    const tick = check.integer("An input's tick", ticks, earliest, lastTick);
    inputs.push([tick, Array.from(check.list("An input's messages", messages), checkMessage)]);
  }
  return inputs;
}
