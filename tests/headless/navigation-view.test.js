import { expect, test } from 'vitest';
import { useWorld } from '../support/character.js';
import { WITH_NAVIGATION, navigating } from '../support/navigation.js';
import { GROUND, house, stone } from '../support/scenes.js';

const game = useWorld(WITH_NAVIGATION);
const { nav, add, outcomeOf } = navigating(game);
const BLUE = '#1238ff';
const RED = '#ff3030';

const lines = () => game.use('navigation').ports.lines.value;
const along = (axis, points) => points.filter((_, at) => at % 3 === axis);

test('the debug view shows a route round a wall, flags a goal with no way, and is empty while it is off', async () => {
  await game.run(GROUND, stone(0, 1, -6, 0, 4, 6), ...house(10, 10, 14, 14, 4));
  const walker = await add([-8.5, 1, 0.5]);
  await nav('goTo', walker, [8.5, 1, 0.5]);
  await game.run('tick 20');
  expect(lines()).toEqual({});

  await game.run('routes', 'tick 20');
  expect(Object.keys(lines())).toEqual([BLUE]);
  expect(Math.max(...along(2, lines()[BLUE]).map(Math.abs))).toBeGreaterThan(6);

  await nav('goTo', walker, [12.5, 1, 12.5]);
  expect(await outcomeOf(walker)).toBe('no-way');
  await game.run('tick 20');
  expect(new Set(along(2, lines()[RED]))).toEqual(new Set([12.5]));

  await game.run('routes', 'tick 20');
  expect(lines()).toEqual({});
});
