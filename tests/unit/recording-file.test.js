import { emptyMap } from '@gable/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRecording, writeRecording } from '../../packages/core/dist/supervisor/recording-file.js';

const recordingOf = (...messages) => ({
  build: { id: 'abc', rapier: 'default' },
  start: { map: emptyMap(), options: { a: { speed: 2 } }, active: ['physics', 'a'] },
  inputs: [[1, messages]],
  hashes: [5, 2 ** 32 - 1],
});
const carrying = (payload) => recordingOf({ kind: 'command', plugin: 'a', port: 'order', payload });
const reread = (recording) => readRecording(writeRecording(recording));
const payloadIn = ({ inputs }) => inputs[0][1][0].payload;

test('a recording is read as it was written', () => {
  const recording = recordingOf({ kind: 'button', name: 'jump', down: true });
  expect(reread(recording)).toMatchObject(recording);
});

test.for([
  ['undefined', { missing: undefined }],
  ['odd numbers', [-0, NaN, Infinity, -Infinity, 10n ** 30n]],
  ['a patch', new Map([[2 ** 47, Uint16Array.of(0, 1, 65535)]])],
  ['a part of a buffer', Float32Array.of(1, 2, 3).subarray(1)],
  ['a set, a date and a buffer', [new Set([1]), new Date(5), Uint8Array.of(1, 2).buffer]],
  ['what looks like a tag', { $: 'Map', v: ['Date', 0] }],
])('a payload keeps %s', ([, payload]) => {
  expect(payloadIn(reread(carrying(payload)))).toStrictEqual(payload);
});

test('a payload keeps any structured data', () => {
  const anything = fc.anything({ key: fc.stringMatching(/^[$a-z]{0,3}$/), withMap: true, withTypedArray: true });
  const property = fc.property(anything, (payload) => {
    expect(payloadIn(reread(carrying(payload)))).toEqual(payload);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a file that is cut off, newer or out of order is refused with its cause', () => {
  const text = writeRecording(carrying(1));
  expect(() => readRecording(text.slice(0, -40))).toThrow('It is damaged or cut off');
  expect(() => readRecording(JSON.stringify({ ...JSON.parse(text), version: 99 }))).toThrow('Update Gable');
  expect(() => reread({ ...carrying(1), inputs: [[3, []]] })).toThrow("An input's tick must be");
  expect(() => reread(recordingOf({ kind: 'buton' }))).toThrow('Did you mean "button"?');
});
