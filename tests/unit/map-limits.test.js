import * as core from '@gable/core';
import {
  GableError,
  MapBuilder,
  PatchBuilder,
  chunkKey,
  component,
  emptyMap,
  readMap,
  unpackChunk,
  writeMap,
} from '@gable/core';
import { checkMap } from '@gable/core/host';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SEEDED } from '../support/worlds.js';

const near = (limit, spread = 2) => fc.integer({ min: limit - spread, max: limit + spread });

function nested(depth) {
  let value = 1;
  for (let level = 0; level < depth; level++) value = level % 2 === 0 ? [value] : { value };
  return value;
}

/** Whether the work was taken. Any error but a refusal fails the test. */
function isTaken(work) {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof GableError) return false;
    throw error;
  }
}

/** A file that holds these fields, whatever the writer would say to them. */
const fileOf = (fields) => JSON.stringify({ format: 'gable-map', version: 2, palette: [], chunks: [], ...fields });
const withEntity = (components) => ({ sections: { lab: { entities: [{ id: 1, components }] } }, nextEntity: 2 });
const componentsOf = (map) => map.sections.lab.entities[0].components;

/** What the check for `open`, the writer and the reader each say to a map. `inFile` is the same map as a file has it. */
function verdicts(fields, inFile = fields) {
  const map = { ...emptyMap(), ...fields };
  return [() => checkMap(map), () => readMap(writeMap(map)), () => writeMap(map), () => readMap(fileOf(inFile))].map(
    isTaken,
  );
}
const all = (verdict) => [verdict, verdict, verdict, verdict];

describe('open, the writer and the reader agree', () => {
  const PLACES = {
    state: (value) => ({ sections: { lab: { version: 1, state: value } } }),
    "a marker's data": (value) => ({ markers: [{ kind: 'note', position: [0, 0, 0], data: value }] }),
    'an option': (value) => ({ options: { lab: { value } } }),
    "a component's field": (value) => withEntity({ Note: { value } }),
    "a generator's option": (value) => ({
      generator: { plugin: 'lab', version: 1, options: { value }, edits: new Map() },
    }),
  };

  test.each(Object.keys(PLACES))('with check.json on how deep %s may be', (place) => {
    fc.assert(
      fc.property(near(63, 4), (depth) => {
        const value = nested(depth);
        expect(verdicts(PLACES[place](value))).toEqual(all(isTaken(() => core.check.json('value', value))));
      }),
      SEEDED,
    );
  });

  test('on the number of markers, to which an endless world may add its spawn', () => {
    fc.assert(
      fc.property(near(100_000, 1), fc.boolean(), (count, spawns) => {
        const markers = Array.from({ length: count }, () => ({ kind: 'note', position: [0, 0, 0] }));
        if (spawns) markers.push({ kind: 'spawn', position: [0, 0, 0] });
        expect(verdicts({ markers })).toEqual(all(count <= 100_000));
      }),
      {
        ...SEEDED,
        numRuns: 4,
        examples: [
          [100_000, true],
          [100_001, false],
        ],
      },
    );
  });

  test.each([65_535, 65_536])('on a palette of %i blocks', (count) => {
    const blocks = Array.from({ length: count }, (_, index) => ({ name: `b${index}` }));
    expect(verdicts({ palette: [emptyMap().palette[0], ...blocks] }, { palette: blocks })).toEqual(all(count < 65_536));
  });

  test.each([131_072, 131_073])('on %i chunks, all of them mixed', (count) => {
    const packed = Uint16Array.of(1, 1, 32_767, 0);
    const places = Array.from({ length: count }, (_, index) => [index & 511, 0, index >> 9]);
    const chunks = new Map(places.map((place) => [chunkKey(...place), packed]));
    const rows = places.map((place) => [...place, btoa('\x01\x01\xff\xff\x01\x00')]);
    expect(verdicts({ chunks }, { palette: [{ name: 'stone' }], chunks: rows })).toEqual(all(count <= 131_072));
  });

  test("on the chunks at the world's edge", () => {
    fc.assert(
      fc.property(near(31_250), fc.constantFrom(1, -1), fc.nat(2), (far, sign, axis) => {
        const place = [0, 0, 0].with(axis, far * sign);
        const chunks = new Map([[chunkKey(...place), Uint16Array.of(32_768, 1)]]);
        const inFile = { palette: [{ name: 'stone' }], chunks: [[...place, 'gIACAQ==']] };
        expect(verdicts({ chunks }, inFile)).toEqual(all(far <= 31_250));
      }),
      SEEDED,
    );
  });

  test('on a seed that was taken from the clock', () => {
    expect(verdicts({ seed: 1_798_214_400_000 })).toEqual(all(true));
  });
});

test('a section may have more than a million entities', () => {
  const entities = Array.from({ length: 1_000_001 }, (_, index) => ({ id: index + 1, components: {} }));
  const map = readMap(writeMap({ ...emptyMap(), sections: { lab: { entities } } }));
  expect(map.nextEntity).toBe(1_000_002);
});

test('a turned block with a long name is refused when it is named, or else it can be read back', () => {
  fc.assert(
    fc.property(near(98), fc.integer({ min: 1, max: 23 }), (length, rotation) => {
      const name = 'x'.repeat(length);
      const builder = new MapBuilder([{ name, shape: 'stairs' }]);
      const taken = isTaken(() => builder.set(0, 0, 0, `${name}@${rotation}`));
      expect(taken).toBe(`${name}@${rotation}`.length <= 100);
      expect(readMap(writeMap(builder.build())).palette).toEqual(builder.palette.blocks);
    }),
    SEEDED,
  );
});

