import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { inRepository, projectWith } from '../support/command.js';
import { serving } from '../support/dev-server.js';
import { KINDS } from '../support/gltf-kinds.js';
import { GROUND, standAt } from '../support/scenes.js';

const open = useScreens();
const dev = (folder) => serving(process.execPath, [inRepository('bin/gable.mjs'), 'dev'], folder);

test('the dev server serves the village, and says when a file is missing', async () => {
  const url = await dev(inRepository('apps/game'));
  const { run, errors } = await open({
    url,
    empty: false,
    viewport: { width: 160, height: 120 },
  });
  expect(await run('tick 10', 'player')).toMatchObject({ grounded: true });
  expect(errors).toEqual([]);
  await expect(run('load vilage.gable')).rejects.toThrow('the file is missing (the server answered 404)');
});

test('the dev server does not reload the page when the first model, or the first of each compression, is read', async () => {
  const folder = projectWith({
    'vite.config.js': "import gable from '@gable/cli/vite'; export default { plugins: [gable()], cacheDir: 'cache' };",
    'gable.config.ts': "import models from '@gable/plugin-models'; export default { plugins: [models] };",
    'index.html':
      '<link rel="icon" href="data:,"><canvas></canvas><script type="module">import { start } from "virtual:gable"; start(document.querySelector("canvas"));</script>',
    'public/plain.glb': await KINDS.texture(true),
    'public/meshopt.glb': await KINDS.EXT_meshopt_compression(true),
    'public/draco.glb': await KINDS.KHR_draco_mesh_compression(true),
  });
  const { page, run, errors } = await open({
    url: await serving(process.execPath, [inRepository('node_modules/vite/bin/vite.js')], folder),
  });
  const timeOrigin = () => page.evaluate(() => performance.timeOrigin);
  const started = await timeOrigin();
  for (const name of ['plain.glb', 'meshopt.glb', 'draco.glb'])
    expect(await run(`model ${name}`), name).toMatchObject({ triangles: 168, problem: null });
  expect(await timeOrigin()).toBe(started);
  expect(errors).toEqual([]);
});

const main = (word) => `import { defineMain } from '@gable/core'; import contract from './contract.ts';
  export default defineMain(contract, (ctx) => ctx.command('say', { help: '', run: async () => '${word} ' + await ctx.ports.word.request() }));`;
const worker = (answer) => `import { defineWorker } from '@gable/physics-worker'; import contract from './contract.ts';
  export default defineWorker(contract, (ctx) => ctx.ports.word.answer(() => { ${answer} }));`;

test("in an existing Vite app, saving either of a plugin's halves reloads it and keeps the world; a hang is asked about", async () => {
  const folder = projectWith({
    'vite.config.js': "import gable from '@gable/cli/vite'; export default { plugins: [gable()] };",
    'gable.config.ts':
      "import character from '@gable/plugin-character'; import own from './own/contract.ts'; export default { plugins: [character, own], watchdog: 2000 };",
    'index.html':
      '<link rel="icon" href="data:,"><h1>My app</h1><canvas width="400" height="200"></canvas><script type="module">import { start } from "virtual:gable"; start(document.querySelector("canvas"));</script>',
    'own/contract.ts':
      "import { definePlugin, port } from '@gable/core'; export default definePlugin({ id: 'own', source: import.meta.url, ports: { word: port.request() } });",
    'own/main.ts': main('hello'),
    'own/worker.ts': worker("return 'world'"),
  });
  const { page, run } = await open({
    url: await serving(process.execPath, [inRepository('node_modules/vite/bin/vite.js')], folder),
  });
  const say = () => run('say').catch((error) => error.message);
  const player = await run(GROUND, standAt(3, 4), 'player');
  expect(await say()).toBe('hello world');
  writeFileSync(join(folder, 'own/main.ts'), main('goodbye'));
  await expect.poll(say, PATIENTLY).toBe('goodbye world');
  writeFileSync(join(folder, 'own/worker.ts'), worker("return 'moon'"));
  await expect.poll(say, PATIENTLY).toBe('goodbye moon');
  expect([await run('player'), await run('voxels')]).toEqual([player, { count: 61 * 61 }]);

  writeFileSync(join(folder, 'own/worker.ts'), worker('for (;;);'));
  const hanging = expect
    .poll(say, PATIENTLY)
    .toContain('own')
    .then(() => {});
  for (let asked = 0; asked < 2; asked++) await page.getByRole('button', { name: 'Restart it' }).click();
  await hanging;
  expect([await run('player'), await run('plugins')]).toEqual([
    player,
    [
      { id: 'character', state: 'on' },
      { id: 'own', state: 'failed' },
    ],
  ]);
});
