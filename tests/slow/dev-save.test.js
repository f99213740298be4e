import { mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { emptyMap, readMap, writeMap } from '@gable/core';
import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { inRepository, projectWith } from '../support/command.js';
import { serving } from '../support/dev-server.js';
import { stone } from '../support/scenes.js';

const open = useScreens();
const EMPTY = writeMap(emptyMap());

async function startProject() {
  const folder = projectWith({
    'gable.config.ts': `import cursor from '@gable/plugin-cursor'; import editor from '@gable/plugin-editor';
      export default { map: 'first.gable', plugins: [cursor, editor], render: { quality: 'low', clouds: 0, shadows: false } };`,
    'index.html': `<link rel="icon" href="data:,"><canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>
      <script type="module">import { start } from 'virtual:gable'; start(document.querySelector('canvas'));</script>`,
    'public/first.gable': EMPTY,
  });
  const url = await serving(process.execPath, [inRepository('bin/gable.mjs'), 'dev'], folder);
  return { folder, url };
}

test('under the dev server, Save writes the open level into public, and a new one is asked for its name', async () => {
  const { folder, url } = await startProject();
  const { page, run } = await open({
    url,
    empty: false,
    viewport: { width: 700, height: 500 },
    deviceScaleFactor: 0.25,
  });
  const press = (name) => page.getByRole('button', { name, exact: true }).last().click();
  const chunksIn = (file) => readMap(readFileSync(join(folder, 'public', file))).chunks.size;
  const field = page.getByLabel('File in public');

  await run(stone(0, 0, 0, 0, 0, 0), 'edit on');
  await page.keyboard.press('Control+s');
  await page.getByText('Saved as public/first.gable.').waitFor();
  expect(chunksIn('first.gable')).toBe(1);

  await press('New');
  await page.getByRole('button', { name: 'Flat' }).click();
  await press('Create');
  await page.waitForFunction(() => window.gable.context.map.world.name === 'New level');
  await press('Save');
  expect(await field.inputValue()).toBe('new-level.gable');
  await field.fill('first');
  await page.getByText('public/first.gable is there already').waitFor();
  await field.fill('../outside');
  await field.press('Enter');
  await page.getByRole('dialog').getByText('must be a plain path inside').waitFor();
  await field.fill('levels/meadow');
  await field.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect([chunksIn('levels/meadow.gable'), chunksIn('first.gable')]).toEqual([4, 1]);

  await run(stone(0, 0, 0, 0, 0, 0));
  await press('Save');
  await expect.poll(() => chunksIn('levels/meadow.gable'), { timeout: 90_000 }).toBe(5);

  await press('Open');
  await press('public/first.gable');
  await page.waitForFunction(() => window.gable.context.map.world.source === 'first.gable');
  expect(await run('voxels')).toEqual({ count: 1 });
});

test('the dev server writes only whole maps, only inside public, and only for its own page', async () => {
  const { folder, url } = await startProject();
  mkdirSync(join(folder, 'private'));
  symlinkSync(join(folder, 'private'), join(folder, 'public/linked'));
  symlinkSync(join(folder, 'private/target.gable'), join(folder, 'public/link.gable'));
  const own = { origin: new URL(url).origin };
  async function put(name, { headers = own, body = EMPTY, method = 'PUT' } = {}) {
    const response = await fetch(`${url}__gable-save?name=${encodeURIComponent(name)}`, { method, headers, body });
    return response.status;
  }

  for (const headers of [{}, { origin: 'null' }, { origin: 'http://localhost:1' }]) {
    expect(await put('a.gable', { headers })).toBe(403);
  }
  expect(await put('a.gable', { method: 'POST' })).toBe(403);
  const outside = [
    '../a.gable',
    'b/../../a.gable',
    '..\\a.gable',
    join(folder, 'a.gable'),
    'linked/a.gable',
    'link.gable',
  ];
  for (const name of [...outside, '', '.gable', 'a.js', 'a\0.gable', `${'a'.repeat(300)}.gable`]) {
    expect(await put(name), name).toBe(400);
  }
  expect(await put('first.gable', { body: EMPTY.slice(0, 40) })).toBe(400);
  expect(await put('Höhle 2.gable')).toBe(200);

  expect(readFileSync(join(folder, 'public/first.gable'), 'utf8')).toBe(EMPTY);
  expect(readdirSync(join(folder, 'public')).sort()).toEqual(['Höhle 2.gable', 'first.gable', 'link.gable', 'linked']);
  expect(readdirSync(join(folder, 'private'))).toEqual([]);
  expect(readdirSync(folder)).not.toContain('a.gable');
});
