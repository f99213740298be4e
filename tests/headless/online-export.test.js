import { readFileSync, readdirSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { emptyMap, writeMap } from '@gable/core';
import { openFolderStore } from '@gable/net/store';
import { expect, onTestFinished, test } from 'vitest';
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

test('worlds are listed by their last use, and deleted only for --yes and while they are closed', async () => {
  const folder = folderWith();
  const data = join(folder, 'kept');
  const store = await openFolderStore(data);
  onTestFinished(() => store.close());
  await (await opened(store, '007')).release();
  utimesSync(
    join(
      data,
      readdirSync(data).find((name) => name.startsWith('007')),
    ),
    0,
    new Date('2020-02-03'),
  );
  await opened(store, '006');
  const run = (...words) => gable(folder, ['worlds', ...words, '--data', 'kept']);

  expect(run().stdout).toMatch(/^007\t2020-02-03T\S+\t".*"\n006\t/);
  expect(run('delete', '007')).toMatchObject({ status: 1, stderr: expect.stringContaining('add --yes') });
  expect(run('delete', '--yes', '007').stderr).toContain('flags after the ids');
  expect(await store.count()).toBe(2);
  expect(run('delete', '006', '007', '7', '--yes')).toMatchObject({
    status: 1,
    stdout: 'Deleted "007".\n',
    stderr: expect.stringMatching(/"006" is open.*\n.*no world "7"/),
  });
  expect([await store.has('006'), await store.has('007')]).toEqual([true, false]);
});
