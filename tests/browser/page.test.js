import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { GROUND, house, standAt } from '../support/scenes.js';

const open = useScreens();

test('while the worker is held up, frames are still drawn and no input is lost', async () => {
  const { page, run } = await open({ viewport: { width: 160, height: 120 } });
  await run(GROUND, 'set render.shadows false', 'set builder.cooldown 0', standAt(0.5, 0.5), 'resume');
  // The reply is held for at least 200 ms, and for as long as three frames and two taps take.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...args) {
      Worker.prototype.postMessage = postMessage;
      window.release = () => setTimeout(() => postMessage.apply(this, args), 200);
    };
  });
  await page.waitForFunction(() => window.release);
  const tick = () => page.evaluate(() => window.gable.context.map.snapshot().tick);
  const before = await tick();
  for (let tap = 0; tap < 2; tap++) await page.keyboard.press('KeyF');
  await page.evaluate(() => window.gable.drawn().then(window.gable.drawn).then(window.gable.drawn));
  expect(await tick()).toBe(before);
  await page.evaluate(() => window.release());
  await expect.poll(() => run('platforms'), PATIENTLY).toHaveLength(2);
});

test('after 20 s in a hidden tab there is no fast-forward and no stuck key', async () => {
  // Headless tabs never hide, so the page's frames are stopped and their clock moved on, as a hidden tab's are.
  const before = (page) =>
    page.addInitScript(() => {
      const request = requestAnimationFrame;
      Object.assign(window, { skipped: 0, parked: undefined });
      window.requestAnimationFrame = (callback) =>
        window.parked ? window.parked.push(callback) : request((now) => callback(now + window.skipped));
    });
  const { page, run } = await open({ before, viewport: { width: 160, height: 120 } });
  await run('fill -300 0 -300 300 0 300 stone', standAt(0.5, 0.5), 'resume');
  await page.keyboard.down('KeyD');
  await expect.poll(async () => (await run('player')).velocity, PATIENTLY).not.toEqual([0, 0, 0]);
  const ticks = await page.evaluate(async () => {
    const { gable } = window;
    window.parked = [];
    document.dispatchEvent(new Event('visibilitychange'));
    await gable.drawn();
    await gable.context.clock.settle();
    const { tick } = gable.context.map.snapshot();
    const { parked } = window;
    Object.assign(window, { skipped: 20_000, parked: undefined });
    parked.forEach((callback) => requestAnimationFrame(callback));
    await gable.drawn().then(() => gable.run('pause'));
    return gable.context.map.snapshot().tick - tick;
  });
  expect(ticks).toBeLessThanOrEqual(8);
  expect((await run('tick 20', 'player')).velocity).toEqual([0, 0, 0]);
});

test('the picture follows the size of the page and its pixel ratio', async () => {
  const { page, run } = await open({ deviceScaleFactor: 1.5 });
  await run('set render.quality high', 'set render.shadows false');
  const size = () => page.evaluate(() => [game.width, game.height, window.gable.context.view.aspect]);
  await expect.poll(size, PATIENTLY).toEqual([720, 480, 1.5]);
  await page.setViewportSize({ width: 200, height: 400 });
  await expect.poll(size, PATIENTLY).toEqual([300, 600, 0.5]);
});

test('colours are sRGB: a surface that only glows shows the colour that it was given', async () => {
  const { page, run, picture } = await open();
  await run('fill -9 0 -9 9 0 9 #204080', 'camera 0 -80 10 0 1 0');
  await page.evaluate(() =>
    window.script.render.colour({ glsl: 'vec3 colour(vec3 lit, Surface s) { return s.colour; }' }),
  );
  await run('set render.viewDistance 4096');
  expect((await picture()).at({ x: 240, y: 160 })).toEqual([32, 64, 128].map((part) => expect.closeTo(part, -0.7)));
});

test('what lies past the end of the fog has the colour of the sky', async () => {
  const { page, run, picture } = await open();
  await run('plugin occlusion off', 'plugin camera off', 'set render.clouds 0', 'set render.viewDistance 16');
  await page.evaluate(() => void Object.assign(window.gable.context.view, { position: [0, 0, 0], yaw: 0, pitch: 0 }));
  const sky = await picture();
  await run('fill -30 -30 -6 30 30 -6 #ff0000');
  expect((await picture()).differing(sky)).toBeGreaterThan(100_000);
  // The middle of this wall is just within the view, and its corners are well beyond.
  await run('fill -30 -30 -6 30 30 -6 air', 'fill -30 -30 -16 30 30 -16 #ff0000');
  expect((await picture('past-the-fog')).differing(sky)).toBe(0);
});

