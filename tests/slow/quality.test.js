import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';

const open = useScreens('apps/game/dist');
const viewport = { width: 960, height: 600 };

/** Runs in the page. The tests' browser has no GPU, and this lets a test say what the game is told about that. */
function nameRenderer(name) {
  const UNMASKED_RENDERER = 0x9246;
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (which) {
    return which === UNMASKED_RENDERER ? name : getParameter.call(this, which);
  };
}

/** Runs in the page. The page's clock moves by `window.frameTime` in each frame, however long that really takes. */
function dictateFrames() {
  const request = requestAnimationFrame;
  let now = performance.now();
  let lastFrame;
  window.frameTime = 16;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) =>
    request((frame) => {
      if (frame !== lastFrame) now += window.frameTime;
      lastFrame = frame;
      callback(now);
    });
}

const drawnWith = (page) =>
  page.evaluate(async () => {
    const { canvas } = window.gable.context;
    const { options, service } = window.gable.use('render');
    let antialias;
    const stop = service.drawStill(({ kind, gl }) => {
      if (kind === 'opaque') antialias = gl.getParameter(gl.SAMPLES) > 0;
    });
    while (antialias === undefined) await window.gable.drawn();
    stop();
    const { cascades } = service.detail();
    return { quality: options.quality, width: canvas.width, cascades, distance: service.viewDistance(), antialias };
  });

const BEST = { width: 960, cascades: 3, distance: 280 };

test('with no GPU the game begins cheaply, and a quality that the player chose is kept over a reload', async () => {
  const before = (page) => page.addInitScript(dictateFrames);
  const { page, run, picture, errors } = await open({ adapts: true, viewport, before });
  expect(await drawnWith(page)).toMatchObject({ quality: 'auto', width: 384, cascades: 0, antialias: false });
  const isGrass = ([red, green, blue]) => green > red * 1.1 && green > blue * 1.3;
  expect((await picture('auto-without-gpu')).count(isGrass)).toBeGreaterThan(50_000);

  await page.evaluate(() => window.gable.use('settings').service.keep('render', { quality: 'high' }));
  expect(await drawnWith(page)).toMatchObject({ quality: 'high', antialias: true });
  await page.reload();
  await page.waitForFunction(() => window.gable);
  await run('pause');
  expect(await drawnWith(page)).toMatchObject({ quality: 'high', antialias: true, ...BEST });
  expect(errors).toEqual([]);
});

test('slow frames cost resolution, shadows and distance, but no option, and nothing while paused', async () => {
  async function before(page) {
    await page.addInitScript(nameRenderer, 'A graphics card');
    await page.addInitScript(dictateFrames);
  }
  const { page, run, drawn, errors } = await open({ adapts: true, viewport, before });
  const options = await run('options render');
  await page.evaluate(() => Object.assign(window, { frameTime: 400 }));
  for (let frame = 0; frame < 8; frame++) await drawn();
  expect(await drawnWith(page)).toEqual({ quality: 'auto', antialias: true, ...BEST });

  await run('resume');
  await expect.poll(async () => (await drawnWith(page)).width, PATIENTLY).toBe(346);
  const cheapest = await drawnWith(page);
  expect(cheapest.cascades).toBe(0);
  expect(cheapest.distance).toBeLessThan(280);
  expect(await run('pause', 'options render')).toEqual(options);

  await run('set render.quality high');
  await drawn();
  expect(await drawnWith(page)).toMatchObject(BEST);
  expect(errors).toEqual([]);
});
