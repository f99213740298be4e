import { expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

async function recorded(...lines) {
  const game = await play();
  await game.run(
    GROUND,
    'spawn dynamic 3 4 0.6 1 1 1',
    'spawn dynamic 3.3 6 0.4 1 1 1',
    standAt(0.5, 0.5),
    'record start',
  );
  await game.run(
    'walk 1 0.1',
    'tick 23',
    'press jump',
    'tick 7',
    'press build',
    'tick 20',
    'aim 9 9 2 0 -1 0',
    'press use',
    'tick 5',
    'set character.speed 3',
    ...lines,
    'tick 45',
  );
  return { game, ...(await game.run('record stop a.gablerec')), feet: await game.feet() };
}

test('a recording gives the same state on every tick, in another game, however ticks are batched', async () => {
  const { game, ticks, hash, feet } = await recorded('plugin builder off');
  const other = await play({ files: game.files });
  expect(ticks).toBe(100);
  for (const batch of [1, 7, 1000])
    expect(await other.run(`replay a.gablerec ${batch}`)).toEqual({ ticks, hash, differsAt: null });
  expect(await other.feet()).toEqual(feet);
});

test('a plugin that uses Math.random is found out at its first tick', async () => {
  const { game } = await recorded('set bad.fault chance');
  expect((await game.run('set bad.fault none', 'replay a.gablerec')).differsAt).toBe(30 + 55 + 1);
});

test('a recording names the flavour of Rapier that it needs', async () => {
  const { game } = await recorded();
  await expect((await play({ files: game.files, rapier: 'simd' })).run('replay a.gablerec')).rejects.toThrow(
    'It needs the "default" flavour',
  );
});
