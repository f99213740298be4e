import { Body, Transform, emptyMap } from '@gable/core';
import { expect, test } from 'vitest';
import { Glint, Gold, checkpointOf, chunkOf } from '../support/checkpoint.js';

const PARKED = { version: 2, state: [1], entities: [{ id: 4, components: { Unknown: { a: 1 } } }] };
const MAP = {
  ...emptyMap(),
  chunks: new Map([[7, chunkOf(1)]]),
  markers: [{ kind: 'spawn', position: [0, 1, 0] }],
  options: { absent: { speed: 3 } },
  sections: { absent: PARKED },
  tick: 9,
  seed: 5,
  nextEntity: 5,
};

test('before any reply it is the map that it began with', () => {
  expect(checkpointOf(MAP).snapshot()).toEqual(MAP);
});

test('chunks come and go, and an earlier snapshot stays as it was', () => {
  const { reply, snapshot } = checkpointOf(MAP);
  const before = snapshot();
  reply({
    chunks: [
      [7, null],
      [8, chunkOf(2)],
    ],
  });
  expect(snapshot().chunks).toEqual(new Map([[8, chunkOf(2)]]));
  expect(before).toEqual(MAP);
});

test("in an endless world, edits go to the generator's and the map's chunks stay", () => {
  const generator = { plugin: 'land', version: 1, options: {}, edits: new Map() };
  const { reply, snapshot } = checkpointOf({ ...MAP, generator });
  reply({ edits: [[7, Uint16Array.of(0, 1, 2)]] });
  expect(snapshot().generator.edits).toEqual(new Map([[7, Uint16Array.of(0, 1, 2)]]));
  expect(snapshot().chunks).toEqual(MAP.chunks);
});

test("an entity is kept in its plugin's section, with its saved components alone", () => {
  const { entities, reply, snapshot } = checkpointOf(MAP);
  const entity = entities.create('bank');
  entities.store(Gold).add(entity, { coins: 3 });
  entities.store(Glint).add(entity);
  reply({ sections: [['bank', { version: 1, state: 'open' }]] });
  expect(snapshot().sections).toEqual({
    absent: PARKED,
    bank: { version: 1, state: 'open', entities: [{ id: 5, components: { Gold: { coins: 3, purse: null } } }] },
  });
});

test("a session's entity is left out unless it is asked for", () => {
  const { entities, reply, snapshot } = checkpointOf();
  entities.create('bank', { keep: 'session' });
  reply();
  expect(snapshot().sections).toEqual({});
  expect(snapshot(true).sections).toEqual({ bank: { entities: [{ id: 1, session: true, components: {} }] } });
});

test('making and destroying a body change the map, and its motion does not', () => {
  const { entities, reply } = checkpointOf();
  const entity = entities.create('bank');
  entities.store(Body).add(entity, { spec: { kind: 'dynamic' } });
  entities.store(Transform).add(entity);
  expect(reply()).toBe(true);
  entities.store(Transform).set(entity, { y: 3 });
  expect(reply()).toBe(false);
  entities.destroy(entity);
  expect(reply()).toBe(true);
});
