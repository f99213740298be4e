import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROW, Tiles } from '../../packages/plugins/terrain/dist/tiles.js';

const near = (reach) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -reach, max: reach })));

test('the tiles give each chunk once, and never before one that could hide it', () => {
  const change = fc.tuple(near(5), fc.boolean(), near(200));
  fc.assert(
    fc.property(fc.array(change, { minLength: 30, maxLength: 90 }), (changes) => {
      const tiles = new Tiles();
      const held = new Set();
      for (const [coords, present, origin] of changes) {
        const corner = coords.map((part) => part * 32);
        tiles.set(corner, present ? Int32Array.from({ length: ROW }, (_, at) => corner[at] ?? 0) : undefined);
        held[present ? 'add' : 'delete'](corner.join());
        tiles.sortFrom(origin);
        const drawn = tiles.nearestFirst.flatMap((tile) =>
          Array.from({ length: tile.size }, (_, at) => [...tile.rowsFrom(origin).subarray(at * ROW, at * ROW + 3)]),
        );
        expect(drawn.map(String).sort()).toEqual([...held].sort());
        const hides = (front, back) =>
          front.every((part, axis) => (part - (origin[axis] & -32)) * (back[axis] - part) >= 0);
        expect(drawn.some((back, at) => drawn.slice(at + 1).some((front) => hides(front, back)))).toBe(false);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
