import { readFileSync } from 'node:fs';
import { emptyMap, readMap, writeMap } from '@gable/core';
import { expect, test } from 'vitest';

const fixture = (version) =>
  readFileSync(new URL(`../fixtures/maps/version-${version}.gable`, import.meta.url), 'utf8');
const withStone = (version, fields) => fixture(version).replace('{"name":"stone",', `{"name":"stone",${fields},`);
const writtenVersion = (text) => JSON.parse(writeMap(readMap(text))).version;

test('a map of version 3 opens with the friction and bounce of its blocks', () => {
  expect(readMap(fixture(3)).palette.slice(2)).toMatchObject([{ friction: 0 }, { friction: 1.2, bounce: 0.8 }]);
});

test.each([1, 2])('a map of version %i becomes version 3 only when a block differs from the defaults', (version) => {
  expect(writtenVersion(withStone(version, '"friction":0.7,"bounce":0'))).toBe(version);
  expect(writtenVersion(withStone(version, '"friction":0'))).toBe(3);
  expect(writtenVersion(withStone(version, '"bounce":0.5'))).toBe(3);
});

test('an endless map of version 3 keeps its generator', () => {
  const again = readMap(writeMap(readMap(withStone(2, '"bounce":0.5'))));
  expect(again.generator).toEqual(readMap(fixture(2)).generator);
});

test.each(['"friction":-1', '"friction":"low"', '"bounce":1.5', '"bounce":null'])('%s is refused by name', (field) => {
  expect(() => readMap(withStone(1, field))).toThrow(/The (friction|bounce) of block "stone" must be/);
});

test.each([
  ['"fence":true', 3],
  ['"ladder":true', 3],
  ['"liquid":true', 3],
  ['"shape":"fence","fence":false', 3],
  ['"shape":"fence","fence":true', 1],
  ['"fence":false,"ladder":false,"liquid":false', 1],
])('a block with %s is written as version %i, and comes back the same', (fields, version) => {
  const map = readMap(withStone(1, fields));
  expect(writtenVersion(withStone(1, fields))).toBe(version);
  expect(readMap(writeMap(map)).palette).toEqual(map.palette);
});

test('a new world, with its water and its fence, is written as version 1', () => {
  expect(JSON.parse(writeMap(emptyMap())).version).toBe(1);
});

test('a block that is liquid and solid is refused', () => {
  expect(() => readMap(withStone(1, '"liquid":true,"solid":true'))).toThrow('cannot be both liquid and solid');
});
