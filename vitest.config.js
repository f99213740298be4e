import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const project = (name, extra = {}) => ({
  test: {
    name,
    include: [`tests/${name}/**/*.test.js`],
    // Built packages are left to Node, as they are in a user's project, so that there is one copy of each.
    server: { deps: { external: [/\/(packages|examples)\/.*\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...extra,
  },
});

/** Slow files that run one at a time, after the others. They fill every processor, or rewrite the folder `packed`. */
const ALONE = ['gate', 'outsider', 'verify-ours', 'verify-planted'].map((name) => `tests/slow/${name}.test.js`);
/**
 * A headless test's game ends before V8's optimising compilers have earned their time back, so they do less. Rapier's
 * results are the same to the bit. Later versions of V8 than Node 20's have no interrupt budget.
 */
const FOR_SHORT_GAMES = ['--liftoff-only', '--min-semi-space-size=8'];
if (process.versions.node.startsWith('20.')) FOR_SHORT_GAMES.push('--interrupt-budget=1500000');

const WITH_LAB = { globalSetup: 'tests/support/build-lab.js' };
const PATIENT = { testTimeout: 900_000, hookTimeout: 900_000 };

export default defineConfig({
  test: {
    // A game's two threads mostly wait for each other, so even two cores have room for two files.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      project('unit'),
      project('headless', { execArgv: FOR_SHORT_GAMES }),
      project('browser', { ...WITH_LAB, testTimeout: 240_000 }),
      project('slow', { ...WITH_LAB, ...PATIENT, exclude: ALONE }),
      project('alone', { ...PATIENT, include: ALONE, fileParallelism: false }),
    ],
  },
});
