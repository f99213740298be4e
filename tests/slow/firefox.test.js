import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PNG } from 'pngjs';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { findFirefox, needsDisplay } from '../../scripts/browser.mjs';
import { PATIENTLY, isTunic } from '../support/browser.js';
import { inRepository } from '../support/command.js';
import { serve } from '../support/static-server.js';

const executablePath = findFirefox();

async function virtualDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '800x600x24']);
  onTestFinished(() => void server.kill());
  return { ...process.env, DISPLAY: `:${String((await once(server.stdout, 'data'))[0]).trim()}` };
}

test.skipIf(!executablePath)(
  'in Firefox the game starts, draws, takes keys, opens a roof and makes the same land',
  async () => {
    const server = await serve(inRepository('apps/game/dist'));
    const browser = await launch({
      browser: 'firefox',
      ...(needsDisplay && { headless: false, env: await virtualDisplay() }),
      executablePath,
      extraPrefsFirefox: { 'webgl.force-enabled': true },
      defaultViewport: { width: 400, height: 300 },
      protocolTimeout: 300_000,
    });
    onTestFinished(() => browser.close().finally(server.close));
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') errors.push(message.text());
    });
    const run = (...lines) =>
      page.evaluate(
        async (all) => all.reduce((before, line) => before.then(() => window.gable.run(line)), Promise.resolve()),
        lines,
      );

    await page.goto(server.url);
    await page.waitForFunction(() => window.gable);
    await run('set render.quality low');
    await page.keyboard.press('Enter');
    await page.keyboard.down('s');
    await expect.poll(async () => (await run('player')).feet[2], PATIENTLY).toBeGreaterThan(3);
    await page.keyboard.up('s');
    await run('pause', 'teleport 12 8 -12', 'tick 20');
    await page.keyboard.press('f');
    expect(await run('tick 30', 'platforms')).toHaveLength(1);
    expect((await run('hidden 7 12 -15 15 18 -9')).length).toBeGreaterThanOrEqual(63);

    await page.evaluate(() =>
      window.gable
        .drawn()
        .then(window.gable.drawn)
        .then(() => {
          document.querySelector('.gable-ui').style.display = 'none';
        }),
    );
    const { data } = PNG.sync.read(
      Buffer.from(
        await page.screenshot(process.env.GABLE_PICTURES && { path: `${process.env.GABLE_PICTURES}/firefox.png` }),
      ),
    );
    const pixels = Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(at * 4, at * 4 + 3)]);
    expect(pixels.filter(([red, green, blue]) => green > red * 1.15 && green > blue * 1.4).length).toBeGreaterThan(
      pixels.length / 20,
    );
    expect(
      pixels.filter((colour, at) => Math.hypot((at % 400) - 200, at / 400 - 152) < 15 && isTunic(colour)).length,
    ).toBeGreaterThan(10);

    await run('set render.viewDistance 16', 'worldgen 1');
    expect([(await run('tick 2', 'player')).feet, await page.evaluate(() => window.gable.faults), errors]).toEqual([
      [19, 30, 31.5],
      [],
      [],
    ]);
  },
);
