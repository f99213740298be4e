// Running through an endless world with shadows and a view distance of 512. These rows have budgets in place of a peer.
import { percentile, report } from '../support/measure.js';
import { launch, longestTask } from '../support/pages.js';
import { PASSES, measure, runThrough } from '../support/running.js';

const { browser, software, open } = await launch();
if (software) {
  console.log('The run-* rows need a GPU, and are left out.');
  await browser.close();
  report([]);
}
const { page, start } = await open('endless', { map: 'endless.gable' });
await start();
let filled;
const fillTask = await longestTask(browser, page, async () => {
  filled = await page.evaluate(async () => {
    const from = performance.mark('from');
    while (window.gable.use('terrain').ports.ready.value.radius < 512) await window.gable.drawn();
    return performance.mark('to').startTime - from.startTime;
  });
});

const { main, gpu, profile, task } = await runThrough(browser, page);
await page.evaluate(() => window.gable.run('plugin terrain off').then(() => window.meter.frames(30)));
const empty = await measure(page, 120);
await browser.close();

const row = (name, ours, peer, unit = 'ms at p99, against the budget') => ({ name, ours, peer, unit });
report([
  row('run-main', percentile(main, 0.99), 2),
  ...PASSES.map((pass, at) => row(pass === 'frame' ? 'run-gpu' : `run-gpu-${pass}`, percentile(gpu[at], 0.99), 9)),
  row('run-gpu-empty', percentile(empty.gpu[0], 0.5), 9, 'ms at p50 with no terrain, against the budget'),
  row('run-tick', profile.totals.worker.p99, 8),
  row('run-task', Math.max(task, fillTask), 8, 'ms, the longest, against 8'),
  row('run-fill', filled / 1000, 10, 's from the first frame until all is in view, against 10'),
]);
