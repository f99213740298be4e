import * as check from '../check.ts';
import type { Message } from '../exchange/protocol.ts';
import { checkPlayer } from './guests.ts';

const KINDS = [
  'input',
  'command',
  'request',
  'button',
  'vector',
  'options',
  'switch',
  'join',
  'leave',
  'waiting',
] as const;

/** Checks a message that comes from outside, as far as that can be done without the build. Payloads have no type to check. */
export function checkMessage(given: unknown): Message {
  const message = check.record('A message', given);
  const kind = check.choice("A message's kind", message.kind, KINDS);
  const field = (name: string, parse: (label: string, value: unknown) => unknown) =>
    parse(`The "${name}" of a message of the kind "${kind}"`, message[name]);

  if (message.from !== undefined || kind === 'leave') field('from', check.text);
  switch (kind) {
    case 'input':
    case 'command':
    case 'request':
      field('plugin', check.text);
      field('port', check.text);
      break;
    case 'button':
      field('name', check.text);
      field('down', check.boolean);
      break;
    case 'vector':
      field('name', check.text);
      field('value', check.vector);
      break;
    case 'options':
      field('plugin', check.text);
      field('values', check.record);
      if (message.overrides !== undefined) check.json('An override', field('overrides', check.record));
      if (message.dropped !== undefined) field('dropped', check.list);
      break;
    case 'switch':
      field('plugin', check.text);
      field('on', check.boolean);
      break;
    case 'waiting':
      field('players', check.list);
      break;
    case 'join':
      checkPlayer({ id: message.from, name: message.name });
  }
  return message as unknown as Message;
}
