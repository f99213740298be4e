// What the runs through a generated world share.
import assert from 'node:assert/strict';
import { percentile } from './measure.js';
import { longestTask } from './pages.js';

const FRAMES = 2400;
export const PASSES = ['frame', 'clear', 'shadows', 'opaque', 'sky', 'transparent'];

const setOff = (page) =>
  page.evaluate(async () => {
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

/** Gives each frame's milliseconds on the main thread and in each pass of the GPU, and the cells that were covered. */
export const measure = (page, count) =>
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

/** Runs along +X, and prints what it found. It gives what `measure` does, and the longest `task` in milliseconds. */
export async function runThrough(browser, page) {
  await setOff(page);
  const task = await longestTask(browser, page, () => measure(page, FRAMES / 4));
  const measured = await measure(page, FRAMES);
  const { main, gpu, profile, distance } = measured;
  const { counters } = profile;
  assert.ok(distance > (FRAMES / 60) * 6.5, `the player went faster than a walk, and got ${distance} cells`);
  const quads = counters['terrain.quads'] + (counters['horizon.quads'] ?? 0);
  const spread = (values) => [0.5, 0.9, 0.99].map((share) => percentile(values, share).toFixed(2)).join(' / ');
  console.log(
    `${Math.round(distance)} cells in ${FRAMES} frames, among ${quads} quads, with ${counters['engine.dropped ticks']} ticks dropped`,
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
  return { ...measured, task };
}
