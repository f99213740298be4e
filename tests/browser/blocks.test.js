import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { inRepository } from '../support/command.js';

const open = useScreens();
const isRed = ([red, green, blue]) => red > green * 2 && red > blue * 2;
const brightness = (colour) => colour[0] + colour[1] + colour[2];

async function lab(...lines) {
  const before = (page) =>
    page.route('**/hedge.png', (route) => route.fulfill({ path: inRepository('apps/game/public/textures/hedge.png') }));
  const game = await open({ before, viewport: { width: 320, height: 240 } });
  await game.run('plugin lights off', 'set cursor.indicator none', 'set editor.inPlay false', ...lines);
  return {
    ...game,
    define: (block) => game.page.evaluate((given) => window.gable.context.voxels.define(given), block),
  };
}

test("what is drawn, what the cursor hits and what collides agree, for each shape and a user's own, however turned", async () => {
  const { page, run, define, picture, onPage } = await lab(
    'set render.shadows false',
    'set cursor.plane false',
    'set camera.minDistance 1',
    'camera 25 -30 5 2.5 0.5 0.5',
  );
  const shapes = [
    'slab',
    'stairs',
    'pillar',
    'fence',
    [
      [0, 0, 0, 6, 16, 6],
      [6, 10, 0, 16, 16, 4],
    ],
  ];
  for (const [x, shape] of shapes.entries()) await define({ name: `red${x}`, colour: '#ff0000', shape });
  for (const turn of [0, 5, 14]) {
    await run(
      shapes.map((_, x) => `fill ${x} 0 0 ${x} 0 0 red${x}@${turn}`),
      'tick 1',
    );
    const shown = await picture(`shapes-${turn}`);
    const { y: middle } = await onPage([2.5, 0.5, 0.5]);
    const samples = Array.from({ length: 600 }, (_, at) => ({
      x: (at % 40) * 8 + 0.5,
      y: Math.floor(middle) - 56 + Math.floor(at / 40) * 8 + 0.5,
    }));
    const answers = await page.evaluate(
      (points) =>
        Promise.all(
          points.map(async ({ x, y }) => {
            const { context, use } = window.gable;
            const ray = window.core.rayThrough(context.view, x / 160 - 1, 1 - y / 120);
            const swept = context.physics.sweep({
              shape: { type: 'ball', radius: 0.002 },
              position: ray.origin,
              direction: ray.direction,
              reach: 20,
            });
            return [!!(await use('cursor').service.resolve({ ray })), !!(await swept)];
          }),
        ),
      samples,
    );
    // A pixel on the very outline may fall either way.
    const inner = (point) => [0, 9].includes(shown.count(isRed, point, 1.5));
    const compared = samples.flatMap((point, at) => (inner(point) ? [[isRed(shown.at(point)), ...answers[at]]] : []));
    expect(compared.filter(([drawn]) => drawn).length).toBeGreaterThan(60);
    expect(compared.filter(([drawn, picked, solid]) => drawn !== picked || drawn !== solid)).toEqual([]);
  }
});

test('glass and water blend back to front and can be picked, and a cut-out shows what is behind its holes', async () => {
  const { run, define, picture, onPage } = await lab(
    'set render.shadows false',
    'set render.exposure 0.5',
    'fill -9 -9 -40 9 9 -40 #000000',
  );
  await define({ name: 'ruby', colour: '#ff0000', opacity: 0.6, glow: 1 });
  await define({ name: 'sea', colour: '#0000ff', opacity: 0.6, glow: 1, solid: false });
  await run('fill -2 -2 -2 1 1 -2 sea', 'fill -2 -2 1 1 1 1 ruby', 'fill -9 -9 30 9 9 30 #000000');
  const from = async (yaw) =>
    run(`camera ${yaw} 0 12 0 0 0`)
      .then(() => picture())
      .then(async (shown) => shown.at(await onPage([0, 0, 0])));
  const front = await from(0);
  const back = await from(180);
  expect([front[0] > front[2] * 1.8, front[2] > 25, back[2] > back[0] * 1.8, back[0] > 25]).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect([
    (await run('aim 0.5 0.5 9 0 0 -1', 'cursor')).cell,
    (await run('aim 0.5 0.5 -9 0 0 1', 'cursor')).cell,
  ]).toEqual([
    [0, 0, 1],
    [0, 0, -2],
  ]);

  await define({ name: 'hedge', cutout: true, textures: { side: 'hedge.png' } });
  await run('set render.exposure 1', 'fill -2 -2 -2 1 1 1 #ff0000', 'fill -2 -2 2 1 1 2 hedge', 'camera 0 0 7 0 0 0');
  const share = async () => (await picture('cutout')).count(isRed, { x: 160, y: 120 }, 50) / 100 ** 2;
  await expect.poll(share, { timeout: 90_000 }).toBeGreaterThan(0.08);
  expect(await share()).toBeLessThan(0.3);
});

test('shadows have no acne under a high sun or a low one, and their edges stay put as the cascades follow the camera', async () => {
  const { page, run, picture, onPage } = await lab(
    'set render.quality high',
    'fill -60 -1 -60 60 -1 60 #c0c0c0',
    'camera 20 -35 14 0 0 0',
  );
  for (const sun of ['0.1 1 0.2', '1 0.12 0.4']) {
    const plain = await run(`set render.sun ${sun}`, 'set render.shadows false').then(() => picture());
    expect((await run('set render.shadows true').then(() => picture())).differing(plain)).toBe(0);
  }

  // Looking straight down without perspective, the camera moves by whole pixels, which are no whole texels of any cascade.
  await run('set render.sun 1 1 0.45', 'fill 2 0 0 2 4 0 #c0c0c0', 'plugin camera off');
  async function edgeFrom(pixels) {
    await place(pixels * 0.05);
    const shown = await picture().then(() => picture());
    const { x, y } = await onPage([0, 0, -1]);
    return Array.from({ length: 40 }, (_, row) => brightness(shown.at({ x: x + 0.5, y: y - 19.5 + row })));
  }
  const place = (x) =>
    page.evaluate(
      (at) =>
        Object.assign(window.gable.context.view, {
          position: [at, 20, 0],
          yaw: 0,
          pitch: -Math.PI / 2,
          orthographicHeight: 12,
          focusDistance: 20,
        }),
      x,
    );
  const first = await edgeFrom(0);
  expect(Math.max(...first) - Math.min(...first)).toBeGreaterThan(100);
  for (const pixels of [1, 7])
    expect(Math.max(...(await edgeFrom(pixels)).map((value, row) => Math.abs(value - first[row])))).toBeLessThan(7);
});
