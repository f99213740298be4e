import { mkdirSync, writeFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { findBrowser, launchOptions } from '../../scripts/browser.mjs';
import { inRepository } from './command.js';
import { serve } from './static-server.js';

/** A screenshot, by CSS pixels. */
class Picture {
  constructor(bytes) {
    Object.assign(this, PNG.sync.read(bytes));
  }

  at({ x, y }) {
    const first = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [...this.data.subarray(first, first + 3)];
  }

  /** Pixels that pass a test, in the whole picture or within `reach` of a point. */
  count(passes, { x = 0, y = 0 } = {}, reach = Infinity) {
    let count = 0;
    for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(this.height, y + reach); row++) {
      for (let column = Math.max(0, Math.floor(x - reach)); column < Math.min(this.width, x + reach); column++) {
        const point = { x: column, y: row };
        if (passes(this.at(point), point)) count++;
      }
    }
    return count;
  }

  differing(other, ...where) {
    return this.count(
      (colour, point) => other.at(point).some((part, channel) => Math.abs(part - colour[channel]) > 12),
      ...where,
    );
  }
}

/** The player's tunic. */
export const isTunic = ([red, green, blue]) => red > 95 && green > red * 0.25 && green < red * 0.48 && blue < red * 0.3;

/**
 * Runs in the page before the game does. A software renderer spends nearly all of a test's time on frames that nobody
 * looks at, so this drops the draw calls of the game's canvas unless `window.isLookedAt` is set. Shadow maps are
 * kept from frame to frame, so from the first look on, what is drawn into a framebuffer is never dropped.
 */
function drawOnlyWhenLookedAt() {
  const context = WebGL2RenderingContext.prototype;
  let isLookedAt = false;
  let keepsShadows = false;
  function look(value) {
    isLookedAt = value;
    if (!value || keepsShadows) return;
    keepsShadows = true;
    window.gable.use('render').service.shadowChanged();
  }
  Object.defineProperty(window, 'isLookedAt', { get: () => isLookedAt, set: look });

  const draws = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
  for (const name of [...draws, 'clear', 'blitFramebuffer']) {
    const draw = context[name];
    context[name] = function (...args) {
      const isKept = keepsShadows && this.getParameter(this.DRAW_FRAMEBUFFER_BINDING) !== null;
      if (isLookedAt || isKept || !this.canvas.isConnected) draw.apply(this, args);
    };
  }
  // Without this extension, the terrain makes the calls above.
  const { getExtension } = context;
  context.getExtension = function (name) {
    return name === 'WEBGL_multi_draw' ? null : getExtension.call(this, name);
  };
}

/** Runs in the page. Lets the game come to rest, and draws one frame, which stays on the canvas until the next look. */
async function drawOneFrame() {
  const { drawn, context } = window.gable;
  await drawn();
  await context.clock.settle();
  await drawn();
  window.isLookedAt = true;
  await drawn();
  window.isLookedAt = false;
}

export function helpersFor(page, errors = []) {
  const run = (...lines) =>
    page.evaluate(async (all) => {
      let answer = null;
      for (const line of all) answer = await window.gable.run(line);
      return answer;
    }, lines.flat(2));
  const drawn = () =>
    page.evaluate(() => window.gable.drawn().then(window.gable.context.clock.settle).then(window.gable.drawn));
  return {
    page,
    errors,
    run,
    drawn,
    /** The canvas alone, unless `withUi`. With GABLE_PICTURES set, a named one is also written to that folder. */
    async picture(name, withUi = false) {
      await page.evaluate(drawOneFrame);
      const bytes = await page.screenshot({
        scale: 'css',
        timeout: 120_000,
        ...(!withUi && { style: '.gable-ui { display: none }' }),
      });
      if (name && process.env.GABLE_PICTURES) {
        mkdirSync(process.env.GABLE_PICTURES, { recursive: true });
        writeFileSync(`${process.env.GABLE_PICTURES}/${name}.png`, bytes);
      }
      return new Picture(bytes);
    },
    /** The name of the block in a cell. */
    blockAt: (cell) =>
      page.evaluate(async (at) => {
        const { voxels } = window.gable.context;
        const index = await voxels.get(at);
        return voxels.palette[index].name;
      }, cell),
    /** Where a point of the world is on the page, worked out from the view by the test itself. */
    onPage: (point) =>
      page.evaluate((at) => {
        const { view, canvas } = window.gable.context;
        const [dx, dy, dz] = at.map((part, axis) => part - view.position[axis]);
        const right = dx * Math.cos(view.yaw) - dz * Math.sin(view.yaw);
        const back = dx * Math.sin(view.yaw) + dz * Math.cos(view.yaw);
        const up = dy * Math.cos(view.pitch) + back * Math.sin(view.pitch);
        const depth = dy * Math.sin(view.pitch) - back * Math.cos(view.pitch);
        const { left, top, width, height } = canvas.getBoundingClientRect();
        const perCell = canvas.clientHeight / (view.orthographicHeight || 2 * depth * Math.tan(view.fov / 2));
        return { x: left + width / 2 + right * perCell, y: top + height / 2 - up * perCell };
      }, point),
  };
}

