import { GableError, MapBuilder } from '@gable/core';
import { MOST_STEPS, decodeDown, decodeUp, encodeDown, encodeUp } from '@gable/net/host';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BitReader, BitWriter } from '../../packages/net/dist/wire/bits.js';

const SEEDED = { seed: 11, numRuns: 200 };

const stepsOf = (...messages) => ({ kind: 'steps', epoch: 1, first: 1, steps: [{ messages, tick: true }] });
const commandOf = (payload) => ({ kind: 'command', plugin: 'trial', port: 'go', payload });
const sentUp = (payload) => decodeUp(encodeUp(stepsOf(commandOf(payload)))).steps[0].messages[0].payload;
const sentDown = (value) => decodeDown(encodeDown({ kind: 'answer', id: 1, value })).value;

/** A packet with one command, whose payload is this text of devalue's. */
function packetWith(json) {
  const writer = new BitWriter();
  writer.bits(1, 8);
  for (const number of [1, 1, 1]) writer.uint(number);
  writer.flag(true);
  for (const number of [1, 3]) writer.uint(number);
  for (const name of ['trial', 'go']) writer.text(name);
  writer.uint(0);
  writer.text(json);
  return writer.take();
}

test('numbers come back to the bit, wherever they lie in the stream', () => {
  const whole = fc.oneof(
    fc.nat(5000),
    fc.maxSafeNat().map((value) => Math.floor(value / 4)),
  );
  const property = fc.property(fc.array(fc.tuple(whole, fc.oneof(fc.double(), fc.float(), fc.integer()))), (pairs) => {
    const writer = new BitWriter();
    for (const [natural, any] of pairs) {
      writer.uint(natural);
      writer.int(0 - natural);
      writer.number(any);
    }
    const reader = new BitReader(writer.take());
    const read = pairs.map(() => [reader.uint(), reader.int(), reader.number()]);
    expect(read).toEqual(pairs.map(([natural, any]) => [natural, 0 - natural, any]));
  });
  fc.assert(property, SEEDED);
});

test('a payload arrives as structuredClone would copy it, in both directions', () => {
  const everything = { withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true };
  const key = fc.string().filter((name) => name !== '__proto__');
  const property = fc.property(fc.anything({ ...everything, withBoxedValues: true, key }), (payload) => {
    expect(sentUp(payload)).toStrictEqual(structuredClone(payload));
    expect(sentDown(payload)).toStrictEqual(structuredClone(payload));
  });
  fc.assert(property, SEEDED);
});

test.each([
  ['undefined', undefined],
  ['odd numbers', [-0, NaN, -Infinity, 2n ** 70n, { at: [-0, 0.1, NaN] }]],
  ['text that UTF-8 cannot hold', ['\ud800', '\ufeffa', 'a😀\udc00']],
  ['an error', new RangeError('Too far.')],
  ['a part of a buffer', new Float32Array(9).fill(2).subarray(2, 5)],
  ['many zero cells', new Uint16Array(5000)],
  ['one large part many times over', Array(300).fill({ name: 'x'.repeat(300), cells: new Uint16Array(99) })],
])('%s crosses in both directions', (_name, payload) => {
  expect(sentUp(payload)).toStrictEqual(payload);
  expect(sentDown(payload)).toStrictEqual(payload);
});

test('the server can send a cycle, and a field named __proto__ as a plain field', () => {
  const ring = JSON.parse('{ "__proto__": { "odd": 1 }, "next": [] }');
  ring.next.push(ring.next);
  const copy = sentDown(ring);
  expect(copy.next[0]).toBe(copy.next);
  expect(Object.keys(copy)).toEqual(['__proto__', 'next']);
  expect(copy.odd).toBeUndefined();
});

test('a player cannot send a cycle, and is told which port has it', () => {
  const ring = {};
  ring.next = ring;
  expect(() => sentUp(ring)).toThrow(/"trial.go".*contains itself/);
});

test('steps of every kind come back, and never with a sender', () => {
  const messages = [
    { kind: 'vector', name: 'move', value: [0.1, -0, 1] },
    { kind: 'button', name: 'jump', down: true, already: true },
    { kind: 'button', name: 'überspringen', down: false },
    { kind: 'input', plugin: 'cursor', port: 'aim', payload: null },
    { kind: 'request', id: 4, plugin: 'physics', port: 'get', payload: [1, 2, 3] },
    commandOf(undefined),
  ];
  const forged = messages.map((message) => ({ ...message, from: 'host' }));
  expect(decodeUp(encodeUp(stepsOf(...forged)))).toStrictEqual(stepsOf(...messages));
});

