/** What the tests of characters among moving bodies, liquids and ladders share. */
import { beforeAll, beforeEach } from 'vitest';
import { play } from './headless.js';

/** One game for all of a file's tests, with a new world for each. Starting a game takes longer than most of them. */
export function useWorld(options) {
  const game = {};
  beforeAll(async () => {
    Object.assign(game, await play(options));
  });
  beforeEach(async () => {
    await game.run('new', 'release jump', 'walk 0 0', 'tick 1');
  });
  return game;
}

/** The player's state after each of the next ticks. */
export async function trail(game, ticks) {
  await game.inWorker((ctx, _, kept) => {
    const { service } = ctx.find('character');
    kept.stop?.();
    kept.trail = [];
    kept.stop = ctx.system('queries', () => kept.trail.push(service.stateOf(service.player())));
  });
  await game.run(`tick ${ticks}`);
  return game.inWorker((_, __, kept) => kept.trail);
}

/** The longest way that the feet go in one tick. */
export const longestStep = (states) =>
  Math.max(
    ...states.slice(1).map(({ feet }, at) => Math.hypot(...feet.map((part, axis) => part - states[at].feet[axis]))),
  );

export const highest = (states) => Math.max(...states.map(({ feet }) => feet[1]));
