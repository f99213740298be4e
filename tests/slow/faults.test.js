import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { faultSuite } from '../support/fault-suite.js';
import { memoryFiles, play } from '../support/headless.js';
import { GROUND, house, standAt } from '../support/scenes.js';

const open = useScreens();

faultSuite(async () => {
  const { page, run } = await open({ viewport: { width: 96, height: 64 } });
  return {
    run,
    faults: () => page.evaluate(() => window.gable.faults),
    // This window is too small to show a notice, and is quick to draw.
    notices: () =>
      page
        .getByText('failed in')
        .waitFor({ state: 'attached' })
        .then(() => page.getByRole('alert', { includeHidden: true }).allTextContents()),
  };
});

test('a worker that is killed is replaced, with the edits, the platforms and the player as they were', async () => {
  const before = (blank) =>
    blank.addInitScript(() => {
      window.Worker = class extends Worker {
        constructor(...args) {
          super(...args);
          // The simulation's is the first. Plugins start others later.
          window.worker ??= this;
        }
      };
    });
  const { page, run } = await open({ before, viewport: { width: 96, height: 64 } });
  const world = async () => [await run('voxels'), await run('platforms'), await run('player')];
  const first = await run(GROUND, standAt(3, 4), 'press build', 'tick 9').then(world);
  await page.evaluate(() => window.worker.terminate());
  expect(await run('tick 5').then(world)).toEqual(first);
  await page.getByText('The simulation was restarted').waitFor({ state: 'attached' });
});

test("a stray rejection on the page stops the plugin that made it, and the page's own stops none", async () => {
  const { page, run } = await open();
  await page.evaluate(() => void Promise.reject(new Error("the page's own")));
  await run('set bad.fault "main stray"');
  await page.getByText('Plugin "bad" failed in a promise on the main thread').waitFor();
  expect(await page.evaluate(() => window.gable.faults.length)).toBe(1);
});

test('a view that throws stops its own plugin, and takes its panel with it', async () => {
  const { page, run } = await open();
  await page.getByText('A bad panel').waitFor();
  await run('set bad.fault view');
  await page.getByText('Plugin "bad" failed in a view').waitFor();
  expect([await page.getByText('A bad panel').count(), await page.getByRole('toolbar').count()]).toEqual([0, 2]);
});

test('GLSL that does not compile is dropped alone, with its plugin and line', async () => {
  const { page, run, picture } = await open();
  await run('fill -9 0 -9 9 0 9 #ff0000', 'set character.figure false', 'camera 0 -80 10 0 1 0', 'set bad.fault glsl');
  await page
    .getByText(/The visibility function of plugin "bad" does not compile, and is left out: line 3: .*unheardOf/)
    .waitFor();
  const [red, , blue] = (await picture()).at({ x: 200, y: 120 });
  expect(blue).toBeGreaterThan(red * 3);
  expect(await run('plugins')).toContainEqual({ id: 'bad', state: 'on' });
});

test("after the WebGL context is lost and restored, the same picture returns, with plugins' resources", async () => {
  const { page, run, picture, errors } = await open();
  await run(
    GROUND,
    house(0, 0, 8, 8, 4, 'plaster'),
    'set occlusion.fadeTime 0',
    'camera 30 -50 18',
    standAt(4.5, 4.5),
    'spawn fixed 2 2 2 1 1 1',
    'aim 6 9 3 0 -1 0',
    'tick 20',
  );
  // The camera eases for some seconds after a roof has opened.
  const before = await picture()
    .then(() => run('tick 600'))
    .then(() => picture());
  await page.evaluate(async () => {
    const extension = game.getContext('webgl2').getExtension('WEBGL_lose_context');
    const happens = (type) => new Promise((resolve) => game.addEventListener(type, resolve, { once: true }));
    await Promise.all([happens('webglcontextlost'), extension.loseContext()]);
    await window.gable.drawn();
    await Promise.all([happens('webglcontextrestored'), extension.restoreContext()]);
  });
  // What the worker made for the old context is asked for again, and comes some frames later.
  await expect.poll(async () => (await picture()).differing(before), PATIENTLY).toBe(0);
  expect(errors.filter((text) => !text.includes('CONTEXT_LOST'))).toEqual([]);
});

test('play recorded in the browser, at its own pace, replays in Node with the same state on every tick', async () => {
  const { page, run } = await open({ viewport: { width: 160, height: 120 } });
  await run(
    GROUND,
    'spawn dynamic 3 4 0.6 1 1 1',
    'spawn dynamic 3.3 6 0.4 1 1 1',
    standAt(0.5, 0.5),
    'camera 0 -30 20',
    'record start',
    'resume',
  );
  await page.keyboard.down('KeyD');
  for (const [key, x] of [
    ['Space', 2],
    ['KeyF', 5],
    ['Space', 9],
  ]) {
    await expect.poll(async () => (await run('player')).feet[0], PATIENTLY).toBeGreaterThan(x);
    await page.keyboard.press(key);
  }
  const [download, recorded] = await Promise.all([
    page.waitForEvent('download'),
    run('pause', 'record stop play.gablerec'),
  ]);
  const headless = await play({
    files: memoryFiles(new Map([['play.gablerec', readFileSync(await download.path())]])),
  });
  expect(await headless.run('replay play.gablerec 13')).toEqual({ ...recorded, differsAt: null });
  expect(headless.log).toEqual([]);
});
