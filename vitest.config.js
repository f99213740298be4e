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

export default defineConfig({
  test: {
    // A headless game's two threads mostly wait for each other, so even two cores have room for two files.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      project('unit'),
      project('headless'),
      project('browser', { globalSetup: 'tests/support/build-lab.js', fileParallelism: false, testTimeout: 240_000 }),
      project('slow', {
        globalSetup: 'tests/support/build-lab.js',
        fileParallelism: false,
        testTimeout: 900_000,
        hookTimeout: 900_000,
      }),
    ],
  },
});
