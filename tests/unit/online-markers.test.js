import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasAdded, spliced, splicesBetween } from '../../packages/net/dist/markers.js';

const at = (x) => ({ kind: 'place', position: [x, 0, 0] });
const lists = fc.array(fc.integer({ min: 0, max: 5 }).map(at));

test('the splices between two lists make the second of the first, also where markers are alike', () => {
  const remakes = fc.property(lists, lists, (before, after) => {
    expect(spliced(before, splicesBetween(before, after))).toEqual(after);
  });
  fc.assert(remakes, { seed: 3, numRuns: 300 });
});

test('many splices at one place keep their order', () => {
  const added = Array.from({ length: 50_000 }, (_, x) => at(x));
  const splices = added.map((marker) => ({ index: 0, removed: [], added: [marker] }));
  expect(spliced([], splices).every((marker, place) => marker === added[place])).toBe(true);
});

test('a change is known to be in a list by the markers that it adds', () => {
  const splices = splicesBetween([at(0)], [at(0), at(1)]);
  expect([hasAdded([at(0)], splices), hasAdded([at(0), at(1)], splices)]).toEqual([false, true]);
});
