import { startGame } from '@gable/cli/testing';
import { afterAll, onTestFinished } from 'vitest';
import { EVERYTHING } from './plugins.js';

/** V8 shares Rapier's compiled code among threads for as long as one holds it, so a file's first game is kept to its end. */
const keepers = new Map();
afterAll(() => keepers.forEach((game) => game.dispose()));

/** Files that live as long as the object does. */
export function memoryFiles(contents = new Map()) {
  return {
    contents,
    read: async (name) =>
      typeof contents.get(name) === 'string' ? new TextEncoder().encode(contents.get(name)) : contents.get(name),
    async write(name, value) {
      contents.set(name, value);
    },
  };
}

/**
 * A game that ends with the test. `inWorker` runs a function there as `(ctx, given, kept)`; `kept` lasts as long as the
 * world. `inHalfOf` is the harness's own `inWorker`, which takes the plugin whose context the function gets.
 */
export async function play(options = {}) {
  const files = options.files ?? memoryFiles();
  const game = await startGame({ plugins: EVERYTHING, watchdog: 30_000, ...options, files });
  if (keepers.has(options.rapier)) onTestFinished(game.dispose);
  else keepers.set(options.rapier, game);
  return {
    ...game,
    files,
    inHalfOf: game.inWorker,
    inWorker: (work, given) => game.use('script').ports.run.request({ source: String(work), given }),
    feet: async (...lines) => (await game.run(...lines, 'player')).feet,
    states: async () => Object.fromEntries((await game.run('plugins')).map(({ id, state }) => [id, state])),
  };
}

export const closeTo = (expected, digits = 3) => ({
  asymmetricMatch: (actual) =>
    actual.length === expected.length &&
    expected.every((part, axis) => Math.abs(part - actual[axis]) < 10 ** -digits / 2),
  toAsymmetricMatcher: () => `about [${expected.join(', ')}]`,
});
