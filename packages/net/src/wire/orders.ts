import { type GableMap, check } from '@gable/core';
import type { Order } from '../protocol.ts';

const KINDS = [
  'ping',
  'welcome',
  'flush',
  'profile',
  'start-recording',
  'stop-recording',
  'chat',
  'role',
  'remove',
  'ban',
  'unban',
  'lock',
  'fetch',
  'release',
  'open',
  'options',
  'drop-overrides',
  'switch',
] as const satisfies readonly Order['kind'][];

/** Returns a copy of an order with only the fields of its kind. A map and option values are checked where they are used. */
export function checkOrder(given: unknown): Order {
  const order = check.record('An order', given);
  const kind = check.choice("An order's kind", order.kind, KINDS);
  const label = (field: string) => `The "${field}" of the order "${kind}"`;
  const text = (field: string) => check.text(label(field), order[field]);
  const flag = (field: string) => check.boolean(label(field), order[field]);
  const record = (field: string) => check.record(label(field), order[field]);

  switch (kind) {
    case 'chat':
      return { kind, text: text('text') };
    case 'role':
      return {
        kind,
        player: text('player'),
        role: check.choice(label('role'), order.role, ['guest', 'editor', 'host']),
      };
    case 'remove':
    case 'ban':
    case 'unban':
      return { kind, player: text('player') };
    case 'lock':
      return { kind, locked: flag('locked') };
    case 'fetch':
      return { kind, session: flag('session'), ...(order.hold !== undefined && { hold: flag('hold') }) };
    case 'open':
      return { kind, map: record('map') as unknown as GableMap, play: flag('play'), level: flag('level') };
    case 'options': {
      const where = check.choice(label('where'), order.where, ['running', 'map']);
      return { kind, plugin: text('plugin'), values: record('values'), where };
    }
    case 'drop-overrides': {
      const names = Array.from(check.list(label('names'), order.names), (name) => check.text(label('names'), name));
      return { kind, plugin: text('plugin'), names };
    }
    case 'switch':
      return { kind, plugin: text('plugin'), on: flag('on') };
    default:
      return { kind };
  }
}
