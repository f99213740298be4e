import { GableError, eachPacked, finish } from '@gable/core';
import { readVox, writeVox } from '@gable/plugin-vox';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import independentReader from 'vox-reader';
import { chunk, group, layer, model, shape, transform, voxFile } from '../support/vox-files.js';
import { SEEDED, boxes, cellsIn, worldOf } from '../support/worlds.js';

function cellsOf({ chunks, palette }) {
  const cells = [];
  for (const [key, packed] of chunks)
    eachPacked(key, packed, (x, y, z, block) => cells.push(`${x} ${y} ${z} ${palette[block].colour}`));
  return cells.sort();
}
const read = (chunks, version, shrink) => cellsOf(finish(readVox(voxFile(chunks, version), shrink)));
const dot = (colour = 1) => model([1, 1, 1], [[0, 0, 0, colour]]);

const scattered = Array.from({ length: 17_000 }, (_, index) => index + 2);

describe('reading', () => {
  test('a lone model stands on y = 0 with Z turned to Y, in the default palette', () => {
    expect(
      read([
        model(
          [2, 2, 4],
          [
            [0, 0, 0, 1],
            [1, 0, 0, 2],
            [0, 1, 0, 216],
            [0, 0, 3, 255],
          ],
        ),
        chunk('WHAT', 1, 2),
      ]),
    ).toEqual(['-1 0 -1 #ee0000', '-1 0 0 #ffffff', '-1 3 0 #111111', '0 0 0 #ffffcc']);
  });

  test("a parent's rotation turns its child's translation, and turns cell centres", () => {
    const quarterAboutZ = String(1 | (0 << 2) | 16);
    const scene = [
      model(
        [2, 1, 1],
        [
          [0, 0, 0, 1],
          [1, 0, 0, 2],
        ],
      ),
      transform(0, 1, [{ _r: quarterAboutZ, _t: '10 0 5' }]),
      group(1, 2),
      transform(2, 3, [{ _t: '3 0 0' }]),
      shape(3, [0]),
    ];
    expect(read(scene)).toEqual(['9 5 -3 #ffffff', '9 5 -4 #ffffcc']);
  });

  test('hidden nodes and layers are left out, the earliest frame counts, and a model may be placed twice', () => {
    const placed = [
      [[{ _t: '1 0 0' }]],
      [[{ _t: '2 0 0' }], { _hidden: '1' }],
      [[{ _t: '3 0 0' }], { layer: 4 }],
      [
        [
          { _t: '4 0 0', _f: '9' },
          { _t: '5 0 0', _f: '2' },
        ],
      ],
    ];
    const scene = [
      dot(2),
      dot(1),
      transform(0, 1),
      group(1, 2, 3, 4, 5),
      ...placed.map((rest, index) => transform(index + 2, 9, ...rest)),
      shape(9, [0, { _f: '3' }], [1]),
      layer(4, { _hidden: '1' }),
    ];
    expect(read(scene)).toEqual(['1 0 -1 #ffffff', '5 0 -1 #ffffff']);
  });

  test('where models overlap, the later wins in version 150 and the earlier in 200', () => {
    const scene = [dot(1), dot(2), group(0, 1, 2), shape(1, [0]), shape(2, [1])];
    expect([read(scene, 150), read(scene, 200)]).toEqual([['0 0 -1 #ffffcc'], ['0 0 -1 #ffffff']]);
  });

  test('shrinking keeps thin walls, and takes the colour of most', () => {
    const wall = [...cellsIn([0, 0, 0], [7, 0, 3])].map(([x, y, z]) => [x, y, z, z === 0 ? 2 : 1]);
    expect(read([model([8, 1, 4], wall)], 150, 4)).toEqual(['-1 0 -1 #ffffff', '0 0 -1 #ffffff']);
  });

  test.for([
    ['a cycle: node 0 contains itself', [dot(), transform(0, 1), group(1, 0)]],
    ['nested more than 256 deep', [dot(), ...Array.from({ length: 300 }, (_, id) => transform(id, id + 1))]],
    [
      'unfolds to more than 1000000 nodes',
      [dot(), ...Array.from({ length: 60 }, (_, id) => group(id, id + 1, id + 1)), shape(60)],
    ],
    [
      'more than 16384 chunks',
      [
        dot(),
        group(0, ...scattered),
        ...scattered.map((id) => transform(id, 1, [{ _t: `${id * 32} 0 0` }])),
        shape(1, [0]),
      ],
    ],
    ['names model 5', [dot(), shape(0, [5])]],
    ['needs 8000000000 more bytes', [chunk('SIZE', 1, 1, 1), chunk('XYZI', 2e9)]],
    ['the limit is 2048 a side', [model([99_999, 1, 1], [])]],
    ['is no rotation', [dot(), transform(0, 1, [{ _r: '0' }]), shape(1, [0])]],
  ])('it refuses a file that has %s', ([cause, chunks]) => expect(() => read(chunks)).toThrow(cause));

  test('a mutated or cut-off file either loads or gives a clean error', () => {
    const file = voxFile([
      model(
        [3, 3, 3],
        [
          [0, 1, 2, 5],
          [2, 2, 2, 9],
        ],
      ),
      transform(0, 1),
      group(1, 2),
      transform(2, 3, [{ _t: '3 0 -7', _r: '17' }]),
      shape(3, [0]),
      layer(0, { _name: 'x' }),
    ]);
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.nat(file.length - 1), fc.nat(255)), { maxLength: 3 }),
        fc.option(fc.nat(file.length), { freq: 2 }),
        (changes, end) => {
          const bytes = Uint8Array.from(file.subarray(0, end ?? undefined));
          for (const [at, value] of changes) bytes[at] = value;
          try {
            expect(finish(readVox(bytes)).palette[0].name).toBe('air');
          } catch (error) {
            expect(error).toBeInstanceOf(GableError);
          }
        },
      ),
      { ...SEEDED, numRuns: 3000 },
    );
  });
});

describe('writing', () => {
  test('every cell comes back in its place and colour, also from a scene wider than 256', () => {
    fc.assert(
      fc.property(boxes(['stone', '#010203', 'sand', 'air'], 400, 5), (list) => {
        const map = worldOf(list).builder.build();
        expect(cellsOf(finish(readVox(writeVox(map).contents)))).toEqual(cellsOf(map));
      }),
      { ...SEEDED, numRuns: 20 },
    );
  });

  test('an independent reader sees the same voxels and colours', () => {
    const { contents, lost } = writeVox(
      worldOf([{ at: [5, 7, 2], size: [2, 1, 0], block: '#102030' }]).builder.build(),
    );
    const { size, xyzi, rgba } = independentReader(Buffer.from(contents));
    expect([size, xyzi.values.length, rgba.values[xyzi.values[0].i - 1], lost]).toEqual([
      { x: 3, y: 1, z: 2 },
      6,
      { r: 16, g: 32, b: 48, a: 255 },
      [],
    ]);
  });

  test('it says what it cannot carry', () => {
    const colours = Array.from({ length: 300 }, (_, x) => ({
      at: [x, 0, 0],
      size: [0, 0, 0],
      block: `#${(x * 999).toString(16).padStart(6, '0')}`,
    }));
    const map = worldOf([...colours, { at: [0, 1, 0], size: [0, 0, 0], block: 'slab' }]).builder.build({
      markers: [{ kind: 'spawn', position: [0, 0, 0] }],
      sections: { builder: {} },
    });
    expect(writeVox(map).lost.join(' ')).toMatch(
      /46 of the rarest.*became whole cubes.*kept only their colours.*Markers.*builder/,
    );
  });
});
