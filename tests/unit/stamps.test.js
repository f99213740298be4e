import { expect, test } from 'vitest';
import { Stamps } from '../../packages/core/dist/supervisor/stamps.js';
import { checkpointOf } from '../support/checkpoint.js';

test('a thing that changes again and again is listed once, and costs no floor', () => {
  const stamps = new Stamps();
  stamps.stamp('still', 1);
  for (let serial = 2; serial < 300_000; serial++) stamps.stamp('busy', serial);
  expect(stamps.after(0)).toEqual(['busy', 'still']);
  expect(stamps.after(1)).toEqual(['busy']);
  expect(stamps.floor).toBe(0);
});

test('old stamps are dropped, and everything above the floor is still listed', () => {
  const stamps = new Stamps();
  for (let serial = 1; serial <= 500_000; serial++) stamps.stamp(serial, serial);
  expect(stamps.after(0).length).toBeLessThan(201_000);
  expect(stamps.after(stamps.floor)).toHaveLength(500_000 - stamps.floor);
});

test('a token from before the floor gives everything, and a recent one does not', () => {
  const { checkpoint, reply } = checkpointOf();
  const old = checkpoint.changesSince(undefined, false).token;
  let recent = old;
  for (let round = 0; round < 25; round++) {
    reply({ chunks: Array.from({ length: 10_000 }, (_, key) => [round * 10_000 + key, null]) });
    const changes = checkpoint.changesSince(recent, false);
    expect(changes.whole).toBe(false);
    recent = changes.token;
  }
  expect(checkpoint.changesSince(old, false).whole).toBe(true);
});

test('an entity that came and went between two looks leaves no tombstone', () => {
  const { checkpoint, entities, reply } = checkpointOf();
  const { token } = checkpoint.changesSince(undefined, false);
  const entity = entities.create('a');
  reply();
  entities.destroy(entity);
  reply();
  expect(checkpoint.changesSince(token, false).entities).toEqual(new Map());
});
