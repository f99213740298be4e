import { dirname, join } from 'node:path';

import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/browser.mjs';
import { serve } from '../../tests/support/static-server.js';

export const DIST = dirname(process.argv[1]);
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** Frames can be held, so that one side's page costs nothing while the other is measured. */
function holdFrames() {
  const request = requestAnimationFrame;
  let held;
  window.requestAnimationFrame = (callback) => (held ? held.push(callback) : request(callback));
  window.hold = (on) => {
    const waiting = held;
    held = on ? (held ?? []) : undefined;
    if (!on) waiting?.forEach((callback) => request(callback));
  };
}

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
  const servers = {};

  /** Each page has a profile of its own, so nothing is cached. */
  async function open(site, world) {
    const { url } = (servers[site] ??= await serve(join(DIST, site), ISOLATED));
    const page = await browser.newPage({
      viewport: software ? { width: 160, height: 90 } : { width: 1920, height: 1080 },
    });
    const fetched = [];
    page.on('pageerror', (error) => console.error(`${site}: ${error.stack}`));
    page
      .context()
      .on(
        'request',
        (request) =>
          request.url().startsWith(url) &&
          fetched.push(join(DIST, site, request.url().slice(url.length) || 'index.html')),
      );
    await page.addInitScript(holdFrames);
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
  return { browser, software, open };
}

/** All that runs JavaScript, or turns a message into it. */
const SCRIPT =
  /^(FunctionCall|EvaluateScript|RunMicrotasks|HandlePostMessage|FireAnimationFrame|TimerFire|EventDispatch|M(in|aj)orGC)$/;

/** Runs `work`, and reads from the browser's own trace what the page's main thread did between the marks `from` and `to`. In ms. */
export async function traced(browser, page, work) {
  await browser.startTracing(page, {
    categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8.execute', 'blink.user_timing'],
  });
  const result = await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const [from, to] = ['from', 'to'].map((mark) =>
    traceEvents.findLast(({ name, cat }) => name === mark && cat === 'blink.user_timing'),
  );
  const events = traceEvents
    .filter(({ pid, tid, ph, ts }) => pid === from.pid && tid === from.tid && ph === 'X' && ts >= from.ts && ts < to.ts)
    .sort((a, b) => a.ts - b.ts);
  const frames = [];
  let [end, script] = [0, 0];
  for (const { name, ts, dur } of events.filter((event) => SCRIPT.test(event.name))) {
    // A frame runs from one batch of animation callbacks to the next.
    if (name === 'FireAnimationFrame' && !(ts - frames.at(-1)?.drawnAt < 300)) frames.push({ took: 0 });
    if (name === 'FireAnimationFrame') frames.at(-1).drawnAt = ts + dur;
    const took = Math.max(0, ts + dur - Math.max(ts, end)) / 1000;
    end = Math.max(end, ts + dur);
    script += took;
    if (frames.length > 0) frames.at(-1).took += took;
  }
  const tasks = events.filter(({ name }) => name === 'RunTask').sort((a, b) => b.dur - a.dur);
  const longestTask = tasks[0].dur / 1000;
  if (process.env.GABLE_UNMINIFIED) {
    const within = ({ ts, dur }) =>
      events
        .filter((one) => one.ts >= ts && one.ts < ts + dur && one.dur > 500)
        .map(({ name, dur: took }) => `${name} ${took}`);
    console.log(
      tasks
        .slice(0, 4)
        .map((task) => `at ${Math.round((task.ts - from.ts) / 1000)} ms: ${within(task).join(', ')}`)
        .join('\n'),
    );
  }
  return { result, script, longestTask, frames: frames.map(({ took }) => took) };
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
  const sum = ({ selfSize, children }) => children.reduce((total, child) => total + sum(child), selfSize);
  return sum(profile.head);
}
