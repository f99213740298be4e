import { check } from '@gable/core';
import { expect, test } from 'vitest';
import { payloadsFor } from '../../packages/cli/dist/verify/online/payloads.js';

test('payloads are found for a nested schema with no example, and each of them has passed it', () => {
  function schema(given) {
    const { how, colour, at } = check.record('It', given);
    return {
      how: check.choice('how', how, ['gently', 'loudly']),
      colour: check.colour('colour', colour),
      at: { cell: check.cell('cell', check.record('at', at).cell) },
    };
  }
  const payloads = payloadsFor(schema, [], []);
  expect(payloads.map(schema)).toEqual(payloads);
  expect(new Set(payloads.map(({ how }) => how))).toEqual(new Set(['gently', 'loudly']));
});

test('the fields of an example that the schema hands on unread are varied too', () => {
  const payloads = payloadsFor((given) => check.record('It', given), [{ name: 'Ada' }], []);
  expect(payloads).toContainEqual({ name: null });
});

test('the search ends for a schema that takes nothing', () => {
  expect(payloadsFor((given) => check.refuse('It', 'nothing', given), [], [])).toEqual([]);
});
