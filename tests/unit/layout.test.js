import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PLACES } from '../../packages/ui/dist/api.js';
import { placeAll, placeMost } from '../../packages/ui/dist/layout/solve.js';

/** A panel's text wraps, so it grows taller as it narrows. A HUD keeps its size. */
const boxOf = ({ place, scrolls, width, height }) => ({
  place,
  scrolls,
  sizeWithin(limit) {
    if (!scrolls) return { width, height };
    const narrowed = Math.min(width, limit.width);
    return { width: narrowed, height: Math.min(Math.ceil((height * width) / narrowed), limit.height) };
  },
});

const anyBox = fc
  .record({
    place: fc.constantFrom(...PLACES),
    scrolls: fc.boolean(),
    width: fc.integer({ min: 1, max: 700 }),
    height: fc.integer({ min: 1, max: 500 }),
  })
  .map(boxOf);
const anyArea = fc.record({ width: fc.integer({ min: 296, max: 1900 }), height: fc.integer({ min: 296, max: 1100 }) });

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test('whatever the boxes and the screen, those that are placed are on it and apart', () => {
  const property = fc.property(fc.array(anyBox, { maxLength: 16 }), anyArea, (boxes, area) => {
    const spots = [...placeMost(boxes, boxes.toReversed(), area).values()];
    const outside = spots.filter(
      ({ x, y, width, height }) => x < 0 || y < 0 || x + width > area.width || y + height > area.height,
    );
    expect(outside).toEqual([]);
    expect(spots.filter((spot) => spots.some((other) => other !== spot && overlap(spot, other)))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('with room to spare, boxes are at their places, and those of one place stack', () => {
  const boxes = ['top-left', 'top-left', 'bottom-right', 'centre'].map((place) =>
    boxOf({ place, scrolls: true, width: 100, height: 40 }),
  );
  expect([...placeAll(boxes, { width: 800, height: 600 }).values()]).toMatchObject([
    { x: 0, y: 0 },
    { x: 0, y: 48 },
    { x: 700, y: 560 },
    { x: 350, y: 280 },
  ]);
});
