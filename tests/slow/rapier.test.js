import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { gable, projectWith } from '../support/command.js';
import { serve } from '../support/static-server.js';

const open = useScreens();

/** Builds a game without plugins, whose page also runs `script`, and serves it. */
async function siteWith(rapier, script = '', files = {}) {
  const folder = projectWith({
    'gable.config.js': `export default { plugins: [], rapier: '${rapier}', render: { quality: 'low' } };`,
    'index.html': '<link rel="icon" href="data:," /><canvas></canvas><script type="module" src="./page.js"></script>',
    'page.js': `import { start } from 'virtual:gable'; start(document.querySelector('canvas')); ${script}`,
    ...files,
  });
  expect(gable(folder, ['build'])).toMatchObject({ status: 0 });
  const server = await serve(join(folder, 'dist'));
  onTestFinished(() => server.close());
  return server.url;
}

async function heightAfterFalling({ run }) {
  const { id } = await run('fill -2 0 -2 2 0 2 stone', 'spawn dynamic 0 4 0 1 1 1');
  return (await run('tick 120', `body ${id}`)).position[1];
}

test('a later worker needs no other copy of the wasm', async () => {
  const fetched = [];
  const before = (page) => page.context().on('request', (request) => fetched.push(request.url()));
  const game = await open({ url: await siteWith('default'), before });
  await game.page.evaluate(() => window.gable.reloadWorker());
  expect(await heightAfterFalling(game)).toBeCloseTo(1.5, 1);
  expect(fetched.filter((address) => address.endsWith('.wasm'))).toHaveLength(1);
});

test('a build with the simd flavour plays', async () => {
  expect(await heightAfterFalling(await open({ url: await siteWith('simd') }))).toBeCloseTo(1.5, 1);
});

test("a game's own worker can use Rapier too, though the page hands it nothing", async () => {
  const script = `
    const own = new Worker(new URL('./own.js', import.meta.url), { type: 'module' });
    window.answer = new Promise((resolve) => own.addEventListener('message', ({ data }) => resolve(data)));`;
  const own = `
    import RAPIER from '@dimforge/rapier3d';
    const world = new RAPIER.World({ x: 0, y: -10, z: 0 });
    postMessage(world.createCollider(RAPIER.ColliderDesc.cuboid(1, 1, 1)).volume());`;
  const game = await open({ url: await siteWith('default', script, { 'own.js': own }) });
  expect(await game.page.evaluate(() => window.answer)).toBe(8);
  expect(await heightAfterFalling(game)).toBeCloseTo(1.5, 1);
});
