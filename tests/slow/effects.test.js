import { PNG } from 'pngjs';
import { beforeAll, expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { gable, inRepository } from '../support/command.js';
import { GROUND, house, standAt, stone } from '../support/scenes.js';

beforeAll(() =>
  expect(gable(inRepository(''), ['build', '--config', 'tests/fixtures/effects/gable.config.js']).status).toBe(0),
);
const open = useScreens('tests/fixtures/effects/dist');

const NIGHT = ['sunColour', 'skyColour', 'horizonColour'].map((name) => `set render.${name} #080a14`);
const DAY = ['set render.sunColour #fff0d4', 'set render.skyColour #5b9be6', 'set render.horizonColour #cfe4f4'];
/** Magenta cubes that hang where they are put. */
const STILL = { count: 1, spread: 0, vary: 0, spin: 0, life: 60, size: 0.8, colour: '#ff00ff' };
const isMagenta = ([red, green, blue]) => red > 90 && blue > 50 && green < red * 0.4;
const isBarGreen = ([red, green, blue]) => green > 150 && red < green * 0.65 && blue < green * 0.65;

async function start() {
  const game = await open({ empty: true });
  const { page } = game;
  await game.run(GROUND, standAt(0.5, 4.5), 'set camera.lag 0', 'camera 0 -50 16');
  return {
    ...game,
    inWorker: (work, given) =>
      page.evaluate((call) => window.gable.use('script').ports.run.request(call), { source: String(work), given }),
    burst: (at, effect) => page.evaluate((args) => window.gable.use('particles').service.burst(...args), [at, effect]),
    clear: () => page.evaluate(() => window.gable.use('particles').service.clear()),
    /** The pixels near a point of the world that pass a test. */
    near: async (point, passes, name) => (await game.picture(name)).count(passes, await game.onPage(point), 22),
    async loseContext() {
      await page.evaluate(async () => {
        const { canvas } = window.gable.context;
        const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
        extension.loseContext();
        await event('webglcontextlost');
        extension.restoreContext();
        await event('webglcontextrestored');
      });
    },
  };
}

/** Two storeys, whose floors are at the heights 1 and 6. */
const TWO_STOREYS = [...house(-6, -8, 6, 1, 10), stone(-6, 5, -8, 6, 5, 1)];

test('particles land, are lit, pause, outlast a lost context, obey the cutaway, and are exact far away', async () => {
  const game = await start();
  const { run, burst, near, page } = game;

  await burst([-3, 5, 2], { ...STILL, gravity: 20, collide: 'land' });
  await burst([3, 2, 2], { ...STILL, glow: 1, shape: 'square' });
  await run('tick 90');
  expect(await near([-3, 1.4, 2], isMagenta, 'particles-day')).toBeGreaterThan(200);
  await run(NIGHT);
  expect(await near([-3, 1.4, 2], isMagenta)).toBe(0);
  expect(await near([3, 2, 2], isMagenta, 'particles-night')).toBeGreaterThan(200);
  await page.evaluate(() => window.gable.context.voxels.define({ name: 'lantern', glow: 1 }));
  await run('fill -4 3 4 -4 3 4 lantern');
  await expect.poll(() => near([-3, 1.4, 2], isMagenta, 'particles-lamp'), PATIENTLY).toBeGreaterThan(100);
  await run(DAY, 'fill -4 3 4 -4 3 4 air');

  await burst([0, 3, 0], { ...STILL, count: 40, size: 0.3, spread: 6, spin: 6 });
  await run('tick 20');
  const paused = (await game.picture()).count(isMagenta);
  expect((await game.picture()).count(isMagenta)).toBe(paused);
  await game.loseContext();
  await expect.poll(async () => (await game.picture()).count(isMagenta), PATIENTLY).toBeCloseTo(paused, -1.5);

  await game.clear();
  await run(TWO_STOREYS, standAt(0.5, -3.5));
  await burst([-3, 7, -3], { ...STILL, glow: 1 });
  await burst([3, 2, -4], { ...STILL, glow: 1 });
  await expect.poll(() => near([3, 2, -4], isMagenta), PATIENTLY).toBeGreaterThan(200);
  await expect.poll(() => near([-3, 7, -3], isMagenta, 'particles-cutaway'), PATIENTLY).toBe(0);
  await run(standAt(0.5, -3.5, 6));
  await expect.poll(() => near([-3, 7, -3], isMagenta), PATIENTLY).toBeGreaterThan(200);

  await page.evaluate(() => void window.gable.use('camera').service.roam('orbit'));
  /** The same small spray, seen from close by. */
  async function sprayAt(x) {
    await game.clear();
    await run(`camera 0 0 3 ${x} 40 ${x}`);
    for (let step = 0; step < 8; step++) {
      await burst([x + step * 0.1037, 40, x], { ...STILL, size: 0.05, glow: 1, velocity: [0, step * 0.0613, 0] });
    }
    await run('tick 30');
    return game.picture(`particles-at-${x}`);
  }
  const atHome = await sprayAt(20);
  const farAway = await sprayAt(100_000);
  expect(farAway.count(isMagenta)).toBeGreaterThan(100);
  expect(farAway.count((colour, point) => isMagenta(colour) !== isMagenta(atHome.at(point)))).toBe(0);
  expect(game.errors).toEqual([]);
});

test("chips have a texture's colours; bars show what is hurt, but not through walls or in what is cut away", async () => {
  const game = await start();
  const { run, near, page } = game;

  const image = new PNG({ width: 2, height: 1 });
  image.data.set([255, 0, 255, 255, 0, 255, 0, 0]);
  await page.route('**/ore.png', (route) => route.fulfill({ body: PNG.sync.write(image) }));
  await page.evaluate(() => window.gable.context.voxels.define({ name: 'ore', textures: { side: 'ore.png' } }));
  await game.burst([0, 3, 2], { ...STILL, colour: undefined, block: 'ore' });
  await expect.poll(() => near([0, 3, 2], isMagenta), PATIENTLY).toBeGreaterThan(200);
  await game.clear();

  const outside = [-4, 1.5, 4];
  const downstairs = [3, 1.5, -4];
  const upstairs = [-3, 6.5, -3];
  await run(TWO_STOREYS);
  await game.inWorker(
    (ctx, places) => {
      const healths = ctx.find('health').service;
      for (const position of places) {
        const crate = ctx.physics.spawn({ kind: 'fixed', shape: { type: 'box', size: [1, 1, 1] }, position });
        healths.attach(crate);
        healths.damage(crate, 2);
      }
    },
    [outside, downstairs, upstairs],
  );
  async function barsShown() {
    const picture = await game.picture('health-bars');
    const shown = [];
    for (const [x, y, z] of [outside, downstairs, upstairs]) {
      shown.push(picture.count(isBarGreen, await game.onPage([x, y + 0.9, z]), 14) > 0);
    }
    return shown;
  }
  await run('set occlusion.mode none', 'tick 1', 'camera 0 -50 22');
  expect(await barsShown()).toEqual([true, false, false]);
  await run('set occlusion.mode hybrid', standAt(0.5, -3.5));
  await expect.poll(barsShown, PATIENTLY).toEqual([true, true, false]);

  const meter = page.getByRole('meter', { name: 'Health' });
  await run('hurt 19.5');
  await expect.poll(() => meter.getAttribute('aria-valuenow'), PATIENTLY).toBe('1');
  await run('hurt 1');
  await page.getByText('You died').waitFor();
  await run('tick 120');
  await expect.poll(() => meter.innerText(), PATIENTLY).toBe('20');
  expect(await page.getByText('You died').count()).toBe(0);
  await run('set health.hud none');
  await meter.waitFor({ state: 'detached' });
  expect(game.errors).toEqual([]);
});
