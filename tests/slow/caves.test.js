import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';

const open = useScreens();

/** Runs in the page. `window.corners` then has the vertices of the last frame's draws. */
function countCorners() {
  const context = WebGL2RenderingContext.prototype;
  const { drawArrays, clear } = context;
  context.clear = function (...args) {
    window.corners = 0;
    clear.apply(this, args);
  };
  context.drawArrays = function (mode, first, count) {
    window.corners += count;
    drawArrays.call(this, mode, first, count);
  };
}

test('leaving out hidden caves changes no picture, and none is left out in the rock or in a cutaway', async () => {
  const { page, run, drawn, picture, errors } = await open({ viewport: { width: 240, height: 160 } });
  await page.evaluate(countCorners);
  await run('plugin builder off', 'plugin lights off', 'set occlusion.fadeTime 0');
  await run(
    'set render.shadows false',
    'set render.viewDistance 160',
    'set worldgen.seaLevel 0',
    'worldgen 1',
    'pause',
  );
  // A level tunnel through three chunks, with a shaft at one end. It is far from the start, so its meshes are new.
  await run('fill 995 0 995 1095 20 1008 stone');
  await run('fill 1000 10 1000 1090 13 1003 air', 'fill 1000 10 1000 1004 120 1003 air', 'teleport 1060 10 1002');
  await run('tick 30');
  const area = { min: [1000, 0, 1000], max: [1090, 0, 1003] };
  await page.evaluate((box) => window.gable.use('terrain').service.whenReady(box), area);

  /** The pixels that culling changes, and the share of the vertices that it leaves. */
  async function compare(name, view) {
    await page.evaluate((given) => void Object.assign(window.gable.context.view, given), view);
    await expect
      .poll(
        () =>
          page.evaluate(async () => {
            await window.gable.drawn().then(window.gable.context.clock.settle);
            const { ready, view: wanted } = window.gable.use('terrain').ports;
            return ready.value.radius >= wanted.value.radius && Math.abs(ready.value.x - wanted.value.x) < 8;
          }),
        PATIENTLY,
      )
      .toBe(true);
    await run('set terrain.cullCaves false');
    const whole = await picture();
    const all = await page.evaluate(() => window.corners);
    await run('set terrain.cullCaves true');
    const culled = await picture(name);
    const left = await page.evaluate(() => window.corners);
    return { pixels: culled.differing(whole), share: left / all };
  }

  // The camera finds its place, and then the cutaway does. It eases for some seconds after that.
  for (let round = 0; round < 4; round++) await run('tick 240').then(drawn);
  expect(await run('rooms')).not.toHaveLength(0);
  // Two pictures of this scene differ in a few pixels even with the same option, so only the vertices are compared.
  const cutaway = await compare('caves-cutaway', {});
  expect(cutaway.share).toBe(1);
  await run('plugin occlusion off', 'plugin camera off');
  const east = -Math.PI / 2;
  const above = await compare('caves-above', { position: [1000, 80, 1002], yaw: east, pitch: -0.5 });
  const tunnel = await compare('caves-tunnel', { position: [1006, 12, 1002], yaw: east, pitch: 0 });
  const rock = await compare('caves-rock', { position: [1006, 1.5, 1020], yaw: east, pitch: 0.2 });
  expect([above.pixels, tunnel.pixels, rock.pixels]).toEqual([0, 0, 0]);
  expect(above.share).toBeLessThan(1);
  expect(tunnel.share).toBeLessThan(1);
  expect(rock.share).toBe(1);
  expect(errors).toEqual([]);
});