test('the writer counts bytes, not characters, against the size of a file', () => {
  const state = '語'.repeat(Math.ceil(core.LARGEST_FILE / 3));
  expect(() => writeMap({ ...emptyMap(), sections: { lab: { state } } })).toThrow('larger than the limit of 256 MiB');
});

test("an endless world's edits may be any patch, and are written in order", () => {
  const run = fc.tuple(fc.nat(200), fc.nat(60), fc.nat(3));
  const cellsOf = (runs = []) => {
    const cells = Array.from({ length: 260 });
    for (let at = 0; at < runs.length; at += 3) cells.fill(runs[at + 2], runs[at], runs[at] + runs[at + 1]);
    return cells;
  };
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      const key = chunkKey(0, 0, 0);
      const edits = new Map([[key, Uint16Array.from(runs.flat())]]);
      const map = readMap(writeMap({ ...emptyMap(), generator: { plugin: 'lab', version: 1, options: {}, edits } }));
      expect(cellsOf(map.generator.edits.get(key))).toEqual(cellsOf(runs.flat()));
    }),
    SEEDED,
  );
});

describe('a builder', () => {
  test('refuses a fill of too many chunks before it makes any', () => {
    const builder = new MapBuilder();
    expect(() => builder.fill([0, 0, 0], [9999, 9999, 9999], 'stone')).toThrow('more than 16384 chunks');
    expect(builder.build().chunks.size).toBe(0);
  });

  test('fills the cells of a box and no others', () => {
    const builder = new MapBuilder();
    builder.fill([3, 30, 31], [1, 2, 29], 'stone');
    const cells = unpackChunk(builder.build().chunks.get(chunkKey(0, 0, 0)));
    expect(cells.filter(Boolean)).toHaveLength(3 * 29 * 3);
  });

  test('refuses markers that could not be read back', () => {
    expect(() => new MapBuilder().build({ markers: [{ kind: 'spawn', position: [0, NaN, 0] }] })).toThrow(
      'markers[0].position',
    );
  });

  test('of patches refuses a cell so far out that it would land elsewhere', () => {
    expect(() => new PatchBuilder().set(0, 2 ** 21, 0, 1)).toThrow('from -1000000 to 1000000');
  });
});

describe('saved components', () => {
  const Gold = component('Gold', { coins: 5, purse: null }, { saved: true });
  const numberFields = [...core.physics.components, Gold]
    .filter(({ name }) => name !== 'Origin')
    .flatMap(({ name, defaults }) => Object.keys(defaults).map((field) => [name, field, defaults[field]]))
    .filter(([, , initial]) => typeof initial === 'number');
  const opened = (components) => checkMap(readMap(fileOf(withEntity(components))), [Gold]);

  test.each(numberFields)('null in %s.%s gives way to its default', (name, field) => {
    expect(componentsOf(opened({ [name]: { [field]: null } }))).toEqual({ [name]: {} });
  });

  test('a number of another type is refused by name', () => {
    fc.assert(
      fc.property(fc.constantFrom(...numberFields), fc.constantFrom('1', true, [], {}), ([name, field], junk) => {
        expect(() => opened({ [name]: { [field]: junk } })).toThrow(
          `Entity 1 in sections.lab: ${name}.${field} must be`,
        );
      }),
      { ...SEEDED, numRuns: 300 },
    );
  });

  test.each(['Body', 'Joint'])('a %s with no spec is refused', (name) => {
    expect(() => opened({ Transform: {}, [name]: { spec: null } })).toThrow('must be an object, not null');
  });

  test('NaN in a column does not cost the save', () => {
    const text = writeMap({ ...emptyMap(), ...withEntity({ Motion: { vx: NaN, vy: 2 }, Gold: { coins: Infinity } }) });
    expect(componentsOf(checkMap(readMap(text), [Gold]))).toEqual({ Motion: { vy: 2 }, Gold: {} });
  });

  test('an entity with no body may be anywhere', () => {
    expect(componentsOf(opened({ Transform: { x: 5e6, qw: 0 } }))).toEqual({ Transform: { x: 5e6, qw: 0 } });
  });

  test('a body is brought within the world, with a rotation', () => {
    const Body = { spec: { kind: 'fixed', shape: { type: 'ball', radius: 1 } } };
    expect(componentsOf(opened({ Body, Transform: { x: 5e6, qw: 0 } })).Transform).toEqual({ x: 1e6 });
  });

  test('the map that is checked stays as it was', () => {
    const map = { ...emptyMap(), ...withEntity({ Motion: { wy: null } }) };
    checkMap(map);
    expect(componentsOf(map)).toEqual({ Motion: { wy: null } });
  });
});

test.each([
  [Uint16Array.of(5, 1), 'it has 5 cells, not 32768'],
  [Uint16Array.of(32_768, 99), 'it uses block 99'],
  [[32_768, 1], 'must be a Uint16Array'],
])('a damaged chunk in a map that was never a file is refused: %j', (packed, cause) => {
  expect(() => checkMap({ ...emptyMap(), chunks: new Map([[chunkKey(0, 0, 0), packed]]) })).toThrow(cause);
});
