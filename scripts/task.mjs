// The root's npm scripts. Each installs and builds what it needs, so they work in a fresh clone with only Node.
import { join } from 'node:path';
import { requireSupportedNode } from '../packages/cli/node-version.mjs';
import { pack } from './pack.mjs';
import { pnpm, root, run } from './shell.mjs';

const [task, ...args] = process.argv.slice(2);
const game = join(root, 'apps', 'game');
const gable = (...words) => run('node', [join(root, 'bin', 'gable.mjs'), ...words], { cwd: game });
const script = (name, ...words) => run('node', [join(root, name), ...words]);

const TASKS = {
  build() {},
  start: () => gable('preview', ...args),
  dev: () => gable('dev', ...args),
  together: () => gable('serve', '--build', 'together', ...args),
  test() {
    script('scripts/browser.mjs');
    run('vitest', ['run', '--project', 'unit', '--project', 'headless', '--project', 'browser', ...args]);
  },
  'test:full'() {
    script('scripts/browser.mjs', 'firefox');
    script('scripts/redis.mjs');
    run('vitest', ['run', '--project', 'slow', '--project', 'alone', ...args]);
  },
  check() {
    run('oxlint', ['--type-aware', '--deny-warnings']);
    run('oxfmt', ['--check']);
    script('scripts/import-rules.mjs');
    script('scripts/api-report.mjs', '--check');
    script('scripts/api-promise.mjs');
    script('apps/docs/build.mjs');
  },
  api: () => script('scripts/api-report.mjs'),
  docs: () => script('apps/docs/build.mjs'),
  prepare: pack,
  format: () => run('oxfmt', args),
  bench() {
    run('npm', ['ci', '--no-audit', '--no-fund', '--ignore-scripts'], { cwd: join(root, 'bench') });
    script('bench/run.mjs', ...args);
  },
};

requireSupportedNode();
// npm runs `prepare` before it packs and when it installs from git. Our own install would run it too.
if (task === 'prepare' && process.env.GABLE_INSTALLING) process.exit(0);
const quiet = task === 'prepare';
pnpm(
  [
    'install',
    '--frozen-lockfile',
    '--prod=false',
    '--config.confirmModulesPurge=false',
    '--reporter=append-only',
    '--loglevel=error',
  ],
  { quiet },
);
// Building a package is also what checks its types.
if (task !== 'format') run('turbo', ['run', 'build', ...(quiet ? ['--filter=./packages/**'] : [])], { quiet });
TASKS[task]();
