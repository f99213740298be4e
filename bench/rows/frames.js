import { playFrames } from '../support/frames.js';
import { median, report } from '../support/measure.js';
import { allocated, launch, longestTask } from '../support/pages.js';
import { writeScene } from '../support/scene.js';

const { world, edits, brick } = writeScene();
const { browser, software, open } = await launch();
const [FRAMES, ROUNDS] = software ? [30, 3] : [240, 3];
const pages = [];
for (const site of ['play', 'noa']) {
  const { page, start } = await open(site, world);
  await start();
  await page.evaluate(() => window.side.play?.());
  await page.evaluate(() => window.meter.hold(true));
  pages.push(page);
}

const play = (page, cells = [], count = FRAMES) => playFrames(page, count, cells, brick);

async function compare(cellsOf) {
  const blocks = pages.map(() => []);
  // The first round is long enough for both to be compiled.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [side, page] of pages.entries()) {
      const took = await play(page, cellsOf(round), round === 0 ? FRAMES * 3 : FRAMES);
      if (round > 0) blocks[side].push(took);
    }
  }
  return blocks.map(median);
}
const idle = await compare(() => []);
const garbage = [];
for (const page of pages) garbage.push((await allocated(page, () => play(page))) / (FRAMES + 10) / 1000);
const editing = await compare((round) => edits.slice(round && (round + 2) * FRAMES, (round + 3) * FRAMES));

const editTask = await longestTask(browser, pages[0], () =>
  play(pages[0], edits.slice(-FRAMES * 4, -FRAMES), FRAMES * 3),
);

/** From an edit made between two frames, as a click's is, to the end of the frame that draws its new mesh. */
const latencies = await pages[0].evaluate(
  async ([cells, block]) => {
    const { context, use, drawn } = window.gable;
    let meshed;
    use('terrain').ports.meshes.on(() => {
      meshed = true;
    });
    window.meter.hold(false);
    const counts = [];
    for (const cell of cells) {
      await drawn()
        .then(drawn)
        .then(() => new Promise((resolve) => setTimeout(resolve, Math.random() * 16)));
      meshed = false;
      void context.voxels.edit({ cell, block });
      let frames = 0;
      for (let shown = false; !shown; frames++) shown = await drawn().then(() => meshed);
      counts.push(frames);
    }
    return counts;
  },
  [edits.slice(-FRAMES / 2), brick],
);
await browser.close();

const row = (name, unit, [ours, peer]) => ({ name, ours, peer, unit });

report([
  row('frame-idle', 'ms a frame', idle),
  row('frame-edit', 'ms a frame', editing),
  row('frame-garbage', 'kB a frame', garbage),
  row('edit-task', 'ms, the longest, against 8', [editTask, 8]),
  row('edit-frames', 'frames until it shows, the most, against 2', [Math.max(...latencies), 2]),
]);
