// Running through an endless world with shadows and a view distance of 512. These rows have budgets in place of a peer.
import assert from 'node:assert/strict';
import { percentile, report } from '../support/measure.js';
import { launch, traced } from '../support/pages.js';

const SECONDS = 40;
const PASSES = ['frame', 'shadows', 'opaque', 'sky', 'transparent'];

const { browser, software, open } = await launch();
if (software) {
  console.log('The run-* rows need a GPU, and are left out.');
  await browser.close();
  report([]);
}
const { page, start } = await open('endless', { map: 'endless.gable' });
await start();
const filling = await traced(browser, page, () =>
  page.evaluate(async () => {
    performance.mark('from');
    const began = performance.now();
    while (window.gable.use('terrain').ports.ready.value.radius < 512) await window.gable.drawn();
    performance.mark('to');
    return performance.now() - began;
  }),
);

// Nearly twice the walking speed, with a stride that takes any hill, and the camera low enough to see the horizon.
const setUp = [
  'set character.speed 12',
  'set character.stepHeight 8',

  'camera -90 -14 17',
  'walk 1 0',
];
await page.evaluate(async (lines) => {
  for (const line of lines) await window.gable.run(line);
  // Where a wall or a cave stops the runner all the same, it is dropped in again from above.
  const { view } = window.gable.context;
  let last = -Infinity;
  setInterval(() => {
    const [x, y, z] = view.position;
    if (x - last < 2) void window.gable.run(`teleport ${x + 22} ${y + 20} ${z}`);
    last = x;
  }, 500);
  await new Promise((resolve) => setTimeout(resolve, 5000));
}, setUp);
const { result, frames, longestTask } = await traced(browser, page, () =>
  page.evaluate(
    async ([seconds, passes]) => {
      const { run, context } = window.gable;
      const gpu = passes.map(() => []);
      const names = passes.map((pass) => `render.GPU ms, ${pass}`);
      const from = await run('player');
      context.profile.reset();
      performance.mark('from');
      await new Promise((resolve) => {
        const until = performance.now() + seconds * 1000;
        const step = (now) => {
          names.forEach((name, pass) => gpu[pass].push(context.profile.counters[name]));
          if (now < until) requestAnimationFrame(step);
          else resolve();
        };
        requestAnimationFrame(step);
      });
      performance.mark('to');
      return { gpu, profile: context.profile.report(), distance: (await run('player')).feet[0] - from.feet[0] };
    },
    [SECONDS, PASSES],
  ),
);
await browser.close();

const { gpu, profile, distance } = result;
const { counters, totals } = profile;
assert.ok(distance > SECONDS * 6.5, `the player kept running, and got ${distance} cells`);
console.log(
  `${Math.round(distance)} cells in ${frames.length} frames, among ${counters['terrain.quads']} quads, with ${counters['engine.dropped ticks']} ticks dropped`,
);
const spread = (values) => [0.5, 0.9, 0.99].map((share) => percentile(values, share).toFixed(2)).join(' / ');
console.log(
  `p50 / p90 / p99 in ms: main ${spread(frames)}; ${PASSES.map((pass, index) => `GPU ${pass} ${spread(gpu[index])}`).join('; ')}`,
);
if (process.env.GABLE_UNMINIFIED) console.log(JSON.stringify(profile));
const row = (name, ours, peer, unit = 'ms at p99, against the budget') => ({ name, ours, peer, unit });
report([
  row('run-main', percentile(frames, 0.99), 2),
  ...PASSES.map((pass, index) =>
    row(pass === 'frame' ? 'run-gpu' : `run-gpu-${pass}`, percentile(gpu[index], 0.99), 6),
  ),
  row('run-tick', totals.worker.p99, 8),
  row('run-task', Math.max(longestTask, filling.longestTask), 8, 'ms, the longest, against 8'),
  row('run-fill', filling.result / 1000, 10, 's from the first frame until all is in view, against 10'),
]);
