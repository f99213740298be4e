import { option } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';

describe("a map's overrides", () => {
  test('can be dropped one by one, until the map has none', async () => {
    const game = await play();
    const { plugins, map } = game.context;
    await game.run('override character.speed 3', 'override character.height 4');
    plugins.dropOverrides('character', ['speed']);
    expect(map.overrides).toEqual({ character: { height: 4 } });
    expect(plugins.options('character').speed).toBe(6.5);
    plugins.dropOverrides('character', ['height']);
    expect(map.snapshot().options).toEqual({});
  });

  test('stay if another option depends on them', async () => {
    const game = await play();
    await game.run('override physics.layers ["ghost"]', 'override character.layer ghost');
    expect(() => game.context.plugins.dropOverrides('physics', ['layers'])).toThrow('"character" depends on it');
    expect(game.context.map.overrides.physics).toEqual({ layers: ['ghost'] });
  });

  test('are dropped in a replay too', async () => {
    const game = await play();
    await game.run('override character.speed 3', 'record start', 'tick 1');
    game.context.plugins.dropOverrides('character', ['speed']);
    await game.run('tick 1', 'record stop a.rec', 'override character.speed 9', 'replay a.rec');
    expect(game.context.map.overrides).toEqual({});
  });

  test("leave the config's values to be read", async () => {
    const game = await play();
    await game.run('override character.speed 3', 'set character.height 4');
    expect(game.context.plugins.configuredOptions('character')).toMatchObject({ speed: 6.5, height: 1.8 });
  });
});

test('an option tells a form its type, range and words', () => {
  const described = option.described(option.orNull(option.integer(3, { min: 1 })), { help: 'How many.' });
  expect(described).toMatchObject({ type: 'integer', min: 1, default: null, unlessNull: 3, help: 'How many.' });
});
