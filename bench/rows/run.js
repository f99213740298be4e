// Running through an endless world with shadows and a view distance of 512. These rows have budgets in place of a peer.
import assert from 'node:assert/strict';
import { percentile, report } from '../support/measure.js';
import { launch, longestTask } from '../support/pages.js';

const FRAMES = 2400;
const PASSES = ['frame', 'shadows', 'opaque', 'sky', 'transparent'];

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

await page.evaluate(async () => {
  const { run, context } = window.gable;
  // Nearly twice the walking speed, with a stride that takes any hill, and the camera low enough to see the horizon.
  for (const line of ['set character.speed 12', 'set character.stepHeight 8', 'camera -90 -14 17', 'walk 1 0'])
    await run(line);
  // Where a wall or a cave stops the runner all the same, it is dropped in again from above.
  let last = -Infinity;
  setInterval(() => {
    const [x, y, z] = context.view.position;
    if (x - last < 2) void run(`teleport ${x + 22} ${y + 20} ${z}`);
    last = x;
  }, 500);
});

const measure = (count) =>
  page.evaluate(
    async ([frames, passes]) => {
      const { profile, view } = window.gable.context;
      const gpu = passes.map(() => []);
      const [from] = view.position;
      profile.reset();
      performance.mark('from');
      const main = await window.meter.frames(frames, undefined, () =>
        passes.forEach((pass, at) => gpu[at].push(profile.counters[`render.GPU ms, ${pass}`])),
      );
      performance.mark('to');
      return { main, gpu, profile: profile.report(), distance: view.position[0] - from };
    },
    [count, PASSES],
  );
const runTask = await longestTask(browser, page, () => measure(FRAMES / 4));
const { main, gpu, profile, distance } = await measure(FRAMES);
await page.evaluate(() => window.gable.run('plugin terrain off').then(() => window.meter.frames(30)));
const empty = await measure(120);
await browser.close();

const { counters, totals } = profile;
assert.ok(distance > (FRAMES / 60) * 6.5, `the player went faster than a walk, and got ${distance} cells`);
const spread = (values) => [0.5, 0.9, 0.99].map((share) => percentile(values, share).toFixed(2)).join(' / ');
console.log(
  `${Math.round(distance)} cells in ${FRAMES} frames, among ${counters['terrain.quads']} quads, with ${counters['engine.dropped ticks']} ticks dropped`,
);
console.log(
  `p50 / p90 / p99 in ms: main ${spread(main)}; ${PASSES.map((pass, at) => `GPU ${pass} ${spread(gpu[at])}`).join('; ')}`,
);
for (const lane of ['main', 'jobs'])
  console.log(
    `${lane}, p50 / p99: ${profile[lane]
      .slice(0, 6)
      .map(({ plugin, p50, p99 }) => `${plugin} ${p50} / ${p99}`)
      .join('; ')}`,
  );
const row = (name, ours, peer, unit = 'ms at p99, against the budget') => ({ name, ours, peer, unit });
report([
  row('run-main', percentile(main, 0.99), 2),
  ...PASSES.map((pass, at) => row(pass === 'frame' ? 'run-gpu' : `run-gpu-${pass}`, percentile(gpu[at], 0.99), 6)),
  row('run-gpu-empty', percentile(empty.gpu[0], 0.5), 6, 'ms at p50 with no terrain, against the budget'),
  row('run-tick', totals.worker.p99, 8),
  row('run-task', Math.max(runTask, fillTask), 8, 'ms, the longest, against 8'),
  row('run-fill', filled / 1000, 10, 's from the first frame until all is in view, against 10'),
]);
