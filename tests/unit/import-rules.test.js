import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the import rules fail on each kind of breach, also through a helper file', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/import-rules.mjs', 'tests/fixtures/bad-imports'], {
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => line.split(':')[0].replaceAll('\\', '/')),
  ).toEqual([
    'packages/core/src/upwards.ts imports @gable/render',
    'packages/cli/src/feature.ts imports @gable/plugin-builder',
    'packages/plugins/sly/src/worker.ts imports @gable/core/host',
    'packages/plugins/sly/src/helper.ts imports @dimforge/rapier3d',
    'packages/plugins/sly/src/helper.ts imports @gable/ui',
  ]);
});
