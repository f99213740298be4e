import { expect, test } from 'vitest';
import { Outbox } from '../../packages/core/dist/supervisor/outbox.js';

const input = (payload, port = 'dial') => ({ kind: 'input', plugin: 'a', port, payload });
const command = (payload, port = 'order') => ({ kind: 'command', plugin: 'a', port, payload });
const move = (x) => ({ kind: 'vector', name: 'move', value: [x, 0, 0] });

function sent(...messages) {
  const outbox = new Outbox();
  for (const message of messages) outbox.push(message);
  return outbox.take();
}

test('commands keep their order', () => {
  expect(sent(command(1), command(2), command(3))).toEqual([command(1), command(2), command(3)]);
});

test('only the latest value of each input goes', () => {
  expect(sent(input(1), input(5, 'other'), input(2))).toEqual([input(2), input(5, 'other')]);
});

test('a command sees the input as it was when the command was sent', () => {
  expect(sent(input(1), command(0), input(2))).toEqual([input(1), command(0), input(2)]);
});

test('a direction keeps its starts and stops, and only its latest value between them', () => {
  expect(sent(move(1), move(0.5), move(0), move(-1))).toEqual([move(0.5), move(0), move(-1)]);
});

test('a message that was taken is never changed or sent again', () => {
  const outbox = new Outbox();
  outbox.push(input(1));
  const first = outbox.take();
  outbox.push(input(2));
  expect([first, outbox.take(), outbox.take()]).toEqual([[input(1)], [input(2)], []]);
});

test('a flooded port is refused by name until the outbox is emptied, and other ports go on', () => {
  const outbox = new Outbox();
  for (let count = 0; count < 10_000; count++) outbox.push(command(count));
  expect(() => outbox.push(command(0))).toThrow('Port "a.order" has 10000 messages waiting');
  outbox.push(command(0, 'other'));
  expect(outbox.take()).toHaveLength(10_001);
  expect(() => outbox.push(command(0))).not.toThrow();
});
