import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectedAfter, spliced, splicesBetween } from '../../packages/net/dist/markers.js';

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

function send(sent, known, after) {
  const before = expectedAfter(known, sent);
  const change = { known, before, after, splices: splicesBetween(before, after) };
  sent.push(change);
  return change;
}

test("a lone editor's last list stands, however late each change is made and answered", () => {
  const shortLists = fc.array(fc.integer({ min: 0, max: 2 }).map(at), { maxLength: 3 });
  const steps = fc.array(fc.oneof(shortLists, fc.constantFrom('make', 'answer')), { maxLength: 30, size: 'max' });
  const stands = fc.property(steps, (given) => {
    let known = [];
    let last = [];
    const unanswered = [];
    const unmade = [];
    function make() {
      known = spliced(known, unmade.shift().splices);
    }
    for (const step of given) {
      if (step === 'make' && unmade.length > 0) make();
      if (step === 'answer' && unanswered.length > unmade.length) unanswered.shift();
      if (typeof step === 'string') continue;
      last = step;
      unmade.push(send(unanswered, known, step));
    }
    while (unmade.length > 0) make();
    expect(known).toEqual(last);
  });
  fc.assert(stands, { seed: 4, numRuns: 500 });
});

test("a change counts once beside another editor's, whether it has come back or not", () => {
  const sent = [];
  send(sent, [at(0)], [at(0), at(1)]);
  expect(expectedAfter([at(0), at(9)], sent)).toEqual([at(0), at(1), at(9)]);
  expect(expectedAfter([at(0), at(1), at(9)], sent)).toEqual([at(0), at(1), at(9)]);
});
