import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listFiles } from '../../packages/cli/src/node/list-files.ts';

test('the list of files leaves out hidden ones, broken links and loops', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gable-list-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'models'));
  for (const path of ['z.gable', '.hidden', 'models/a b.glb']) writeFileSync(join(folder, path), '');
  symlinkSync(folder, join(folder, 'models/up'));
  symlinkSync(join(folder, 'gone'), join(folder, 'broken'));
  expect(await listFiles(folder)).toEqual(['models/a b.glb', 'z.gable']);
});

test('a project without the folder has no files', async () => {
  expect(await listFiles(join(tmpdir(), 'gable-no-such-folder'))).toEqual([]);
});