/**
 * Runs in the page before the game does. With `auto` quality a picture would depend on the machine, so this makes it
 * `high` before the first frame, and hides that there is no GPU, for which `auto` gives up antialiasing.
 */
function fixQuality() {
  const context = WebGL2RenderingContext.prototype;
  const { getExtension } = context;
  context.getExtension = function (name) {
    return name === 'WEBGL_debug_renderer_info' ? null : getExtension.call(this, name);
  };
  function set(game) {
    Object.defineProperty(window, 'gable', { value: game, writable: true });
    // A game that could not start has no plugins to ask.
    const fix = async () => {
      const { plugins } = game.context;
      if (plugins.options('render').quality === 'auto') plugins.setOptions('render', { quality: 'high' });
    };
    fix().catch(() => {});
  }
  Object.defineProperty(window, 'gable', { set, configurable: true });
}

/** Chromium refuses a page that asks for pointer lock several times in two seconds, and a test is that quick. */
function launchForPointerLock() {
  const { args } = launchOptions();
  const unlimited = '--disable-blink-features=RateLimitPointerLockRequests';
  return chromium.launch({ executablePath: findBrowser(), args: [...args, unlimited] });
}

const LAB = 'tests/fixtures/lab/dist';

/**
 * A browser and a plain static host for one file's tests. `open` gives a page with the game paused, in the lab in an
 * empty world. Only with `adapts` does a game keep its `auto` quality. A test that locks the pointer must say
 * `locksPointer`, and gets a whole browser: under lock, the headless shell floods itself with mouse events.
 */
export function useSite(folder = LAB, { drawsAlways = true } = {}) {
  const site = {};
  beforeAll(async () =>
    Object.assign(site, { browser: await chromium.launch(launchOptions()), server: await serve(inRepository(folder)) }),
  );
  afterAll(async () => {
    await site.browser?.close();
    await site.whole?.close();
    site.server?.close();
  });
  return async function open({
    url,
    hash = '',
    context,
    before,
    wait = true,
    adapts = false,
    locksPointer = false,
    empty = folder.includes('/lab/') && !context,
    ...options
  } = {}) {
    if (locksPointer) site.whole ??= await launchForPointerLock();
    const browser = locksPointer ? site.whole : site.browser;
    const own = context ?? (await browser.newContext({ viewport: { width: 480, height: 320 }, ...options }));
    if (!context) onTestFinished(() => own.close());
    const page = await own.newPage();
    const errors = [];
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' || /GL_INVALID|WebGL: /.test(message.text())) errors.push(message.text());
    });
    if (!drawsAlways) await page.addInitScript(drawOnlyWhenLookedAt);
    if (!adapts) await page.addInitScript(fixQuality);
    await before?.(page);
    await page.goto((url ?? site.server.url) + hash);
    const game = helpersFor(page, errors);
    if (wait) await page.waitForFunction(() => window.gable).then(() => game.run('pause', empty ? 'new' : []));
    return { ...game, context: own };
  };
}

/** The same, with the world drawn only for a `picture`. It is several times as quick, so most tests use it. */
export const useScreens = (folder = LAB) => useSite(folder, { drawsAlways: false });

/** Polls for as long as a slow machine may need. */
export const PATIENTLY = { timeout: 90_000, interval: 100 };
