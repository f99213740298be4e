// The mountains of worldgen's version 2, with shadows and a view distance of 4,096. These rows have budgets in place of a peer.
import { percentile, report } from '../support/measure.js';
import { launch, longestTask } from '../support/pages.js';
import { runThrough } from '../support/running.js';

const { browser, software, open } = await launch();
const { page, start } = await open('mountains', { map: 'mountains.gable' });
if (software) {
  console.log('There is no GPU, so horizon-fill is timed with no draw calls, and the far-* rows are left out.');
  await page.evaluate(() => {
    const context = WebGL2RenderingContext.prototype;
    for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
      context[name] = () => {};
    // Without its multi-draw extension, the land is drawn with the calls above.
    const { getExtension } = context;
    context.getExtension = function (name) {
      return name === 'WEBGL_multi_draw' ? null : getExtension.call(this, name);
    };
  });
}

await start();
let filled;
const fillTask = await longestTask(browser, page, async () => {
  filled = await page.evaluate(async () => {
    const { use, drawn } = window.gable;
    const from = performance.mark('from');
    const near = use('terrain').ports;
    const far = use('horizon').ports;
    while (far.ready.value.radius < 4096 || near.ready.value.radius < near.view.value.radius) await drawn();
    return performance.mark('to').startTime - from.startTime;
  });
});
const counters = await page.evaluate(() => window.gable.context.profile.counters);
const megabytesIn = (counted) => (counted['terrain.mesh kB'] + counted['horizon.mesh kB']) / 1000;
console.log(
  `${counters['horizon.quads']} quads in ${counters['horizon.tiles']} tiles, and ${counters['terrain.quads']} near by`,
);
const run = software ? undefined : await runThrough(browser, page);
await browser.close();

const row = (name, ours, peer, unit = 'ms at p99, against the budget') => ({ name, ours, peer, unit });
const megabytes = Math.max(megabytesIn(counters), run ? megabytesIn(run.profile.counters) : 0);
const rows = [
  row('horizon-fill', filled / 1000, 10, 's from the start of play until all is in view, against 10'),
  row('horizon-bytes', megabytes, 64, 'MB of meshes, near and far, against 64'),
];
if (run) {
  rows.push(
    row('far-main', percentile(run.main, 0.99), 2),
    row('far-gpu', percentile(run.gpu[0], 0.99), 12),
    row('far-task', Math.max(run.task, fillTask), 8, 'ms, the longest, against 8'),
  );
}
report(rows);