test('the sun casts shadows, and corners are darker', async () => {
  const { run, picture, onPage } = await open();
  await run(
    'fill -9 0 -9 9 0 9 #c0c0c0',
    'fill 0 1 -3 0 3 3 #c0c0c0',
    'set render.sun -1 1 0',
    'camera 0 -88 16 0 1 0',
  );
  const shown = await picture('light');
  const [lit, corner, shaded] = await Promise.all(
    [-4, -0.08, 3].map(async (x) => shown.at(await onPage([x, 1, 0.5]))[0]),
  );
  expect(corner).toBeLessThan(lit - 8);
  expect(shaded).toBeLessThan(lit - 40);
});

test('there are no cracks between quads', async () => {
  const { run, picture } = await open();
  const patches = Array.from(
    { length: 200 },
    (_, i) =>
      `fill ${((i * 37) % 61) - 30} 0 ${((i * 17) % 59) - 30} ${((i * 37) % 61) - 30 + (i % 5)} 0 ${((i * 17) % 59) - 30 + (i % 3)} #202021`,
  );
  await run('fill -90 0 -90 90 0 90 #202020', patches, 'set render.viewDistance 4096');
  for (const yaw of [13, 31, 77])
    expect((await run(`camera ${yaw} -55 30 0 1 0`).then(() => picture())).count(([red]) => red > 90)).toBe(0);
});

test('a block shows its textures by face, and a missing one is named', async () => {
  const { page, run, picture, onPage } = await open();
  await page.evaluate(async () => {
    const image = (colour) => {
      const pen = Object.assign(document.createElement('canvas'), { width: 4, height: 4 }).getContext('2d');
      Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 4, 4);
      return pen.canvas.toDataURL();
    };
    await window.gable.context.voxels.define({
      name: 'painted',
      textures: { side: image('#f00'), top: image('#0f0'), bottom: 'lost.png' },
    });
  });
  await run('fill 0 0 0 3 3 3 painted', 'camera 0 -35 12 2 2 2');
  await page.getByText('The texture "lost.png" is left out').waitFor();
  const strongest = async (point) =>
    ((colour) => colour.indexOf(Math.max(...colour)))((await picture()).at(await onPage(point)));
  await expect.poll(async () => [await strongest([2, 4, 2]), await strongest([2, 2, 4])], PATIENTLY).toEqual([1, 0]);
});

test('the console runs commands, shows text as text, and typing in it fires no action', async () => {
  const { page, run } = await open();
  await run(GROUND, standAt(0.5, 0.5));
  await page.keyboard.press('Backquote');
  await expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel), PATIENTLY).toBe('Command');
  await page.keyboard.type('fill 5 1 5 5 1 5 sand\n<b>wasd</b>\n');
  await page.getByText('There is no command "<b>wasd</b>"').waitFor();
  expect([await run('tick 10', 'platforms'), (await run('player')).feet, await run('voxels')]).toEqual([
    [],
    [0.5, 1, 0.5],
    { count: 61 * 61 + 1 },
  ]);
});

test('the builder shows a ghost, and a refusal is seen', async () => {
  const { page, run, picture } = await open();
  await run(GROUND, 'set occlusion.mode none', 'teleport 0.5 6 0.5', 'tick 1');
  const ghosted = await picture('ghost');
  expect(ghosted.differing(await run('set builder.ghost false').then(() => picture()))).toBeGreaterThan(300);
  await run(house(-3, -3, 3, 3, 3), standAt(0.5, 0.5), 'press build', 'tick 1');
  await page.getByText('There is no headroom').waitFor();
});

test('a new platform grows in, in the picture only', async () => {
  const { page, run, drawn } = await open({ viewport: { width: 96, height: 64 } });
  const [{ id, size }] = await run(GROUND, standAt(0.5, 0.5), 'press build', 'tick 1', 'platforms');
  const scale = () => page.evaluate((entity) => window.gable.context.store(window.core.Pose).get(entity).sx, id);
  const first = await page.evaluate(async () => {
    const scales = [];
    const { ctx } = window.script;
    await window.gable.run('tick 20');
    ctx.system('send', () =>
      scales.push(ctx.store(window.core.Pose).get(ctx.store(window.core.Body).all()[2] ?? 0)?.sx),
    );
    for (const line of ['press build', 'tick 1']) await window.gable.run(line);
    return scales.find((one) => one !== undefined);
  });
  await drawn();
  expect([first < 1, size, await scale()]).toEqual([true, [4, 0.5, 4], 1]);
});

