import { readFileSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { emptyMap, writeMap } from '@gable/core';
import { openFolderStore } from '@gable/net/store';
import { expect, test } from 'vitest';
import { churn } from '../support/churn.js';
import { folderWith, gable } from '../support/command.js';
import { opened } from '../support/store-suite.js';

test('a world is exported with its session, and a damaged one as far as it is whole', async () => {
  const folder = folderWith();
  const data = join(folder, 'kept');
  const store = await openFolderStore(data);
  const source = churn(1);
  const world = await opened(store, '007', { ...emptyMap(), seed: 5 });
  world.setAside();
  await world.write(source.step());
  const earlier = writeMap(source.map());
  await world.write(source.step());
  await store.close();
  const run = (...words) => gable(folder, ['export', ...words, '--data', 'kept']);
  const exported = () => readFileSync(join(folder, 'out.gable'), 'utf8');

  expect(run('007', 'out.gable').stderr).toBe('');
  expect(exported()).toBe(writeMap(source.map()));
  expect(run('007', 'out.gable', '--former').stderr).toBe('');
  expect(exported()).toBe(writeMap({ ...emptyMap(), seed: 5 }));
  expect(run('7', 'out.gable').stderr).toContain('There is no world "7"');

  const file = join(data, readdirSync(data)[0]);
  truncateSync(file, statSync(file).size - 1);
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining('It is damaged') });
  expect(run('007', 'out.gable', '--salvage').status).toBe(0);
  expect(exported()).toBe(earlier);
});