test('an order keeps only the fields of its kind, and one of the wrong shape is refused', () => {
  const sent = (order) => decodeUp(encodeUp({ kind: 'order', id: 2, order })).order;
  expect(sent({ kind: 'chat', text: 'Hi', from: 'host' })).toStrictEqual({ kind: 'chat', text: 'Hi' });
  expect(() => sent({ kind: 'chat', text: 1 })).toThrow('"text"');
  expect(() => sent({ kind: 'role', player: 'ada', role: 'king' })).toThrow('"role"');
  expect(() => sent({ kind: 'reboot' })).toThrow('kind');
  expect(() => sent(null)).toThrow(GableError);
});

test('a map crosses whole in both directions', () => {
  const builder = new MapBuilder();
  builder.fill([-40, 0, -40], [40, 3, 40], 'stone');
  const map = builder.build();
  const order = { kind: 'open', map, play: true, level: false };
  expect(decodeUp(encodeUp({ kind: 'order', id: 1, order })).order).toEqual(order);
  expect(decodeDown(encodeDown({ kind: 'welcome', map })).map).toEqual(map);
});

const doubling = (levels) => `[${Array.from({ length: levels }, (_, at) => `[${at + 1},${at + 1}]`).join()},0]`;
const nested = (levels) => `[${Array.from({ length: levels }, (_, at) => `[${at + 1}]`).join()},0]`;

test.each([
  ['a prototype', '[{"__proto__":1},{}]', '__proto__'],
  ['a prototype in entries', '[["Entries",1],[2],[3,4],"__proto__",{}]', 'Entries'],
  ['a huge sparse array', '[[-7,4000000000]]', 'far more data'],
  ['a huge typed array', '[["Uint8Array",1],4000000000]', 'malformed'],
  ['parts that double at each level', doubling(60), 'far more data'],
  ['one long text many times', `[[${Array(2000).fill(1).join()}],"${'x'.repeat(2000)}"]`, 'far more data'],
  ['a cycle', `[[0],"${'x'.repeat(100)}"]`, 'nested'],
  ['deep nesting', nested(200), 'nested'],
  ['nesting deeper than the stack', nested(50_000), 'malformed'],
  ['millions of empty objects', `[${'{},'.repeat(2_000_000)}0]`, 'more parts'],
  ['a long bigint', `[["BigInt","${'9'.repeat(5000)}"]]`, 'bigint'],
  ['a long bigint inside another part', `[["Cells",["BigInt","${'9'.repeat(5000)}"]]]`, 'lies in another'],
  ['a regular expression', '[["RegExp","a+","iv"]]', 'no server takes'],
  ['what cannot cross threads', '[["URLSearchParams","a=1"]]', 'no server takes'],
  ['text that is not JSON', '[{', 'malformed'],
])('a payload with %s is refused', (_name, json, cause) => {
  expect(() => decodeUp(packetWith(json))).toThrow(cause);
  expect(() => decodeUp(packetWith(json))).toThrow(GableError);
});

test('a packet with too many steps, a vector that is no number, or bytes to spare is refused', () => {
  const steps = Array(MOST_STEPS + 1).fill({ messages: [], tick: true });
  expect(() => decodeUp(encodeUp({ ...stepsOf(), steps }))).toThrow('steps');
  expect(() => decodeUp(encodeUp(stepsOf({ kind: 'vector', name: 'move', value: [NaN, 0, 0] })))).toThrow('vector');
  expect(() => decodeUp(Uint8Array.of(...encodeUp(stepsOf()), 0))).toThrow('after its end');
});

test('a damaged packet is either refused with a GableError, or is data that can cross threads', () => {
  const payload = { cells: Uint16Array.of(1, 2), map: new Map([[1, 'a']]), at: [0.5, 1, 2] };
  const good = [
    encodeUp(stepsOf(commandOf(payload), commandOf({ at: [0.5, 1] }), { kind: 'vector', name: 'a', value: [1, 2, 3] })),
    encodeUp({ kind: 'order', id: 1, order: { kind: 'options', plugin: 'a', values: payload, where: 'map' } }),
  ];
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(7)), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.constantFrom(...good), damage, fc.nat(3), (packet, flips, cut) => {
    const bytes = packet.slice(0, packet.length - (cut === 3 ? flips[0][0] % packet.length : 0));
    for (const [at, bit] of flips) bytes[at % bytes.length] ^= 1 << bit;
    try {
      structuredClone(decodeUp(bytes));
    } catch (error) {
      return error instanceof GableError;
    }
    return true;
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});
