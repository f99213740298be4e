import { MapBuilder, cellIndex, finish } from '@gable/core';
import { gridOf } from '@gable/physics-worker';
import { lightChunk } from '@gable/plugin-lights/worker';
import { describe, expect, test } from 'vitest';

/** Two closed rooms side by side, with a red lamp in the first, wherever `x` and `y` put them among the chunks. */
function rooms(x, y, change = () => {}) {
  const map = new MapBuilder();
  map.palette.define({ name: 'red', colour: '#ff0000', glow: 1 });
  const fill = (from, to, block) => map.fill([x + from[0], y + from[1], from[2]], [x + to[0], y + to[1], to[2]], block);
  fill([0, 0, 0], [24, 5, 8], 'stone');
  fill([1, 1, 1], [6, 4, 7], 'air');
  fill([8, 1, 1], [23, 4, 7], 'air');
  fill([4, 1, 4], [4, 1, 4], 'red');
  change(fill);
  const grid = gridOf(map.build());
  return (dx, dy, z) => {
    const { colours, sky } = finish(lightChunk(grid, [(x + dx) >> 5, (y + dy) >> 5, z >> 5], 10));
    const at = cellIndex(x + dx, y + dy, z);
    return { red: colours[at * 4], green: colours[at * 4 + 1], sky: sky[at] };
  };
}

test('a lamp lights its room in its colour, less with distance, and nothing behind a wall', () => {
  const at = rooms(0, 0);
  expect(at(5, 1, 4)).toMatchObject({ green: 0, sky: 0 });
  expect(at(5, 1, 4).red).toBeGreaterThan(at(1, 4, 1).red);
  expect(at(1, 4, 1).red).toBeGreaterThan(50);
  expect([at(8, 1, 4).red, at(4, 6, 4)]).toEqual([0, { red: 0, green: 0, sky: 255 }]);
});

test('light goes through a doorway and through glass, and daylight fades away from a window', () => {
  const at = rooms(0, 0, (fill) => [fill([7, 1, 4], [7, 2, 4], 'air'), fill([24, 2, 4], [24, 2, 4], 'glass')]);
  expect(at(9, 1, 4).red).toBeGreaterThan(at(8, 4, 7).red);
  expect(at(8, 1, 7).red).toBeGreaterThan(0);
  expect([23, 20, 12].map((x) => at(x, 2, 4).sky)).toEqual([198, 113, 0]);
});

test('a roof of stairs keeps the daylight out, and leaves or an island high up do not', () => {
  const roofed = (block, height = 5) =>
    rooms(0, 0, (fill) => [fill([-20, 5, -20], [40, 5, 30], 'air'), fill([-20, height, -20], [40, height, 30], block)])(
      14,
      1,
      4,
    ).sky;
  expect([roofed('stairs'), roofed('leaves'), roofed('stone', 20)]).toEqual([0, 255, 255]);
});

test('the light is the same wherever the edges of chunks fall', () => {
  const open = (fill) => [fill([7, 1, 4], [7, 2, 4], 'air'), fill([12, 5, 4], [12, 5, 4], 'air')];
  const sample = (at) => [3, 5, 6, 9, 12, 15].flatMap((x) => [1, 4].map((y) => at(x, y, 4)));
  for (const [x, y] of [
    [27, 30],
    [-5, -2],
    [-44, 13],
  ])
    expect(sample(rooms(x, y, open))).toEqual(sample(rooms(0, 0, open)));
});

describe('lamps that are close together', () => {
  const shifts = [0, 1, 2, 3];
  const noLamp = (fill) => fill([4, 1, 4], [4, 1, 4], 'air');

  test.for(shifts)('each light their own side of a wall (shifted by %i)', (shift) => {
    const at = rooms(shift, 0, (fill) => [
      noLamp(fill),
      fill([6, 2, 4], [6, 2, 4], 'red'),
      fill([8, 2, 4], [8, 2, 4], 'red'),
    ]);
    expect(at(5, 2, 4).red).toBeGreaterThan(0);
    expect(at(9, 2, 4).red).toBe(at(5, 2, 4).red);
  });

  test('add up, the same wherever they stand', () => {
    const lit = (shift) => rooms(shift, shift, (fill) => fill([5, 1, 4], [5, 1, 4], 'red'))(2, 3, 2).red;
    expect(lit(0)).toBeGreaterThan(rooms(0, 0)(2, 3, 2).red);
    expect(new Set(shifts.map(lit)).size).toBe(1);
  });

  test.for(shifts)('leave a lamp behind a wall of them as bright as it was (shifted by %i)', (shift) => {
    const lone = (fill) => fill([8, 2, 4], [8, 2, 4], 'red');
    const at = rooms(shift, 0, (fill) => [lone(fill), fill([6, 1, 1], [6, 4, 7], 'red')]);
    expect(at(10, 2, 4).red).toBe(rooms(shift, 0, lone)(10, 2, 4).red);
  });

  test('light both rooms as a mass that goes through the wall', () => {
    const at = rooms(2, 0, (fill) => [noLamp(fill), fill([6, 1, 4], [8, 3, 6], 'red')]);
    expect(at(3, 2, 5).red).toBeGreaterThan(0);
    expect(at(11, 2, 5).red).toBe(at(3, 2, 5).red);
  });

  test('cost one spread of light for each 16 of a lake', () => {
    const map = new MapBuilder();
    map.fill([0, 0, 0], [31, 0, 31], 'lamp');
    const pauses = [...lightChunk(gridOf(map.build()), [0, 0, 0], 10)];
    expect(pauses.length).toBeLessThanOrEqual(2 + (32 * 32) / 16);
  });
});
