/** The packets that a player sends. */
import { GableError, check, messageOf } from '@gable/core';
import type { PlayerMessage, Step, Up } from '../protocol.ts';
import { BitReader, BitWriter, malformed } from './bits.ts';
import { checkOrder } from './orders.ts';
import { UntrustedValues } from './untrusted.ts';
import { writeValue } from './values.ts';

/** The most steps in one packet, which is more than a minute of them. */
export const MOST_STEPS = 4096;
/** The most messages in one packet. */
export const MOST_MESSAGES = 16_384;
/** The most characters in the name of a plugin, a port or an action. */
const LONGEST_NAME = 256;

const STEPS = 1;
const ORDER = 2;
const KINDS = ['vector', 'input', 'button', 'command', 'request'] as const;
const NO_MESSAGES: readonly PlayerMessage[] = [];

function writePayload(writer: BitWriter, what: string, payload: unknown): void {
  try {
    writeValue(writer, payload, 'tree');
  } catch (error) {
    const cause = error instanceof RangeError ? 'It contains itself, or is nested too deeply.' : messageOf(error);
    throw new GableError(`${what} cannot be sent to the server. ${cause}`);
  }
}

function writeMessage(writer: BitWriter, message: PlayerMessage): void {
  writer.uint(KINDS.indexOf(message.kind));
  if (message.kind === 'button') {
    writer.text(message.name);
    writer.flag(message.down);
    writer.flag(message.already ?? false);
  } else if (message.kind === 'vector') {
    writer.text(message.name);
    for (const part of message.value) writer.number(part);
  } else {
    writer.text(message.plugin);
    writer.text(message.port);
    if (message.kind === 'request') writer.int(message.id);
    writePayload(writer, `What port "${message.plugin}.${message.port}" was given`, message.payload);
  }
}

/** It throws a GableError for a payload that contains itself. */
export function encodeUp(up: Up): Uint8Array {
  const writer = new BitWriter();
  writer.bits(up.kind === 'steps' ? STEPS : ORDER, 8);
  if (up.kind === 'order') {
    writer.int(up.id);
    writePayload(writer, 'The order', up.order);
    return writer.take();
  }
  writer.uint(up.epoch);
  writer.uint(up.first);
  writer.uint(up.steps.length);
  for (const { tick, messages } of up.steps) {
    writer.flag(tick);
    writer.uint(messages.length);
    for (const message of messages) writeMessage(writer, message);
  }
  return writer.take();
}

function readName(reader: BitReader): string {
  const name = reader.text();
  if (name.length > LONGEST_NAME) throw malformed(`A name in it has more than ${LONGEST_NAME} characters.`);
  return name;
}

function readMessage(reader: BitReader, values: UntrustedValues): PlayerMessage {
  const kind = KINDS[reader.uint()];
  if (!kind) throw malformed('A message in it is of no known kind.');
  const name = readName(reader);
  if (kind === 'button') {
    const down = reader.flag();
    return reader.flag() ? { kind, name, down, already: true } : { kind, name, down };
  }
  if (kind === 'vector') {
    const value = check.vector("An action's vector", [reader.number(), reader.number(), reader.number()]);
    return { kind, name, value };
  }
  const port = readName(reader);
  if (kind !== 'request') return { kind, plugin: name, port, payload: values.read(reader) };
  const id = reader.int();
  return { kind, id, plugin: name, port, payload: values.read(reader) };
}

function readSteps(reader: BitReader): Up {
  const epoch = reader.uint();
  const first = reader.uint();
  const count = reader.count(2);
  if (count > MOST_STEPS) throw malformed(`It has more than ${MOST_STEPS} steps.`);
  const steps: Step[] = [];
  const values = new UntrustedValues();
  let allMessages = 0;
  for (let step = 0; step < count; step++) {
    const tick = reader.flag();
    const length = reader.count(4);
    allMessages += length;
    if (allMessages > MOST_MESSAGES) throw malformed(`It has more than ${MOST_MESSAGES} messages.`);
    const messages: PlayerMessage[] = [];
    for (let at = 0; at < length; at++) messages.push(readMessage(reader, values));
    steps.push({ messages: length > 0 ? messages : NO_MESSAGES, tick });
  }
  return { kind: 'steps', epoch, first, steps };
}

function readOrder(reader: BitReader): Up {
  const id = reader.int();
  return { kind: 'order', id, order: checkOrder(new UntrustedValues().read(reader)) };
}

/**
 * Reads a packet that anyone may have written, and throws a GableError unless all of it has the right shape. The time
 * and the memory that it takes are in proportion to its length.
 */
export function decodeUp(bytes: Uint8Array): Up {
  const reader = new BitReader(bytes);
  const kind = reader.bits(8);
  if (kind !== STEPS && kind !== ORDER) throw malformed('It is of no known kind.');
  const up = kind === STEPS ? readSteps(reader) : readOrder(reader);
  if (reader.left >= 8) throw malformed('It goes on after its end.');
  return up;
}

/** What can be told from the head of a packet that is not taken: that it has steps, or the id of its order. */
export function peekUp(bytes: Uint8Array): 'steps' | number | undefined {
  try {
    const reader = new BitReader(bytes);
    const kind = reader.bits(8);
    if (kind === STEPS) return 'steps';
    return kind === ORDER ? reader.int() : undefined;
  } catch {
    return undefined;
  }
}
