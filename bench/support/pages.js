import { dirname, join } from 'node:path';

import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/browser.mjs';
import { serve } from '../../tests/support/static-server.js';
import { installMeter } from './meter.js';

export const DIST = dirname(process.argv[1]);
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** A browser on the machine's GPU, at 1080p. With the software renderer, the picture is small, since only script is timed. */
export async function launch() {
  const browser = await chromium.launch(
    launchOptions(process.env.GABLE_BROWSER_FLAGS?.split(' ') ?? ['--enable-gpu', '--enable-unsafe-swiftshader']),
  );
  const probe = await browser.newPage();
  const renderer = await probe.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  });
  await probe.close();
  const software = /swiftshader|llvmpipe/i.test(renderer);
  console.log(`Chromium ${browser.version()} on ${renderer}`);
  const viewport = software ? { width: 160, height: 90 } : { width: 1920, height: 1080 };
  const servers = {};

  /** Each page has a profile of its own, so nothing is cached. */
  async function open(site, world) {
    servers[site] ??= await serve(join(DIST, site), ISOLATED);
    const { url } = servers[site];
    const page = await browser.newPage({ viewport });
    const fetched = [];
    page.on('pageerror', (error) => console.error(`${site}: ${error.stack}`));
    page.context().on('request', (request) => {
      if (!request.url().startsWith(url)) return;
      fetched.push(join(DIST, site, request.url().slice(url.length) || 'index.html'));
    });
    await page.addInitScript(installMeter);
    await page.goto(url);
    await page.evaluate((given) => window.side.prepare(given), world);
    const start = () =>
      page.evaluate(async () => {
        const began = performance.now();
        await window.side.start();
        return performance.now() - began;
      });
    return { page, fetched, start };
  }
  return { browser, software, viewport, open };
}

/** Runs `work`, and reads from the browser's own trace the longest task of the page's main thread between the marks `from` and `to`. */
export async function longestTask(browser, page, work) {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'] });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const [from, to] = ['from', 'to'].map((mark) =>
    traceEvents.findLast(({ name, cat }) => name === mark && cat === 'blink.user_timing'),
  );
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts, dur }) =>
      name === 'RunTask' && pid === from.pid && tid === from.tid && ts >= from.ts && ts + dur < to.ts,
  );
  const { dur, ts } = tasks.reduce((longest, task) => (task.dur > longest.dur ? task : longest));
  console.log(
    `Of ${tasks.length} tasks, ${tasks.filter((task) => task.dur > 8000).length} took over 8 ms. The longest began ${Math.round((ts - from.ts) / 1000)} ms in.`,
  );
  // On a busy machine a task also waits for a processor, and that is in its length.
  const busiest = Math.max(...tasks.map(({ tdur = 0 }) => tdur));
  console.log(`No task had a processor for more than ${(busiest / 1000).toFixed(1)} ms.`);
  return dur / 1000;
}

/** Bytes that the main thread allocates during `work`, whether or not they are collected. */
export async function allocated(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.startSampling', {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await work();
  const { profile } = await session.send('HeapProfiler.stopSampling');
  // `hop` is the meter's own.
  const sum = ({ selfSize, children, callFrame }) =>
    callFrame.functionName === 'hop' ? 0 : children.reduce((total, child) => total + sum(child), selfSize);
  return sum(profile.head);
}
