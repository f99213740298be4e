import { emptyMap, physics } from '@gable/core';
import { resolvePlugins } from '@gable/core/host';
import character from '@gable/plugin-character';
import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

async function standing(...lines) {
  const game = await play();
  await game.run(GROUND, standAt(0.5, 0.5), ...lines);
  return game;
}

const open = (game, options) => game.context.map.open({ ...emptyMap(), options });

describe('a misspelt layer', () => {
  test.each(['set', 'override'])('is refused by %s, with a suggestion', async (command) => {
    const game = await standing('set physics.layers ["ghost"]');
    await expect(game.run(`${command} character.layer gost`)).rejects.toThrow(/"gost". Did you mean "ghost"\?/);
    await game.run('tick 2');
    expect((await game.states()).character).toBe('on');
    expect(game.context.map.snapshot().options).toEqual({});
  });

  test('is refused along with the rest of its change', async () => {
    const game = await standing();
    expect(() => game.context.plugins.setOptions('character', { speed: 2, layer: 'gost' })).toThrow('gost');
    expect(game.context.plugins.options('character').speed).toBe(6.5);
  });

  test('in physics.ignore gives one warning, and the other pairs hold', async () => {
    const game = await standing();
    const ignore = [
      ['gost', 'voxels'],
      ['ghost', 'default'],
    ];
    game.context.plugins.setOptions('physics', { layers: ['ghost'], ignore });
    expect(await game.inWorker((ctx) => ctx.physics.layersMeeting('ghost'))).toEqual(['voxels', 'ghost']);
    await game.run('new');
    expect(game.log).toEqual(['physics.ignore names "gost", which is no layer. Did you mean "ghost"?']);
  });

  test('is refused in a config', () => {
    const config = (layer) => [physics.with({ layers: ['ghost'] }), character.with({ layer })];
    expect(() => resolvePlugins(config('gost'))).toThrow(/character.layer cannot be "gost"/);
    expect(resolvePlugins(config('ghost'))).toHaveLength(2);
  });

  test('is left out of a map with a warning, and the other options are kept', async () => {
    const game = await standing();
    const options = { character: { layer: 'gost', speed: 3 }, physics: { layers: ['ghost'] } };
    await open(game, options);
    expect(game.log.join('\n')).toMatch(/"gost". Did you mean "ghost"\?/);
    expect(game.context.plugins.options('character')).toMatchObject({ layer: 'default', speed: 3 });
    expect(game.context.plugins.options('physics').layers).toEqual(['ghost']);
    expect(game.context.map.snapshot().options).toEqual(options);
  });
});

describe('a layer that an option names', () => {
  test('cannot be removed', async () => {
    const game = await standing('set physics.layers ["ghost"]', 'set character.layer ghost');
    await expect(game.run('set physics.layers []')).rejects.toThrow(/physics.layers.*character.layer.*"ghost"/);
  });

  test('may come later in a map than the option that names it', async () => {
    const game = await standing();
    await open(game, { character: { layer: 'ghost' }, physics: { layers: ['ghost'] } });
    expect(game.context.plugins.options('character').layer).toBe('ghost');
  });

  test('goes with its map, and takes the option along', async () => {
    const game = await standing('override physics.layers ["ghost"]', 'set character.layer ghost');
    await open(game, {});
    await game.run('enter', 'tick 2');
    expect(game.context.plugins.options('character').layer).toBe('default');
    expect((await game.states()).character).toBe('on');
  });
});
