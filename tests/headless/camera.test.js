import { Trait } from '@gable/core';
import { expect, test } from 'vitest';
import { closeTo, play } from '../support/headless.js';

async function hall(...lines) {
  const game = await play();
  await game.run(
    'fill -12 -1 -12 12 6 12 stone',
    'fill -5 0 -5 5 3 5 air',
    'teleport 0.5 0 0.5',
    ...lines,
    'tick 2',
    'tick 30',
    'tick 30',
  );
  return game;
}

test('a camera that avoids walls is never in one or behind one, from any side', async () => {
  const game = await hall('set camera.avoidWalls true', 'set occlusion.mode none');
  const { view } = game.context;
  for (let turn = 0; turn < 40; turn++) {
    await game.run(`camera ${turn * 47} ${((turn * 23) % 130) - 75} 20`, 'tick 1');
    const clear = await game.inWorker(
      ({ grid }, { at, trait }) =>
        [0, 1, 2, 3, 4, 5, 6, 7].every(
          (side) => !grid.is(...at.map((part, axis) => Math.floor(part + ((side >> axis) & 1 ? 0.25 : -0.25))), trait),
        ),
      { at: view.position, trait: Trait.SOLID },
    );
    expect([
      turn,
      clear,
      Math.max(Math.abs(view.position[0]), Math.abs(view.position[2])) < 6,
      view.focusDistance > 1,
    ]).toEqual([turn, true, true, true]);
  }
});

test('it ducks under a new wall or a fixed body at once, and backs out when that has gone', async () => {
  const game = await hall('set camera.avoidWalls true', 'camera 0 0 4');
  const { view } = game.context;
  expect(view.position[2]).toBeCloseTo(4.5);
  await game.run('fill -2 0 3 2 3 3 stone', 'tick 1');
  expect(view.position[2]).toBeLessThan(2.75);
  await game.run('fill -2 0 3 2 3 3 air', 'tick 120');
  expect(view.position[2]).toBeCloseTo(4.5, 1);
  await game.run('spawn fixed 0 1 2.5 4 4 1', 'tick 1');
  expect(view.position[2]).toBeCloseTo(1.7);
  await game.run('set camera.avoidWalls false', 'tick 1');
  expect(view.position[2]).toBeCloseTo(4.5);
});

test('in first person the view is from the eyes, the cursor is on the crosshair, and the roof stays on', async () => {
  const game = await hall('press camera.firstPerson', 'camera 0 60 20');
  expect(game.context.view).toMatchObject({ firstPerson: true, position: closeTo([0.5, 1.62, 0.5]) });
  expect(await game.run('cursor')).toMatchObject({ cell: [0, 4, -1], normal: [0, -1, 0] });
  expect(await game.run('rooms')).toHaveLength(1);
  for (const [line, expected] of [
    ['press editor.toggle', false],
    ['press editor.toggle', true],
    ['plugin camera off', false],
  ]) {
    await game.run(line, 'tick 1');
    expect(game.context.view.firstPerson).toBe(expected);
  }
});
