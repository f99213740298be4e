import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sameData } from '../../packages/core/dist/data.js';
import { SlowComparison } from '../../packages/physics-worker/dist/sim/slow-comparison.js';

const key = fc.constantFrom('a', 'b');
const small = fc.anything({ key, values: [fc.constantFrom(null, 0, 1)], maxDepth: 3, maxKeys: 2 });

function compared(a, b, step) {
  const comparison = new SlowComparison(a, b);
  for (;;) {
    const outcome = comparison.advance(step);
    if (outcome !== 'unfinished') return outcome === 'same';
  }
}

test('in steps of any size it agrees with a comparison of the sorted text, and so does the quick one', () => {
  const textOf = (value) => JSON.stringify(value, ['a', 'b']);
  const property = fc.property(small, small, fc.integer({ min: 1, max: 5 }), (a, b, step) => {
    const same = textOf(a) === textOf(b);
    expect(compared(a, b, step)).toBe(same);
    expect(sameData(a, b)).toBe(same);
    expect(compared(a, structuredClone(a), step)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
