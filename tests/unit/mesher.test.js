import { FACES, decodeQuad } from '@gable/plugin-terrain';
import { meshChunk } from '@gable/plugin-terrain/worker';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pages } from '../../packages/plugins/terrain/src/pages.ts';
import { SEEDED, boxes, cellsIn, worldOf } from '../support/worlds.js';

const step = (cell, axis, by) => cell.with(axis, cell[axis] + by);

/** Every face of a chunk, a cell at a time, straight from the definition. */
function naiveFaces(builder, corner) {
  const opaque = (cell) => builder.get(...cell) !== 0 && builder.palette.blocks[builder.get(...cell)].opacity === 1;
  const faces = [];
  for (const cell of cellsIn(
    corner,
    corner.map((part) => part + 31),
  )) {
    const block = builder.get(...cell);
    for (const [face, { axis, sign, u, v }] of block ? FACES.entries() : []) {
      const front = step(cell, axis, sign);
      if (opaque(front) || builder.get(...front) === block) continue;
      const shade = [
        [-1, -1],
        [1, -1],
        [-1, 1],
        [1, 1],
      ].map(([du, dv]) => {
        const [a, b, c] = [step(front, u, du), step(front, v, dv), step(step(front, u, du), v, dv)].map((other) =>
          opaque(other) ? 1 : 0,
        );
        if (!opaque(cell)) return 0;
        return a && b ? 3 : a + b + c;
      });
      faces.push([cell, face, block, shade].join(' '));
    }
  }
  return faces.sort();
}

function meshedFaces(grid, corner) {
  const mesh = meshChunk(grid, ...corner.map((part) => part >> 5));
  const faces = [];
  for (let index = 0; index < (mesh?.ends.at(-1) ?? 0); index++) {
    const { cell, face, size, block, shade } = decodeQuad(mesh.quads, index);
    const range = mesh.ends.findIndex((end) => index < end);
    expect(range).toBe(grid.palette.blocks[block].opacity < 1 ? 7 : face);
    const first = cell.map((part, axis) => part + corner[axis]);
    for (const one of cellsIn(first, step(step(first, FACES[face].u, size[0] - 1), FACES[face].v, size[1] - 1)))
      faces.push([one, face, block, shade].join(' '));
  }
  return faces.sort();
}

test('the mesher gives the faces of a naive one, with their blocks and shades, each once', () => {
  const corner = fc.tuple(...Array(3).fill(fc.constantFrom(-32, 0)));
  const blocks = ['stone', 'stone', 'sand', 'air', 'glass', 'water'];
  fc.assert(
    fc.property(fc.oneof(boxes(blocks), boxes(blocks, 4, 1), boxes(blocks, 34, 40)), corner, (list, at) => {
      const { builder, grid } = worldOf(list);
      expect(meshedFaces(grid, at).join('\n')).toBe(naiveFaces(builder, at).join('\n'));
    }),
    SEEDED,
  );
});

test('a solid chunk is six quads of eight bytes, and a buried one is none', () => {
  const solid = (size) =>
    meshChunk(
      worldOf([{ at: [-size, -size, -size], size: Array(3).fill(31 + size * 2), block: 'stone' }]).grid,
      0,
      0,
      0,
    );
  expect(solid(0).quads.byteLength).toBe(48);
  expect(solid(1)).toBeNull();
});

test('the worst chunk there is, a chequerboard, is meshed whole', () => {
  const cells = [...cellsIn([0, 0, 0], [31, 31, 31])].filter(([x, y, z]) => (x + y + z) % 2);
  expect(
    meshChunk(worldOf(cells.map((at) => ({ at, size: [0, 0, 0], block: 'stone' }))).grid, 0, 0, 0).ends.at(-1),
  ).toBe(cells.length * 6);
});

test('stairs on the ground leave out their buried faces', () => {
  const { quads, ends } = meshChunk(
    worldOf([
      { at: [0, -1, 0], size: [0, 0, 0], block: 'stone' },
      { at: [0, 0, 0], size: [0, 0, 0], block: 'stairs' },
    ]).grid,
    0,
    0,
    0,
  );
  const shown = Array.from({ length: ends.at(-1) }, (_, index) => decodeQuad(quads, index));
  expect(shown.map(({ face }) => face)).toEqual([0, 0, 1, 1, 3, 3, 4, 4, 5, 5]);
  expect(shown.filter(({ face }) => face === 0).map(({ size }) => size)).toEqual([
    [1, 0.5],
    [0.5, 0.5],
  ]);
});

test('pages never overlap, and all come back', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.option(fc.nat(), { freq: 2 })), { size: 'large' }),
      (moves) => {
        const pages = new Pages();
        const held = [];
        for (const [count, release] of moves) {
          if (release !== null && held.length > 0) pages.release(...held.splice(release % held.length, 1)[0]);
          const start = pages.take(count);
          expect(held.some(([other, length]) => start < other + length && other < start + count)).toBe(false);
          held.push([start, count]);
        }
        for (const run of held) pages.release(...run);
        expect(pages.end).toBe(0);
      },
    ),
    SEEDED,
  );
});