test('a long load shows its progress', async () => {
  const { page } = await open({ viewport: { width: 300, height: 200 } });
  await page.evaluate(() => {
    const { map } = window.script.ctx;
    map.addFormat({
      ending: '.slow',
      *read() {
        while (!window.seen) yield 0.4;
        return window.core.emptyMap();
      },
    });
    window.loading = map.decode('long.slow', new Uint8Array(1));
  });
  const bar = page.getByRole('progressbar', { name: 'Reading long.slow' });
  await expect.poll(() => bar.getAttribute('aria-valuenow'), PATIENTLY).toBe('40');
  await page.evaluate(() => Object.assign(window, { seen: true }).loading.then(() => {}));
  await bar.waitFor({ state: 'detached' });
});

test('the cursor never blinks out while the camera turns', async () => {
  const { page, run } = await open({ viewport: { width: 96, height: 64 } });
  await page.addStyleTag({ content: '.gable-ui { display: none }' });
  await run(GROUND, 'camera 0 -50 12 0 1 0', 'set render.shadows false');
  await page.mouse.move(70, 40);
  await page.waitForFunction(() => window.gable.use('cursor').service.pick);
  await page.keyboard.down('KeyE');
  const cells = await page.evaluate(async () => {
    const seen = [];
    while (new Set(seen).size < 6)
      seen.push(await window.gable.drawn().then(() => window.gable.use('cursor').service.pick?.cell.join()));
    return seen;
  });
  expect(cells.filter((cell) => cell?.split(',')[1] !== '0')).toEqual([]);
});

test('the minimap shows the map from above, with the outline of the room', async () => {
  const { page, run } = await open({ viewport: { width: 720, height: 400 } });
  const outline = () =>
    page
      .locator('.minimap canvas')
      .evaluate(
        (canvas) =>
          new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer).filter(
            (pixel) => pixel === 0xff57c8ff,
          ).length,
      );
  await run(GROUND, house(0, 0, 8, 8, 4), standAt(4.5, 4.5));
  await expect.poll(outline, PATIENTLY).toBe(4 * 7);
  await run(standAt(-9, -9));
  await expect.poll(outline, PATIENTLY).toBe(0);
});

test('making and disposing of a game 50 times leaves no worker, listener, element or GL object', async () => {
  const { page, errors, context } = await open({ hash: '#idle', wait: false, viewport: { width: 64, height: 64 } });
  const session = await context.newCDPSession(page);
  async function listeners() {
    const targets = await Promise.all(
      ['window', 'document', 'game'].map((expression) => session.send('Runtime.evaluate', { expression })),
    );
    return Promise.all(
      targets.map(
        async ({ result: { objectId } }) =>
          (await session.send('DOMDebugger.getEventListeners', { objectId })).listeners.length,
      ),
    );
  }
  // The bundler adds one link for each script that is fetched late, however many games there are.
  const elements = () => page.evaluate(() => document.querySelectorAll(':not(link[rel=modulepreload])').length);
  const before = [await elements(), await listeners()];
  const left = await page.evaluate(
    async (scene) => {
      const alive = new Set();
      const gl = WebGL2RenderingContext.prototype;
      for (const kind of ['Buffer', 'Texture', 'Program', 'Shader', 'Framebuffer', 'VertexArray', 'Query']) {
        const create = gl[`create${kind}`];
        const remove = gl[`delete${kind}`];
        gl[`create${kind}`] = function (...args) {
          const made = create.apply(this, args);
          alive.add(made);
          return made;
        };
        gl[`delete${kind}`] = function (object) {
          remove.call(this, object, alive.delete(object));
        };
      }
      let most = 0;
      for (let round = 0; round < 50; round++) {
        const started = window.start(game, { global: false });
        // Some are ended before they have started.
        if (round % 10 === 0) for (const line of scene) await started.run(line);
        else if (round % 2) await started.ready;
        most = Math.max(most, alive.size);
        started.dispose();
      }
      return { most, alive: [...alive].map(String) };
    },
    [GROUND, ...standAt(0, 0), 'set profiler.show true', 'tick 5'],
  );
  expect(left.most).toBeGreaterThan(5);
  expect(left.alive).toEqual([]);
  expect([await elements(), await listeners()]).toEqual(before);
  await expect.poll(() => page.workers().length, PATIENTLY).toBe(0);
  expect(errors).toEqual([]);
});
