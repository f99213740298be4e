import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { gable, inRepository, projectWith } from '../support/command.js';
import { reload, row } from '../support/saves.js';
import { stone } from '../support/scenes.js';
import { serve } from '../support/static-server.js';

const GAME = 'apps/game/dist';
const LAB = 'tests/fixtures/lab/dist';
const open = useScreens(GAME);
const openLab = useScreens(LAB);
const built = (name) => readFileSync(inRepository(`${GAME}/${name}`));

async function hosted(folder, send) {
  const server = await serve(folder, {}, send);
  onTestFinished(() => server.close());
  return server.url;
}

/**
 * Opens a page whose wasm comes a byte at a time until `release` is called, or not at all if it `stalls`.
 * `count` counts the page's requests by file name.
 */
async function openWithoutWasm({ folder = inRepository(GAME), stalls = false, before } = {}) {
  let isReleased = false;
  const release = () => {
    isReleased = true;
  };
  onTestFinished(release);
  const asked = [];
  async function send(response, contents, file) {
    asked.push(basename(file));
    const isHeld = () => file.endsWith('.wasm') && !isReleased;
    let sent = 0;
    while (isHeld()) {
      if (!stalls) {
        response.write(contents.subarray(sent, sent + 1));
        sent++;
      }
      await sleep(100);
    }
    response.end(contents.subarray(sent));
  }
  const game = await open({ url: await hosted(folder, send), wait: false, before });
  await game.page.waitForFunction(() => window.gable);
  const count = (pattern) => asked.filter((name) => pattern.test(name)).length;
  return { ...game, release, count };
}

test('the village shows while the physics is on its way, and no sound is fetched until that has come', async () => {
  const { page, picture, run, release, count, errors } = await openWithoutWasm();
  await page.getByRole('progressbar', { name: 'Loading the physics' }).waitFor();
  // A gesture allows sound, so the music would begin to load.
  await page.keyboard.press('KeyZ');
  const isGrass = ([red, green, blue]) => green > red * 1.1 && green > blue * 1.3;
  expect((await picture('before-physics', true)).count(isGrass)).toBeGreaterThan(10_000);
  expect(count(/\.wav$/)).toBe(0);

  release();
  expect((await run('pause', 'tick 20', 'player')).grounded).toBe(true);
  await expect.poll(() => count(/^music\.wav$/), PATIENTLY).toBe(1);
  expect(count(/\.wasm$/)).toBe(1);
  expect(count(/^village\.gable$/)).toBe(0);
  expect(errors).toEqual([]);
});

test('a late download changes nothing in how the game plays out', async () => {
  async function hashAfterPlaying({ run }) {
    await run('pause', 'load village.gable', 'enter', 'record start', 'spawn dynamic 3 20 3 1 1 1', 'walk 1 1');
    return (await run('tick 120', 'record stop')).hash;
  }
  const late = await openWithoutWasm();
  await late.page.getByRole('progressbar', { name: 'Loading the physics' }).waitFor();
  for (let frame = 0; frame < 10; frame++) await late.drawn();
  late.release();
  const hash = await hashAfterPlaying(late);
  expect(hash).not.toBeNull();
  expect(await hashAfterPlaying(await open())).toBe(hash);
});

test('a download that has stalled is given up, with advice', async () => {
  const { page } = await openWithoutWasm({ stalls: true, before: (blank) => blank.clock.install() });
  await page.getByRole('progressbar', { name: 'Loading the physics' }).waitFor();
  await page.clock.fastForward(31_000);
  const text = await page.getByRole('alert').textContent();
  expect(text).toContain('nothing arrived for 30 seconds');
  expect(text).toContain('reload the page');
});

test('the map stays at its own address, beside a gzipped copy', () => {
  const map = readFileSync(inRepository('apps/game/public/village.gable'));
  expect(built('village.gable').equals(map)).toBe(true);
  expect(gunzipSync(built('village.gable.gz')).equals(map)).toBe(true);
});

/** Builds a small game with these files, and returns the build's folder. */
function buildWith(files, config) {
  const folder = projectWith({
    'index.html': '<link rel="icon" href="data:," /><canvas></canvas><script type="module" src="./page.js"></script>',
    'page.js': "import { start } from 'virtual:gable'; start(document.querySelector('canvas'));",
    'gable.config.js': config,
    ...files,
  });
  expect(gable(folder, ['build'])).toMatchObject({ status: 0 });
  return join(folder, 'dist');
}

test('a gzipped map opens from a host that unpacks it, one that does not, and one that refuses it', async () => {
  const map = readFileSync(inRepository('tests/fixtures/maps/version-4.gable'));
  const folder = buildWith({ 'public/a map.gable': map }, "export default { map: 'a map.gable', plugins: [] };");
  const url = await hosted(folder);
  const hosts = [
    [(route) => route.continue(), 0],
    [(route) => route.fulfill({ body: map }), 0],
    [(route) => route.fulfill({ status: 403 }), 1],
  ];
  const markers = [];
  for (const [answer, plainRequests] of hosts) {
    const asked = [];
    async function before(page) {
      page.on('request', (request) => asked.push(request.url()));
      await page.route('**/*.gz', answer);
    }
    const { page } = await open({ url, before });
    markers.push(await page.evaluate(() => window.gable.context.map.markers));
    expect(asked.filter((address) => address.endsWith('.gable'))).toHaveLength(plainRequests);
  }
  expect(markers[0]).not.toEqual([]);
  expect(markers).toEqual([markers[2], markers[2], markers[2]]);
});

