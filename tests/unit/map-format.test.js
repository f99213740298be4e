import { readFileSync } from 'node:fs';
import { GableError, MAP_VERSION, readMap, writeMap } from '@gable/core';
import { gridOf } from '@gable/physics-worker';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED, boxes, vector, worldOf } from '../support/worlds.js';

const fixture = (version) =>
  readFileSync(new URL(`../fixtures/maps/version-${version}.gable`, import.meta.url), 'utf8');

test('each version has a file as it was first written, which is written again as it was read', () => {
  for (let version = 1; version <= MAP_VERSION; version++)
    expect(writeMap(readMap(fixture(version)))).toBe(fixture(version));
});

test('a map of version 1 opens whole', () => {
  const map = readMap(fixture(1));
  const grid = gridOf(map);
  expect(grid.count).toBe(27);
  expect(
    [
      [-2, 0, -2],
      [2, 0, 2],
      [1, 1, 2],
      [-40, 70, 9],
    ].map((cell) => map.palette[grid.get(...cell)].name),
  ).toEqual(['stone', 'stone', 'stairs@1', '#102030']);
  expect(map.markers).toEqual([{ kind: 'zone', name: 'attic', position: [0, 1, 0], data: { max: [1, 2, 1] } }]);
  expect(map.options).toEqual({ character: { speed: 4 } });
  expect(map.sections.builder.entities[0].components.Body.spec.shape.size).toEqual([4, 0.5, 4]);
  expect(map.sections.bad).toEqual({ version: 1, state: { asked: 1 } });
});

test('saving then loading gives the same map, whatever text it holds', () => {
  const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
  const marker = fc.record(
    {
      kind: fc.string({ minLength: 1 }),
      name: fc.string({ unit: 'binary' }),
      position: vector(fc.integer({ min: -999, max: 999 })),
      data: json,
    },
    { noNullPrototype: true },
  );
  const sections = fc.dictionary(
    fc.oneof(fc.string(), fc.constantFrom('__proto__', 'constructor')),
    json.map((state) => ({ version: 1, state })),
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(
      boxes(['stone', 'stairs@5', '#abcdef', 'air'], 40),
      fc.array(marker),
      sections,
      (list, markers, kept) => {
        const map = worldOf(list).builder.build({ markers, sections: kept, tick: 7, seed: 9 });
        expect(readMap(writeMap(map))).toEqual(map);
      },
    ),
    SEEDED,
  );
});

test('a byte-order mark, CRLF and UTF-16 change nothing', () => {
  const text = `\uFEFF${fixture(1).replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le']) expect(readMap(Buffer.from(text, encoding))).toEqual(readMap(fixture(1)));
});

test('a newer, foreign, empty or cut-off file is refused with the cause', () => {
  expect(() => readMap(fixture(1).replace('"version": 1', '"version": 99'))).toThrow(
    'It is a Gable map of version 99, and this Gable reads up to version',
  );
  expect(() => readMap('{"name": "a package"}')).toThrow('It is not a Gable map');
  expect(() => readMap('')).toThrow('It is empty');
  expect(() => readMap(fixture(1).slice(0, 300))).toThrow('damaged or cut off');
  expect(() => readMap(fixture(1).replace('{"asked":1}', `${'['.repeat(5000)}${']'.repeat(5000)}`))).toThrow(
    'nested more than 64 deep',
  );
});

test('a mutated map either loads or gives a clean error', () => {
  const text = fixture(1);
  const tokens = [...text.matchAll(/"[^"]*"|-?[\d.]+|[[\]{}]/g)];
  const junk = fc.constantFrom(
    'null',
    '-1',
    '1e999',
    '0.5',
    '"x"',
    '[]',
    '{}',
    '',
    '99999999999',
    '"__proto__"',
    'true',
  );
  fc.assert(
    fc.property(fc.constantFrom(...tokens), junk, (token, replacement) => {
      try {
        expect(
          gridOf(readMap(text.slice(0, token.index) + replacement + text.slice(token.index + token[0].length))).count,
        ).toBeGreaterThanOrEqual(0);
      } catch (error) {
        expect(error).toBeInstanceOf(GableError);
      }
    }),
    { ...SEEDED, numRuns: 2500 },
  );
});

test('a saved game of version 4 opens with its other level and its state', () => {
  const map = readMap(fixture(4));
  expect([...map.levels]).toEqual([['wilds.gable', readMap(fixture(2))]]);
  expect(map.sections.levels).toEqual({ game: { version: 1, state: { level: 'yard' } } });
});

test("a block's data needs version 5 only when there is some, and must be a JSON object", () => {
  const map = readMap(fixture(5));
  const withData = (data) => ({ ...map, palette: map.palette.with(2, { ...map.palette[2], data }) });
  expect(map.palette[2].data).toEqual({ hardness: 3, drops: 'ruby', tags: ['rare'] });
  expect(JSON.parse(writeMap(withData({}))).version).toBe(1);
  for (const data of [3, [1], null, { at: new Date(0) }, { far: Infinity }])
    expect(() => writeMap(withData(data))).toThrow('The data of block "ore" must be');
});
