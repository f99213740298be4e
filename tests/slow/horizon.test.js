import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';

const open = useScreens();

/** The sky is a colour that no land has, and the fog is too far off to tint what these tests look at. */
const SETTINGS = [
  'set render.shadows false',
  'set render.skyColour #ff00ff',
  'set render.horizonColour #ff00ff',
  'set render.viewDistance 2048',
  'set horizon.detailDistance 48',
  'set horizon.sharpness 12',
];
const isSky = ([red, green, blue]) => red > 235 && blue > 235 && green < 110;

/** `world` are the commands that make the world. The test then moves the camera itself. */
async function openFar(...world) {
  const game = await open({ viewport: { width: 320, height: 240 } });
  await game.run('plugin occlusion off', 'plugin camera off', world, 'pause', SETTINGS);
  const look = (position, yaw, pitch, more) =>
    game.page.evaluate((view) => void Object.assign(window.gable.context.view, view), {
      position,
      yaw,
      pitch,
      focusDistance: 10,
      ...more,
    });
  const isComplete = () =>
    game.page.evaluate(async () => {
      const { drawn, context, use } = window.gable;
      await drawn().then(context.clock.settle).then(drawn);
      const { outlook, ready } = use('horizon').ports;
      return ready.value.radius === outlook.value?.far && ready.value.x === outlook.value.x;
    });
  return { ...game, look, complete: () => expect.poll(isComplete, PATIENTLY).toBe(true) };
}

test('no sky shows through the land, at rest or in any frame while the levels change', async () => {
  const { page, look, complete, picture, errors } = await openFar('worldgen 1 2');
  // The terrain's own meshes are in the middle of the picture, so that their whole rim shows.
  await look([550, 330, 676], 0.6, -0.95, { focusDistance: 360 });
  await complete();
  expect((await picture('horizon-seams')).count(isSky)).toBe(0);

  const { holes, swaps } = await page.evaluate(async () => {
    const { drawn, context, use } = window.gable;
    const copy = new OffscreenCanvas(context.canvas.width, context.canvas.height).getContext('2d');
    const found = { holes: 0, swaps: 0 };
    use('horizon').ports.swaps.on(() => found.swaps++);
    window.isLookedAt = true;
    // The camera waits at the end of its way, if no level has changed by then.
    for (let frame = 0; frame < 24 || (found.swaps === 0 && frame < 600); frame++) {
      const step = Math.min(frame, 23);
      context.view.position = [550 - step * 13, 330, 676 - step * 7];
      await drawn();
      copy.drawImage(context.canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, context.canvas.width, context.canvas.height);
      for (let at = 0; at < data.length; at += 4) {
        const [red, green, blue] = data.subarray(at, at + 3);
        const isBlank = red + green + blue === 0;
        if (isBlank || (red > 235 && blue > 235 && green < 110)) found.holes++;
      }
    }
    window.isLookedAt = false;
    return found;
  });
  expect(swaps).toBeGreaterThan(0);
  expect(holes).toBe(0);

  // On a mountainside, the rim of the terrain and the tiles beside it differ most in height.
  await look([-100, 520, 150], 0, -0.9, { focusDistance: 330, fov: 0.5 });
  await complete();
  expect((await picture('horizon-rim')).count(isSky)).toBe(0);
  expect(errors).toEqual([]);
});

test('a large stored map is drawn to its end, shows a far edit, and survives a lost context', async () => {
  const strips = [0, 1, 2].map((strip) => `fill -100 -1 ${-strip * 400 - 399} 99 -1 ${-strip * 400} grass`);
  const { page, run, look, complete, picture, onPage, errors } = await openFar(...strips);
  await look([0, 80, -5], 0, -0.2);
  await complete();
  const before = await picture('horizon-stored');
  expect(isSky(before.at(await onPage([0, 0, -900])))).toBe(false);
  const inTheAir = await onPage([0, 130, -700]);
  expect(isSky(before.at(inTheAir))).toBe(true);

  await run('fill 8 0 -700 8 160 -700 stone', 'fill -8 0 -700 -8 160 -700 stone');
  await complete();
  const edited = await picture('horizon-edited');
  expect(isSky(edited.at(inTheAir))).toBe(false);

  await page.evaluate(async () => {
    const { canvas } = window.gable.context;
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const happens = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve, { once: true }));
    await Promise.all([happens('webglcontextlost'), extension.loseContext()]);
    await window.gable.drawn();
    await Promise.all([happens('webglcontextrestored'), extension.restoreContext()]);
  });
  await expect.poll(async () => (await picture()).differing(edited), PATIENTLY).toBe(0);

  // Without the plugin, the terrain draws the whole map again.
  await run('plugin horizon off');
  await page.evaluate(() => window.gable.use('terrain').service.whenReady({ min: [0, 0, -1199], max: [0, 0, -1199] }));
  expect(isSky((await picture('horizon-off')).at(await onPage([0, 0, -900])))).toBe(false);
  await run('plugin horizon on');
  await complete();
  expect((await picture()).count(isSky)).toBe(edited.count(isSky));
  expect(errors.filter((text) => !text.includes('CONTEXT_LOST'))).toEqual([]);
});

test('a view that outlasts the horizon does not have the terrain mesh every block of it', async () => {
  const { page, run } = await openFar('worldgen 1 2');
  await run('set render.viewDistance 4096', 'plugin horizon off');
  await page.getByText('A view of 4096 needs a plugin that draws the distance').waitFor();
  const radius = await page.evaluate(() => window.gable.use('terrain').ports.view.value.radius);
  expect(radius).toBeLessThan(600);
});