const EAGER = {
  'eager/contract.js': `
    import { definePlugin, port } from '@gable/core';
    export default definePlugin({ id: 'eager', source: import.meta.url, ports: { distance: port.state(-1) } });`,
  'eager/worker.js': `
    import { defineWorker } from '@gable/physics-worker';
    import contract from './contract.js';
    export default defineWorker(contract, (ctx) => {
      const ball = { shape: { type: 'ball', radius: 1 }, position: [0.5, 10, 0.5] };
      ctx.voxels.edit({ cell: [0, 0, 0], block: 'stone' }, () => {
        ctx.ports.distance.set(ctx.physics.sweep({ ...ball, direction: [0, -1, 0], reach: 20 }).distance);
      });
    });`,
};

test('a plugin that needs the physics before the first picture gets its answer, however late the wasm is', async () => {
  const config = `import eager from './eager/contract.js'; export default { plugins: [eager], watchdog: 1000 };`;
  const { page, run, release, count, errors } = await openWithoutWasm({ folder: buildWith(EAGER, config) });
  await expect.poll(() => count(/\.wasm$/), PATIENTLY).toBeGreaterThan(0);
  expect(errors).toEqual([]);
  // The worker is blocked for longer than the watchdog's patience.
  await page.waitForTimeout(2500);
  expect(await page.evaluate(() => performance.getEntriesByName('gable:shown').length)).toBe(0);
  release();
  await run('pause');
  expect(errors).toEqual([]);
  expect(await page.evaluate(() => window.gable.use('eager').ports.distance.value)).toBeCloseTo(8, 1);
  expect(count(/^gable-worker/)).toBe(1);
});

const PLUGIN_OF_THE_RELEASE = {
  'patient/contract.js': `
    import { definePlugin } from '@gable/core';
    import audio from '@gable/plugin-audio';
    import models from '@gable/plugin-models';
    export default definePlugin({ id: 'patient', source: import.meta.url, requires: [audio, models] });`,
  'patient/main.js': `
    import { defineMain } from '@gable/core';
    import audio from '@gable/plugin-audio';
    import models from '@gable/plugin-models';
    import contract from './contract.js';
    export default defineMain(contract, (ctx) => {
      ctx.progress('Fetching my things', 0);
      const sound = ctx.use(audio).service.load('jump.wav');
      const model = ctx.use(models).service.load('hero.glb');
      Promise.all([sound, model]).then(() => {
        window.hasItsThings = true;
        ctx.progress('Fetching my things', 1);
      });
    });`,
  'public/jump.wav': built('sounds/jump.wav'),
  'public/hero.glb': built('models/hero.glb'),
};

test('a plugin whose loading bar waits for a sound and a model holds up play, and not for ever', async () => {
  const config = `
    import audio from '@gable/plugin-audio';
    import models from '@gable/plugin-models';
    import patient from './patient/contract.js';
    export default { plugins: [audio, models, patient] };`;
  const { page, errors } = await open({ url: await hosted(buildWith(PLUGIN_OF_THE_RELEASE, config)) });
  expect(await page.evaluate(() => window.hasItsThings)).toBe(true);
  expect(errors).toEqual([]);
});

test('a plugin may wait for a sound and a model before it chooses the first world', async () => {
  const config = `import patient from './patient/contract.js';
    import audio from '@gable/plugin-audio';
    import models from '@gable/plugin-models';
    export default { plugins: [audio, models, patient] };`;
  const main = `
    import { defineMain } from '@gable/core';
    import audio from '@gable/plugin-audio';
    import models from '@gable/plugin-models';
    import contract from './contract.js';
    export default defineMain(contract, (ctx) => {
      ctx.map.chooseFirst(async (map) => {
        await ctx.use(audio).service.load('jump.wav');
        await ctx.use(models).service.load('hero.glb');
        window.hasItsThings = true;
        return map;
      });
    });`;
  const folder = buildWith({ ...PLUGIN_OF_THE_RELEASE, 'patient/main.js': main }, config);
  const { page, errors } = await open({ url: await hosted(folder) });
  expect(await page.evaluate(() => window.hasItsThings)).toBe(true);
  expect(errors).toEqual([]);
});

test('a worker that is replaced before the physics has come gets it too', async () => {
  const { page, run, release, count, errors } = await openWithoutWasm({ folder: inRepository(LAB) });
  await page.getByRole('progressbar', { name: 'Loading the physics' }).waitFor();
  await page.evaluate(() => window.gable.reloadWorker());
  release();
  const { id } = await run('pause', 'new', stone(-2, 0, -2, 2, 0, 2), 'spawn dynamic 0 5 0 1 1 1');
  expect((await run('tick 120', `body ${id}`)).position[1]).toBeCloseTo(1.5, 1);
  expect(count(/\.wasm$/)).toBe(1);
  expect(errors).toEqual([]);
});

test('a saved world outlasts a visit that is left during the download, and one whose download fails', async () => {
  const game = await openLab({ viewport: { width: 160, height: 120 } });
  const { page, run } = game;
  await run(row(5), 'teleport 2.5 1 0.5', 'tick 20', 'autosave');
  const state = async () => [await run('voxels'), (await run('saves')).length];
  const saved = await state();

  await page.route('**/*.wasm', () => {});
  await page.reload();
  await page.getByRole('progressbar', { name: 'Loading the physics' }).waitFor();
  await page.route('**/*.wasm', (route) => route.abort());
  await page.reload();
  await page.getByText('The game could not start').waitFor();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await reload(page);
  expect(await state()).toEqual(saved);
  expect((await run('player')).feet[0]).toBeCloseTo(2.5);
});
